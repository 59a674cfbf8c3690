/** The verdict: the same battles with the rule and without it. */

import { button, byId, fill, h } from "../dom.js";
import { findings, meter } from "../finding.js";
import { beginGame } from "../pages.js";
import { showPaper } from "../paper.js";
import { refusal, reporting } from "../problems.js";
import { redrawing } from "../redraw.js";
import { Study } from "../study.js";
import { once, spend } from "../taps.js";

/** @import {Example, Progress, Proposal} from "server" */
/** @import {Work} from "./work.js" */

const PURPOSE =
  "Two computer generals fight the battle with the rule and without, on the same dice.";

export class Trial {
  #work;
  #study = new Study("sabretache.verdict", () => this.draw());
  #battles = h("input", { type: "number", min: 1, value: 2000, required: true });
  #seed = h("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: "any" });
  #general = h("select");
  #start = h("button", { class: "primary" }, "Test the rule");
  #cancel = button("Cancel", () => this.#study.stop());
  #why = h("span", { class: "faint" });
  #show = redrawing(byId("verdict"));

  /**
   * @param {Work} work
   * @param {string[]} generals
   */
  constructor(work, generals) {
    this.#work = work;
    fill(
      this.#general,
      generals.map((name) => h("option", { selected: name === "marshal" }, name)),
    );
    /** @type {(words: string, control: HTMLElement) => HTMLElement} */
    const labelled = (words, control) => h("label", { class: "stack" }, words, control);
    const options = h(
      "div",
      { class: "options" },
      labelled("Battles each way", this.#battles),
      labelled("Both generals", this.#general),
      labelled("Seed of the dice", this.#seed),
    );
    const more = h("details", {}, h("summary", {}, "How it is tested"), options);
    const form = byId("start");
    fill(
      form,
      h("p", {}, PURPOSE),
      h("div", { class: "row" }, this.#start, this.#cancel, this.#why),
      more,
    );
    // A browser says nothing of a box that it cannot show.
    form.addEventListener("invalid", () => more.setAttribute("open", ""), true);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      once(this.#start, () => this.#begin());
    });
  }

  /** Who is to fight, and with which dice. */
  get terms() {
    const seed = this.#seed.value ? this.#seed.valueAsNumber : undefined;
    return { experiment: this.#work.experiment, general: this.#general.value, seed };
  }

  draw() {
    const { progress, failure, subject, isRunning } = this.#study;
    const hindrance = this.#hindrance();
    const isStale = subject !== JSON.stringify(this.#work.experiment);
    this.#start.disabled = isRunning || hindrance !== "";
    this.#cancel.hidden = !isRunning;
    fill(this.#why, !isRunning && hindrance);
    byId("verdict").ariaBusy = `${isRunning}`;
    const stale = "This is of the rule and the battle as they were before your last change.";
    this.#show(
      isRunning && meter(progress),
      failure && !isStale && h("div", { class: "problem stack" }, refusal(failure)),
      progress && isStale && h("p", { class: "problem warning" }, stale),
      progress && findings(progress),
      progress && !isRunning && sequel(progress),
    );
  }

  /** Why there is nothing to test, or else "". */
  #hindrance() {
    const { isSound, draft } = this.#work;
    if (!isSound || !draft || draft.form?.empty) return "It needs a finished rule first.";
    if (!draft.changes) return "There is no change to test.";
    const isIdle = draft.idle.length > 0 && draft.idle.length === draft.differences.length;
    return isIdle ? "The rule can never apply in this battle, as it says above." : "";
  }

  async #begin() {
    await this.#work.settled();
    /** @type {Proposal} */
    const proposal = { ...this.terms, battles: this.#battles.valueAsNumber };
    this.#study.start("compare", proposal, JSON.stringify(proposal.experiment));
    byId("trial").scrollIntoView({ block: "start" });
  }
}

/**
 * What there is to read and to watch once a comparison is over.
 * @param {Progress} progress
 */
function sequel({ arms, finding }) {
  if (!finding) return [];
  const { notes, turned, report } = finding;
  const problem = h("div", { class: "problem stack" });
  /** @type {(label: string, example: Example) => HTMLElement} */
  const watch = (label, example) => {
    const go = () => beginGame("lab/watch", example);
    return button(label, () => once(byId("verdict"), () => reporting(problem, go)));
  };
  const read = () => {
    spend();
    if (report) showPaper(report);
  };
  return [
    ...notes.map((note) => h("p", {}, note)),
    turned && h("p", {}, turned.text),
    h(
      "div",
      { class: "row" },
      turned && watch("Watch a battle that it turned", { arms, arm: 1, battle: turned.battle }),
      turned && watch("Watch that one without the rule", { arms, arm: 0, battle: turned.battle }),
      report && button("Read the full report", read),
    ),
    problem,
  ];
}
