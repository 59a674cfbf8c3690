/** What can be done with the rule and the battle: playing, printing, balancing, keeping and sharing. */

import { post } from "../api.js";
import { keepRules } from "../club.js";
import { button, byId, fill, h } from "../dom.js";
import { fileName, save } from "../files.js";
import { findings, meter } from "../finding.js";
import { beginGame } from "../pages.js";
import { showPaper } from "../paper.js";
import { refusal } from "../problems.js";
import { redrawing } from "../redraw.js";
import { Study } from "../study.js";
import { once } from "../taps.js";
import { linkTo } from "./link.js";

/** @import {Child} from "../dom.js" */
/** @import {Experiment} from "server" */
/** @import {Trial} from "./trial.js" */
/** @import {Work} from "./work.js" */

const ON_DISK =
  "This link names a file on this device. For others, save the rule as a file and send that.";

export class Uses {
  #work;
  #trial;
  #balance = new Study("sabretache.balance", () => this.draw());
  #showBalance = redrawing(byId("balance"));
  #name = h("input", { "aria-label": "The name to keep it under", maxlength: 60 });
  /** Those that need a sound rule, which may be no rule at all, and those that need one to exist. */
  #ofBattle;
  #ofRule;

  /**
   * @param {Work} work
   * @param {Trial} trial
   */
  constructor(work, trial) {
    this.#work = work;
    this.#trial = trial;
    const show = async (/** @type {string} */ route) =>
      showPaper(await post(route, work.experiment));
    this.#ofBattle = [
      this.#action("Play under it", () => play(work.experiment)),
      this.#action("Print it", () => show("lab/pack")),
      this.#action("See the matchup grid", () => show("lab/matchup")),
      this.#action("Balance the battle", () => this.#startBalance()),
    ];
    this.#ofRule = [
      this.#action("Keep it as a club rule", () => this.#keep()),
      this.#action("Copy a link to it", () => this.#share()),
      this.#action("Save it as a file", () => save(work.state.text, fileName(this.#title, "toml"))),
    ];
    const [keep, ...sharing] = this.#ofRule;
    const rows = [this.#ofBattle, [this.#name, keep], sharing];
    fill(
      byId("uses"),
      rows.map((row) => h("div", { class: "row" }, row)),
    );
  }

  get #title() {
    return this.#name.value.trim() || this.#name.placeholder;
  }

  draw() {
    const { isSound, state, draft, experiment } = this.#work;
    const { progress, failure, subject, isRunning } = this.#balance;
    for (const it of this.#ofBattle) it.disabled = !isSound;
    for (const it of this.#ofRule) it.disabled = !isSound || !!draft?.form?.empty;
    this.#name.placeholder = state.keptAs || state.name || "Our rules";
    const { scenario: text, notes = [] } = progress?.finding ?? {};
    const isShown = isRunning || subject === JSON.stringify(experiment);
    this.#showBalance(
      isRunning && [
        h("p", {}, "Looking for the smallest change that gives each side an even chance."),
        h(
          "div",
          { class: "row" },
          meter(progress),
          button("Stop", () => this.#balance.stop()),
        ),
      ],
      isShown && failure && h("div", { class: "problem stack" }, refusal(failure)),
      isShown && progress && [findings(progress), ...notes.map((note) => h("p", {}, note))],
      isShown &&
        text &&
        h(
          "div",
          { class: "row" },
          this.#action("Play the balanced battle", () => play({ text, rules: [] })),
          this.#action("Save it, with its rules", () =>
            save(text, fileName(`${draft?.battle} balanced`, "toml")),
          ),
        ),
    );
  }

  /**
   * A button for an `action` on the rule as it has been typed. What that gives is shown beneath.
   * @param {string} label
   * @param {() => Child | void | Promise<Child | void>} action
   */
  #action(label, action) {
    const act = async () => {
      const said = fill(byId("said"), h("p", { class: "faint" }, "One moment…"));
      await this.#work.settled();
      try {
        fill(said, (await action()) ?? null);
      } catch (error) {
        fill(said, h("div", { class: "problem stack" }, refusal(error)));
      }
      said.scrollIntoView({ block: "nearest" });
    };
    return button(label, () => once(byId("uses"), act), { "data-key": label });
  }

  #startBalance() {
    const { terms } = this.#trial;
    this.#balance.start("balance", terms, JSON.stringify(terms.experiment));
    byId("balance").scrollIntoView({ block: "nearest" });
  }

  async #keep() {
    const keptAs = this.#title;
    const words = keepRules(keptAs, this.#work.state.text);
    this.#name.value = "";
    await this.#work.change({ keptAs });
    return h("p", {}, words);
  }

  async #share() {
    const link = linkTo(this.#work.state);
    // Only a secure page may use the clipboard.
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    /** @type {HTMLInputElement} */
    const box = h("input", {
      "aria-label": "The link",
      readonly: true,
      value: link,
      onfocus: () => box.select(),
    });
    const words = isCopied
      ? "The link is copied. It holds the whole rule."
      : "Copy this link. It holds the whole rule.";
    return [h("p", {}, location.protocol === "file:" ? ON_DISK : words), box];
  }
}

/** @param {Experiment} experiment */
function play(experiment) {
  return beginGame("lab/play", experiment);
}
