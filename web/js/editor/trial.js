/** Trying a change of rules on the scenario, by the laboratory's `compare`. */

import { ApiError } from "../api.js";
import { clubRules } from "../club.js";
import { button, fill, h } from "../dom.js";
import { findings, meter } from "../finding.js";
import { Kept } from "../kept.js";
import { deliberate } from "../menus.js";
import { handTo } from "../pages.js";
import { showPaper } from "../paper.js";
import { redrawing } from "../redraw.js";
import { Study } from "../study.js";
import { once } from "../taps.js";
import { labelled, menu } from "./controls.js";
import { reasons } from "./lists.js";

/** @import {Desk} from "./desk.js" */
/** @import {Proposal, Vocabulary} from "server" */

const KEY = "sabretache.trial.1";
/** The most differences that are listed unfolded. */
const FEW = 6;
const HOUSE_RULE = `[[house_rule]]
name = "Steady infantry"
roll = "break"
modifier = 1
unit = { arm = "infantry" }`;
const PURPOSE = "Or fight this scenario here, with and without a change, on the same dice.";
const LENGTHS = 'A bare length is in centimetres, unless a line says measure = "in".';

/** @param {string} text */
const subjectOf = (text) => JSON.stringify([text, clubRules()]);

export class Trial {
  #desk;
  #kept = new Kept(KEY, { change: "", battles: "1000", general: "marshal" });
  #state = this.#kept.recall();
  #study = new Study("sabretache.comparison", () => this.draw());
  /** @type {Vocabulary["settings"] | undefined} Those that are on offer. */
  #settings;

  #change = h("textarea", { rows: 7, spellcheck: "false", required: true }, this.#state.change);
  #ideas = deliberate(h("select", { "aria-label": "Start from a rule", class: "wide" }));
  #run = h("button", { class: "primary" }, "Compare");
  #cancel = button("Cancel", () => this.#study.stop());
  #status = h("div", { class: "stack wide", role: "status" });
  #say = redrawing(this.#status);

  /**
   * Fills `host` with the form.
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
      once(this.#run, () => this.#begin());
    };
    const leave = () => once(host, () => desk.use((text) => handTo("laboratory", text)));
    const form = h(
      "form",
      { class: "form", onsubmit },
      button("Build a rule from menus, in the laboratory", leave, { class: "wide" }),
      h("p", { class: "faint wide" }, PURPOSE),
      labelled("the change: key=value, or a house rule", change, "wide"),
      h("p", { class: "faint wide" }, LENGTHS),
      ideas,
      labelled("battles each way", battles),
      labelled("both generals", general),
      [this.#run, this.#cancel, this.#status],
    );
    fill(host, form);
  }

  draw() {
    const { problems, vocabulary } = this.#desk.draft;
    const { isRunning, progress } = this.#study;
    const isFaulty = problems.some(({ error }) => error);
    this.#run.disabled = isRunning || isFaulty;
    this.#cancel.disabled = !isRunning;
    this.#offer(vocabulary?.settings);
    this.#say(
      isFaulty && h("p", {}, "Mend the scenario's problems first."),
      isRunning && meter(progress),
      this.#outcome(),
    );
  }

  #outcome() {
    const { progress, failure, subject } = this.#study;
    const isStale = subject !== subjectOf(this.#desk.text);
    if (failure && !isStale) {
      const lines = reasons(failure).map((line) => h("p", { class: "problem" }, line));
      const isOfChange = failure instanceof ApiError && failure.problems.length > 0;
      return [isOfChange && h("p", {}, "This change cannot be tried on this scenario."), lines];
    }
    if (!progress || !this.#desk.text) return false;
    const { title, differences = [], report } = progress.finding ?? {};
    const read =
      report && button(`Read ${isStale ? "that" : "the"} report`, () => showPaper(report));
    if (isStale) {
      return [
        title && h("p", {}, `The scenario has changed since the last comparison: ${title}.`),
        read,
      ];
    }
    const items = differences.map((words) => h("li", {}, words));
    const tested = [h("summary", {}, "What was changed"), h("ul", {}, items)];
    const details = h("details", { open: items.length <= FEW, "data-key": "tested" }, tested);
    return [findings(progress), items.length > 0 && details, read];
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
    const experiment = { text, rules: clubRules(), change: { typed: change } };
    /** @type {Proposal} */
    const proposal = { experiment, general, battles: Number(battles) };
    this.#study.start("compare", proposal, subjectOf(text));
  }

  /** @param {Partial<Record<"change" | "battles" | "general", string>>} news */
  #remember(news) {
    this.#kept.keep(Object.assign(this.#state, news));
  }
}
