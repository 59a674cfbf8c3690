/**
 * The coach of a lesson, who ticks off four things as the map shows them in the first turn. His words are the
 * paragraphs of the first side's briefing: one for each thing, and one for when all are done.
 */

import { button, byId, h } from "../../dom.js";
import { addressOf, beginLesson } from "../../pages.js";
import { reporting } from "../../problems.js";
import { once } from "../../taps.js";

/** @import {LogEntry} from "server" */
/** @import {State} from "../state.js" */

/** @type {[string, (log: LogEntry[], isOurs: (entry: LogEntry) => boolean) => boolean][]} */
const GOALS = [
  ["Move", (log, isOurs) => log.some((it) => it.kind === "move" && isOurs(it))],
  ["Charge", (log, isOurs) => log.some((it) => it.kind === "charge" && isOurs(it))],
  ["Rout", (log) => isFollowedByTurn(log, (it) => it.kind === "panic")],
  [
    "Support charge",
    (log, isOurs) => isFollowedByTurn(log, (it) => it.kind === "support" && isOurs(it)),
  ],
];
const ASTRAY = "This battle has gone its own way. Start again to be shown what it has left out.";

/** @param {State} state */
export function coachCard(state) {
  const { view, seen, frame } = state;
  const words = view.briefings[0].split(/\n\s*\n/);
  const isOurs = (/** @type {LogEntry} */ { units }) => view.field.units[units[0]]?.side === 0;
  const met = GOALS.map(([, isMet]) => isMet(view.log.slice(0, seen), isOurs));
  // Once the player's own turn is over, only the support charge can still come in this game turn.
  const step = met.indexOf(false, frame.side === 0 ? 0 : GOALS.length - 1);
  const goals = GOALS.map(([name], index) =>
    h("li", { class: met[index] && "met", "aria-current": index === step && "step" }, name),
  );
  const list = h("ol", {}, goals);
  if (met.every(Boolean)) {
    const onward = h("a", { class: "button", href: addressOf("index") }, "To the start page");
    return [list, h("p", {}, words[GOALS.length]), onward];
  }
  const isOver = !view.prompt && seen === view.log.length;
  if (step >= 0 && frame.turn === 1 && !isOver) return [list, h("p", {}, words[step])];
  const again = () => once(byId("coach"), () => reporting(byId("problem"), beginLesson));
  return [list, h("p", {}, ASTRAY), button("Start the first game again", again)];
}

/**
 * Whether there is such an entry, and all that came of it in its turn has been told.
 * @param {LogEntry[]} log
 * @param {(entry: LogEntry) => boolean} isIt
 */
function isFollowedByTurn(log, isIt) {
  const first = log.findIndex(isIt);
  return first >= 0 && log.slice(first).some(({ kind }) => kind === "turn" || kind === "end");
}
