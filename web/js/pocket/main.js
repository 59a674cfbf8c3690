/** The pocket umpire. It keeps what the players have said, and the server rules on it. */

import { get, post } from "../api.js";
import { button, byId, fill, h } from "../dom.js";
import { Kept } from "../kept.js";
import { redrawing } from "../redraw.js";
import { fields } from "./fields.js";
import { asking, tell } from "./prompt.js";
import { queue, roster } from "./roster.js";

/** @import {Home} from "../start/types.js" */
/** @import {Sheet, Update} from "./roster.js" */
/** @import {Answer, Ruling, Topic} from "./types.js" */

const KEY = "sabretache.umpire.1";
/** @type {[Topic, string][]} */
const TOPICS = [
  ["support", "Support charge"],
  ["shock", "Shock"],
  ["breaking-point", "Breaking point"],
];

/** @type {() => Sheet} */
const blank = () => ({ facts: {}, units: [], answers: [], picked: [], name: "" });

/** @type {Kept<{topic: Topic, rules: string[], sheets: Record<Topic, Sheet>}>} */
const kept = new Kept(KEY, {
  topic: "support",
  rules: [],
  sheets: { support: blank(), shock: blank(), "breaking-point": blank() },
});
let state = kept.recall();
/** @type {Home["rule_sets"]} */
let ruleSets = [];
/** Changes are made one at a time, each to what the last one left. */
let latest = Promise.resolve();

const [drawTopics, drawFacts, drawPrompt] = [
  redrawing(byId("topics")),
  redrawing(byId("facts")),
  redrawing(byId("prompt")),
];

/**
 * Makes a change, which stands only if the server can rule on it.
 * @param {(next: typeof state) => unknown} change
 */
function revise(change) {
  latest = latest.then(async () => {
    const next = structuredClone(state);
    change(next);
    const { topic, rules } = next;
    const { facts, units, answers } = next.sheets[topic];
    try {
      const ruling = await post("umpire", { topic, rules, facts, units, answers });
      // The name may have been typed further meanwhile.
      const [was, now] = [next.sheets[topic], state.sheets[topic]];
      if (was.units.length === now.units.length) was.name = now.name;
      state = next;
      fill(byId("trouble"), !kept.keep(state) && kept.trouble);
      draw(ruling);
    } catch (error) {
      const retry = button("Try again", () => revise(change));
      fill(byId("trouble"), `${/** @type {Error} */ (error).message} `, retry, " ", clearing());
    }
  });
}

/** @type {Update} */
const update = (change) => revise((next) => change(next.sheets[next.topic]));

/** @param {Ruling} ruling */
function draw(ruling) {
  const { told, question, cascade, reminder } = ruling;
  const sheet = state.sheets[state.topic];
  const isCascade = state.topic === "breaking-point";
  drawTopics(
    TOPICS.map(([topic, name]) =>
      button(name, () => revise((next) => Object.assign(next, { topic })), {
        "aria-current": topic === state.topic && "page",
        "data-key": topic,
      }),
    ),
  );

  // The dice of a check that is settled do not carry over to new facts.
  const setFact = (/** @type {string} */ key, /** @type {number} */ value) =>
    update((it) => {
      it.facts[key] = value;
      if (!question) it.answers = [];
    });
  const keepName = (/** @type {string} */ name) => {
    state.sheets[state.topic].name = name;
    kept.keep(state);
  };
  const log = (/** @type {Ruling["told"]} */ tellings) =>
    tellings.length > 0 && h("div", { class: "stack", role: "log" }, tellings.map(tell));
  // A settled check leaves its facts in view, so that the next takes no extra tap.
  const showsFields = !question || (question.kind === "roll" && question.need);
  drawFacts(
    isCascade
      ? roster(ruling, sheet, update, keepName)
      : showsFields && fields(ruling.fields, setFact),
    isCascade ? log(told.toReversed()) : question && log(told),
    h("details", { "data-key": "when" }, h("summary", {}, "When it applies"), reminder),
    settings(),
  );

  const answered = sheet.answers.length;
  const answer = (/** @type {Answer} */ given) =>
    update((it) => {
      // A second tap on the same question is no answer to the next.
      if (it.answers.length === answered) it.answers.push(given);
      it.picked = [];
    });
  const back = answered > 0 && button("Undo", () => update(undo), { "data-key": "undo" });
  const news = h("strong", {}, isCascade && told.at(-1)?.headline);
  if (question) {
    const last = back && h("div", { class: "last" }, news, back);
    return drawPrompt(last, asking(question, sheet.picked, answer), queue(cascade));
  }
  const onward = isCascade ? "Next breaking point" : "Next check";
  const next = back && button(onward, () => update(after(ruling)), { class: "primary" });
  return drawPrompt(isCascade ? news : log(told), h("div", { class: "options" }, back, next));
}

/** @param {Sheet} sheet */
function undo(sheet) {
  const last = sheet.answers.pop();
  sheet.picked = Array.isArray(last) ? last : [];
}

/**
 * Goes on to the next ruling. Units that still stand are kept, with the morale that they now have.
 * @param {Ruling} ruling
 * @returns {(sheet: Sheet) => void}
 */
function after({ cascade }) {
  const standing = cascade.units.filter((unit) => !unit.broken);
  const units = standing.map(({ name, facts }) => ({ name, facts }));
  return (sheet) => Object.assign(sheet, { units, answers: [] });
}

function clearing() {
  const clear = () => update((sheet) => Object.assign(sheet, blank()));
  return button("Start afresh", () => confirm("Forget what is entered on this tab?") && clear());
}

function settings() {
  const switches = ruleSets.map(({ id, summary }) => {
    const isOn = state.rules.includes(id);
    const flip = () =>
      revise((next) => {
        next.rules = isOn ? next.rules.filter((other) => other !== id) : [...next.rules, id];
      });
    const label = h("span", {}, id, h("small", {}, summary));
    return button(label, flip, { role: "switch", "aria-checked": `${isOn}`, "data-key": id });
  });
  return h(
    "details",
    { "data-key": "rules" },
    h("summary", {}, `Rules: ${state.rules.join(" + ") || "as sabretache was started"}`),
    h("div", { class: "stack" }, h("div", { class: "switches" }, switches), clearing()),
  );
}

ruleSets = (await get("home").catch(() => ({}))).rule_sets ?? [];
revise(() => {});
