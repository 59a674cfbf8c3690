/** The pocket umpire. It keeps what the players have said, and the server rules on it. */

import { clubList, onClubChange } from "../club.js";
import { button, byId, fill, h } from "../dom.js";
import { redrawing } from "../redraw.js";
import { inForce } from "../rules.js";
import { inputs } from "./inputs.js";
import { log, prompt } from "./prompt.js";
import { roster } from "./roster.js";
import { blank, clear, moveOn, remember } from "./sheet.js";
import { step, Work } from "./work.js";

/** @import {Sheet} from "./sheet.js" */
/** @import {PocketView, Topic} from "server" */
/** @import {Controls, State} from "./work.js" */

/** @type {[Topic, string][]} */
const TOPICS = [
  ["support", "Support charge"],
  ["shock", "Shock"],
  ["breaking-point", "Breaking point"],
  ["house-rule", "House rule"],
];
const RULES_CHANGED =
  "The rules have changed since the first of these answers. They are read by the rules now in force.";

const [drawTopics, drawRules, drawFacts, drawPrompt] = ["topics", "rules", "facts", "prompt"].map(
  (id) => redrawing(byId(id)),
);
/** The question that the facts are scrolled for. */
let scrolledFor = "";
const work = new Work(draw);
const reread = () => work.open();
onClubChange(reread);
await reread();

function draw() {
  const { state, sheet, ruling, trouble, retry, kept } = work;
  const controls = work.controls();
  const isCascade = state.topic === "breaking-point";
  drawTopics(
    TOPICS.map(([topic, name]) =>
      button(name, () => controls.tap((_, next) => Object.assign(next, { topic })), {
        "aria-current": topic === state.topic && "page",
        "data-key": topic,
      }),
    ),
  );
  drawRules(rules(ruling, state.rules, controls));
  const warnings = [trouble, kept.trouble, ruling && isReread(sheet, ruling) && RULES_CHANGED];
  const words = warnings.filter(Boolean).join("\n");
  fill(byId("trouble"), words || null, retry && [" ", button("Try again", retry)]);

  const afresh = () => controls.tap(step("starting afresh", clear));
  drawFacts(
    ruling && isCascade && [...roster(ruling, sheet, controls), log(ruling.told.toReversed())],
    ruling && !isCascade && check(ruling, sheet, controls),
    ruling &&
      h("details", { "data-key": "when" }, h("summary", {}, "When it applies"), ruling.reminder),
    kept.others(describe, (other) => work.open(other)),
    h("div", { class: "row" }, button("Start afresh", afresh, { "data-key": "afresh" })),
  );
  drawPrompt(prompt(ruling, sheet, controls, isCascade));
  const asked = `${state.topic} ${isCascade && sheet.answers.length}`;
  if (asked !== scrolledFor) byId("facts").scrollTop = 0;
  scrolledFor = asked;
}

/**
 * The facts of a support charge, a shock or a house rule, and what has come of it so far.
 * @param {PocketView} ruling
 * @param {Sheet} sheet
 * @param {Controls} controls
 */
function check(ruling, sheet, controls) {
  const { question, told } = ruling;
  if (question) {
    const isOpen = question.kind === "roll" && question.open;
    return [...(isOpen ? inputs(ruling.inputs, sheet, controls, (it) => it.facts) : []), log(told)];
  }
  // A settled check leaves its facts in view, and changing one begins the next check.
  return inputs(ruling.inputs, sheet, controls, (it) => {
    remember(it, "going on to the next check");
    moveOn(it, ruling);
    return it.facts;
  });
}

/**
 * @param {PocketView | undefined} ruling
 * @param {string[]} ticked
 * @param {Controls} controls
 */
function rules(ruling, ticked, controls) {
  const sets = ruling?.rule_sets ?? ticked.map((id) => ({ id, summary: "", given: false }));
  const switches = sets.map(({ id, summary, given }) => {
    const isOn = given || ticked.includes(id);
    const rules = isOn ? ticked.filter((other) => other !== id) : [...ticked, id];
    const label = h("span", {}, id, h("small", {}, summary));
    return button(label, () => controls.tap((_, next) => Object.assign(next, { rules })), {
      role: "switch",
      "aria-checked": `${isOn}`,
      "data-key": id,
      disabled: given,
    });
  });
  const choice = [clubList(reread), h("div", { class: "switches" }, switches)];
  return ruling ? inForce(ruling.rules, choice) : choice;
}

/**
 * Whether the answers were given under other rules.
 * @param {Sheet} sheet
 * @param {PocketView} ruling
 */
function isReread({ answers, under }, { rules }) {
  return answers.length > 0 && under !== null && `${under}` !== `${rules.differences}`;
}

/** @param {State} state */
function describe({ sheets }) {
  const parts = TOPICS.flatMap(([topic, title]) => {
    const { units, answers, name } = sheets[topic] ?? blank();
    const names = [...units.map((unit) => unit.name), name].filter(Boolean);
    if (names.length) return `${title}: ${names.slice(0, 3).join(", ")}${names[3] ? "…" : ""}`;
    return answers.length ? title : [];
  });
  return parts.join(" · ");
}
