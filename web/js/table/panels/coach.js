/**
 * The coach of a lesson, who ticks off four things as the map shows them. His words are the
 * paragraphs of the first side's briefing: one for each thing, and one for when all are done.
 */

import { h } from "../../dom.js";
import { addressOf } from "../../pages.js";
import { asked } from "../state.js";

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
const MISSED = "The battle is over. Start the first game again to see what you missed.";

/** @param {State} state */
export function coachCard(state) {
  const { view, seen } = state;
  const words = view.briefings[0].split(/\n\s*\n/);
  const isOurs = (/** @type {LogEntry} */ { units }) => view.field.units[units[0]]?.side === 0;
  const met = GOALS.map(([, isMet]) => isMet(view.log.slice(0, seen), isOurs));
  const kind = asked(state)?.kind;
  // Whatever the player has passed over waits until he can give orders again.
  const passed = kind === "orders" || kind === "initiative" ? 0 : met.lastIndexOf(true) + 1;
  const next = kind === "support-charge" ? GOALS.length - 1 : met.indexOf(false, passed);
  const step = next < 0 ? met.indexOf(false) : next;
  const isOver = !view.prompt && seen === view.log.length;
  const goals = GOALS.map(([name], index) =>
    h("li", { class: met[index] && "met", "aria-current": index === step && "step" }, name),
  );
  const text = step < 0 ? words[GOALS.length] : isOver ? MISSED : words[step];
  const onward =
    (step < 0 || isOver) &&
    h("a", { class: "button", href: addressOf("index") }, "To the start page");
  return [h("ol", {}, goals), h("p", {}, text), onward];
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
