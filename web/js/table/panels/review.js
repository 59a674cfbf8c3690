/** The review of a finished game: its chart on the timeline, and its story. */

import { button, h, svg } from "../../dom.js";

/** @import {Game} from "../game.js" */
/** @import {LogEntry, Remark} from "server" */

/**
 * The cursor at which each turn of a review begins, and last the end of the log. The first turn is
 * all that comes before either side's.
 * @param {LogEntry[]} log
 */
function starts(log) {
  return [0, ...log.flatMap(({ kind }, index) => (kind === "turn" ? [index + 1] : [])), log.length];
}

/**
 * The first side's chance along the log, as far as it is known, with its share below in its colour.
 * @param {Game} game
 */
export function chanceChart({ state: { view, review }, playback }) {
  if (!review?.chances.length) return null;
  const { log, field } = view;
  const places = starts(log);
  const line = review.chances.map((chance, turn) => `${places[turn]},${1 - chance}`).join(" ");
  const end = places[review.chances.length - 1];
  const onclick = (/** @type {MouseEvent} */ { clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    playback.seek(Math.round(((clientX - left) / width) * log.length));
  };
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${log.length} 1`, preserveAspectRatio: "none", role: "img", onclick },
    svg("title", {}, `The chance of ${field.sides[0]}, below, and of ${field.sides[1]}, above`),
    [1, 0].map((edge, side) =>
      svg("polygon", { class: `side-${side}`, points: `${line} ${end},${edge} 0,${edge}` }),
    ),
    svg("path", { d: `M0 .5H${log.length}` }),
    svg("polyline", { points: line }),
  );
  return chart;
}

/** @param {Game} game */
export function reviewPanel({ state: { view, review }, playback }) {
  if (!review) return null;
  const { story, progress } = review;
  if (!story) {
    return h(
      "label",
      { class: "stack" },
      "Playing the game on from each turn…",
      h("progress", { value: progress }),
    );
  }
  const places = starts(view.log);
  /** @type {(title: string, none: string, remarks: Remark[]) => HTMLElement[]} */
  const list = (title, none, remarks) => [
    h("h3", {}, title),
    ...remarks.map(({ place, text }) =>
      button(text, () => playback.seek(places[place]), { class: "remark" }),
    ),
    h("p", { class: "faint" }, remarks.length ? "Press one to go to its turn." : none),
  ];
  return h(
    "div",
    { class: "stack" },
    h("p", {}, story.verdict),
    list("The turns that swung it", "No one turn swung the game.", story.moments),
    list(
      "The costliest decisions, as judged by search, the strongest general",
      "None was clearly worse than his.",
      story.mistakes,
    ),
    h("p", { class: "faint" }, story.method),
  );
}
