/** Trying a change of rules on the scenario, by the laboratory's `compare`. */

import { ApiError, get, post } from "../api.js";
import { button, fill, h } from "../dom.js";
import { Kept } from "../kept.js";
import { redrawing } from "../redraw.js";
import { once } from "../taps.js";
import { deliberate, labelled, menu } from "./controls.js";
import { fileName } from "./file.js";
import { reasons } from "./lists.js";

/** @import {Desk} from "./desk.js" */
/** @import {Finding, Progress, Proposal, Vocabulary} from "server" */

const KEY = "sabretache.trial.1";
/** Batches are made larger until one takes this long. */
const BATCH_MS = 300;
/** The most differences that are listed unfolded. */
const FEW = 6;
const HOUSE_RULE = `[[house_rule]]
name = "Steady infantry"
roll = "break"
modifier = 1
unit = { arm = "infantry" }`;
const PURPOSE = "Fight this scenario with and without a change, on the same dice.";
const LENGTHS = 'A bare length is in centimetres, unless a line says measure = "in".';

export class Trial {
  #desk;
  #kept = new Kept(KEY, { change: "", battles: "1000", general: "marshal", id: "" });
  #state = this.#kept.recall();
  /** @type {Progress | undefined} That of the comparison whose id is in the state. */
  #progress;
  /** @type {{error: Error, digest?: string} | undefined} And the scenario that it was about. */
  #failure;
  #isCancelling = false;
  /** @type {Vocabulary["settings"] | undefined} Those that are on offer. */
  #settings;

  #change = h("textarea", { rows: 7, spellcheck: "false", required: true }, this.#state.change);
  #ideas = deliberate(h("select", { "aria-label": "Start from a rule", class: "wide" }));
  #run = h("button", { class: "primary" }, "Compare");
  #cancel = button("Cancel", () => this.#stop());
  #meter = h("progress", { "aria-label": "Battles fought", class: "wide" });
  #status = h("div", { class: "stack wide", role: "status" });
  #say = redrawing(this.#status);

  /**
   * Fills `host` with the form, and takes up any comparison that was under way.
   * @param {HTMLElement} host
   * @param {Desk} desk
   * @param {string[]} generals
   */
  constructor(host, desk, generals) {
    this.#desk = desk;
    const [change, ideas, state] = [this.#change, this.#ideas, this.#state];
    change.placeholder = "breaking_point.radius=30";
    change.oninput = () => this.#remember({ change: change.value });
    ideas.onchange = () => {
      change.value = [change.value.trim(), ideas.value].filter(Boolean).join("\n");
      ideas.value = "";
      this.#remember({ change: change.value });
    };
    const battles = h("input", { type: "number", min: 1, required: true, value: state.battles });
    battles.oninput = () => this.#remember({ battles: battles.value });
    const general = menu(generals, state.general, (general) => this.#remember({ general }));
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      once(this.#run, () => this.#attempt(() => this.#begin()));
    };
    const form = h(
      "form",
      { class: "form", onsubmit },
      h("p", { class: "faint wide" }, PURPOSE),
      labelled("the change: key=value, or a house rule", change, "wide"),
      h("p", { class: "faint wide" }, LENGTHS),
      ideas,
      labelled("battles each way", battles),
      labelled("both generals", general),
      [this.#run, this.#cancel, this.#meter, this.#status],
    );
    fill(host, form);
    if (state.id) this.#attempt(() => this.#follow());
  }

  draw() {
    const [progress, { problems, vocabulary }] = [this.#progress, this.#desk.draft];
    const isRunning = progress?.over === false;
    const isStopping = isRunning && (this.#isCancelling || progress.cancelled);
    const isFaulty = problems.some(({ error }) => error);
    this.#run.disabled = isRunning || isFaulty;
    this.#cancel.disabled = !isRunning || isStopping;
    this.#meter.hidden = !isRunning;
    if (isRunning) Object.assign(this.#meter, { max: progress.planned, value: progress.done });
    this.#offer(vocabulary?.settings);
    this.#say(
      isFaulty && h("p", {}, "Mend the scenario's problems first."),
      isStopping ? "Cancelling. The battles under way must finish first." : this.#outcome(),
    );
  }

  #outcome() {
    const [progress, failure, { digest }] = [this.#progress, this.#failure, this.#desk.draft];
    if (failure && failure.digest === digest) {
      const lines = reasons(failure.error).map((line) => h("p", { class: "problem" }, line));
      const isOfChange = failure.error instanceof ApiError && failure.error.problems.length > 0;
      return [isOfChange && h("p", {}, "This change cannot be tried on this scenario."), lines];
    }
    if (!progress || !this.#desk.text) return false;
    const { over, done, planned, finding } = progress;
    const isStale = progress.digest !== digest;
    if (!over) {
      const share = `${Math.floor((100 * done) / planned)}% fought`;
      return `${share}${isStale ? ", on the scenario as it was before you changed it" : ""}.`;
    }
    if (!finding) return !isStale && "Cancelled before any battle was fought.";
    const href = `/internal/compare/${this.#state.id}/report`;
    const download = fileName(finding.title, "html");
    return [
      isStale
        ? h("p", {}, `The scenario has changed since the last comparison: ${finding.title}.`)
        : verdict(finding, done < planned),
      h(
        "a",
        { class: "button", href, target: "_blank" },
        `Read ${isStale ? "that" : "the"} report`,
      ),
      h("a", { class: "button", href, download }, `Save ${isStale ? "that" : "the"} report`),
    ];
  }

  /** @param {Vocabulary["settings"]} settings */
  #offer(settings = []) {
    if (JSON.stringify(settings) === JSON.stringify(this.#settings)) return;
    this.#settings = settings;
    fill(
      this.#ideas,
      h("option", { value: "" }, "Start from a rule…"),
      h("option", { value: HOUSE_RULE }, "A house rule of your own"),
      settings.map(({ setting, doc }) => h("option", { value: setting, title: doc }, setting)),
    );
  }

  async #begin() {
    const { change, general, battles } = this.#state;
    const text = await this.#desk.finalText();
    /** @type {Proposal} */
    const proposal = { text, change, general, battles: Number(battles) };
    this.#remember(await post("compare", proposal));
    this.#isCancelling = false;
    await this.#follow();
  }

  /** Shows how far it has got, and carries it on. */
  async #follow() {
    this.#progress = await get(`compare/${this.#state.id}`);
    if (!this.#progress?.over) this.#attempt(() => this.#advance(1));
  }

  /** @param {number} pairs To be fought in this batch. Others follow until it is over. */
  async #advance(pairs) {
    const start = performance.now();
    this.#progress = await post(`compare/${this.#state.id}/advance`, { pairs });
    const next = performance.now() - start < BATCH_MS ? 2 * pairs : pairs;
    if (!this.#progress?.over) this.#attempt(() => this.#advance(next));
  }

  #stop() {
    this.#isCancelling = true;
    this.draw();
    return this.#attempt(() => post(`compare/${this.#state.id}/cancel`, {}));
  }

  /** @param {() => Promise<unknown>} task */
  async #attempt(task) {
    try {
      await task();
      this.#failure = undefined;
    } catch (error) {
      // One that ended with an earlier run of the server is no news.
      const isForgotten = error instanceof ApiError && error.status === 404;
      if (isForgotten) this.#remember({ id: "" });
      if (!isForgotten || this.#progress) {
        this.#failure = { error: /** @type {Error} */ (error), digest: this.#desk.draft.digest };
      }
      this.#progress = undefined;
    }
    this.draw();
  }

  /** @param {Partial<Record<"change" | "battles" | "general" | "id", string>>} news */
  #remember(news) {
    this.#kept.keep(Object.assign(this.#state, news));
  }
}

/** @type {(finding: Finding, isCut: boolean) => HTMLElement} */
function verdict({ title, heading, differences, verdict, warnings }, isCut) {
  const items = differences.map((words) => h("li", {}, words));
  const tested = [h("summary", {}, "What was changed"), h("ul", {}, items)];
  return h(
    "div",
    { class: "stack" },
    isCut && h("p", {}, "Cancelled. This is what the battles so far show."),
    h("h3", {}, verdict),
    h("p", { class: "faint" }, `${title}. ${heading}`),
    warnings.map((warning) => h("p", { class: "problem warning" }, warning)),
    h("details", { open: items.length <= FEW, "data-key": "tested" }, tested),
  );
}
