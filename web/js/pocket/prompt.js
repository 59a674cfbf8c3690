/** The foot of the pocket umpire: what it asks now, or what it has ruled. */

import { button, fill, h } from "../dom.js";
import { complaint } from "./inputs.js";
import { addUnit, answer, begun, lastStep, moveOn, undo } from "./sheet.js";
import { step } from "./work.js";

/** @import {Sheet} from "./sheet.js" */
/** @import {Cascade, PocketQuestion, PocketView} from "server" */
/** @import {Change, Controls} from "./work.js" */

/** Above this, the total is typed. */
const MOST_BUTTONS = 20;

/**
 * @param {PocketView | undefined} ruling
 * @param {Sheet} sheet
 * @param {Controls} controls
 * @param {boolean} isCascade
 */
export function prompt(ruling, sheet, controls, isCascade) {
  const last = lastStep(sheet);
  const back =
    last &&
    h(
      "div",
      { class: "last" },
      button("Undo", () => controls.tap(undo), { "data-key": "undo" }),
      h("span", { class: "faint" }, last),
    );
  if (!ruling) return [back];
  const { question, told, inputs, cascade } = ruling;
  const wrong = complaint(inputs, sheet);
  if (wrong) return [h("p", { class: "problem", role: "alert" }, wrong)];

  /** A figure may be found wrong between the drawing and the tap. */
  const go = (/** @type {Change} */ change) =>
    controls.tap((it, state) => complaint(inputs, it) || change(it, state));
  const news =
    isCascade && told.length > 0 && h("strong", { class: "news" }, told.at(-1)?.headline);
  if (question) return [back, news, ...asking(question, ruling, sheet, go), queue(cascade)];

  const what = isCascade ? "breaking point" : "check";
  const onward = step(`going on to the next ${what}`, (it) => moveOn(it, ruling));
  const next = button(`Next ${what}`, () => go(onward), { class: "primary", "data-key": "next" });
  // A rule that is switched off has no inputs, and nothing to go on from.
  return [back, news || log(told), inputs.length > 0 && next];
}

/** @param {PocketView["told"]} tellings */
export function log(tellings) {
  const items = tellings.map(({ headline, detail, passed }) => {
    const tone = passed === null ? "told" : `told ${passed ? "passed" : "failed"}`;
    return h("div", { class: tone }, h("strong", {}, headline), h("p", { class: "faint" }, detail));
  });
  return items.length > 0 && h("div", { class: "stack", role: "log" }, items);
}

/**
 * @param {PocketQuestion} question
 * @param {PocketView} ruling
 * @param {Sheet} sheet
 * @param {(change: Change) => unknown} go
 */
function asking(question, ruling, sheet, go) {
  const title = h("h2", {}, question.title);
  /** @type {(what: string, given: number) => unknown} */
  const say = (what, given) => go(step(what, (it) => answer(it, given, ruling)));
  if (question.kind === "roll") {
    return [
      h(
        "div",
        { class: "wording" },
        h("div", { class: "need" }, title, h("strong", {}, question.need)),
        h("p", { class: "faint" }, `${question.terms}. What did you roll?`),
      ),
      dice(question.totals, (total) => say(`the roll of ${total}`, total)),
    ];
  }
  const options =
    question.kind === "choice"
      ? question.options.map((words, index) =>
          button(words, () => say(`the answer ${words}`, index)),
        )
      : thatIsAll(question.open, ruling, sheet, go);
  return [
    h("div", { class: "wording" }, title, h("p", { class: "faint" }, question.note)),
    h("div", { class: "options" }, options),
  ];
}

/**
 * The button that answers with the ticked units, and with one that is in the form but not yet added.
 * @param {boolean} isOpen Whether units may be added.
 * @param {PocketView} ruling
 * @param {Sheet} sheet
 * @param {(change: Change) => unknown} go
 */
function thatIsAll(isOpen, ruling, sheet, go) {
  const unadded = (/** @type {Sheet} */ it) => isOpen && begun(it);
  const [name, count] = [unadded(sheet), sheet.picked.length];
  const plain = count ? `That is all (${count})` : "Nobody";
  const words = name ? `That is all (${count + 1}, with ${name})` : plain;
  const close = step("the list of units", (it) => {
    if (unadded(it)) addUnit(it);
    answer(it, it.picked, ruling);
  });
  return button(words, () => go(close), { class: "primary", "data-key": "all" });
}

/**
 * @param {[number, boolean | null][]} totals
 * @param {(total: number) => unknown} take
 */
function dice(totals, take) {
  if (totals.length > MOST_BUTTONS)
    return typedRoll(totals[0][0], totals[totals.length - 1][0], take);
  const faces = totals.map(([total, passes]) =>
    button(total, () => take(total), { class: passes && "passes", "data-key": `die ${total}` }),
  );
  return h("div", { class: "dice", role: "group", "aria-label": "The roll" }, faces);
}

/**
 * @param {number} least
 * @param {number} most
 * @param {(total: number) => unknown} take
 */
function typedRoll(least, most, take) {
  const box = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: `${least} to ${most}`,
    "aria-label": "The roll",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = box.value.trim();
    // Percentile dice show 100 as 00.
    const total = most === 100 && /^00+$/.test(typed) ? most : Number(typed);
    if (/^\d+$/.test(typed) && total >= least && total <= most) take(total);
    else fill(problem, `Type a roll from ${least} to ${most}.`);
  };
  const entry = h("div", { class: "entry" }, box, h("button", { class: "primary" }, "Enter"));
  return h("form", { class: "stack", onsubmit }, problem, entry);
}

/**
 * What is still to come.
 * @param {Cascade} cascade
 */
function queue({ units, testing, sources }) {
  /** @type {(lead: string, ids: number[]) => HTMLElement | false} */
  const listed = (lead, ids) =>
    ids.length > 0 && h("p", {}, `${lead}: ${ids.map((id) => units[id]?.name).join(", ")}.`);
  const parts = [listed("Next to test", testing), listed("Routs still to test for", sources)];
  return parts.some(Boolean) && h("div", { class: "queue" }, parts);
}
