/** The timeline: a slider over the whole log, marked with its turns, the rules at work and any review. */

import { button, fill, h } from "../../dom.js";
import { attempt } from "../../kept.js";
import { PACES } from "../playback.js";
import { region } from "../region.js";
import { chanceChart } from "./review.js";

/** @import {Game} from "../game.js" */

const PACE_KEY = "sabretache-pace";
/** The kinds of entry that are marked. */
export const MARKS = {
  support: { sign: "▲", name: "Support charge" },
  shock: { sign: "◆", name: "Shock" },
  panic: { sign: "◎", name: "Breaking point" },
  rule: { sign: "★", name: "A house rule is set off" },
};
/** The room that a mark takes, and that a turn's number does, in pixels. */
const [MARK_ROOM, TURN_ROOM] = [13, 20];

/**
 * Returns the function that brings the timeline up to date.
 * @param {Game} game
 * @param {HTMLElement} element
 */
export function timeline(game, element) {
  const { state, playback } = game;
  const slider = h("input", {
    type: "range",
    "aria-label": "Timeline",
    oninput: ({ target }) => playback.seek(target.valueAsNumber),
  });
  const isRunning = () => state.playing || (state.watching && state.view.prompt !== null);
  const toggle = button("", () => {
    if (isRunning()) {
      state.watching = false;
      return playback.seek(state.cursor);
    }
    if (state.cursor === state.view.log.length) playback.seek(0);
    playback.play();
  });
  const signs = h("div", { class: "signs", "aria-hidden": "true" });
  const chances = h("div", { class: "chances" });
  const [drawSigns, drawChances] = [signs, chances].map(region);
  fill(
    element,
    button("‹", () => playback.step(-1), { "aria-label": "Step back" }),
    toggle,
    button("›", () => playback.step(1), { "aria-label": "Step on" }),
    h("div", { class: "track" }, chances, signs, slider),
    paceMenu(game),
  );
  let width = 0;
  const draw = () => {
    const { log } = state.view;
    slider.max = `${log.length}`;
    slider.value = `${state.cursor}`;
    toggle.className = isRunning() ? "pause" : "play";
    toggle.ariaLabel = isRunning() ? "Pause" : "Play";
    drawSigns([log, width], () => [marks(game, width), turns(game, width)]);
    drawChances([state.review], () => chanceChart(game));
  };
  new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
    draw();
  }).observe(signs);
  return draw;
}

/**
 * The marks of the rules. Those of a kind that lie close share one, which leaves room to
 * set the kinds side by side.
 * @param {Game} game
 * @param {number} width Of the track, in pixels.
 */
function marks({ state, playback }, width) {
  const { log } = state.view;
  const kinds = Object.entries(MARKS).filter(([kind]) => log.some((it) => it.kind === kind));
  const groups = kinds.flatMap(([kind, { sign }]) => {
    /** @type {{kind: string, sign: string, left: number, cursors: number[]}[]} */
    const groups = [];
    log.forEach((entry, index) => {
      if (entry.kind !== kind) return;
      const [left, last] = [(width * (index + 1)) / log.length, groups.at(-1)];
      if (last && left - last.left < kinds.length * MARK_ROOM) last.cursors.push(index + 1);
      else groups.push({ kind, sign, left, cursors: [index + 1] });
    });
    return groups;
  });
  groups.sort((one, other) => one.left - other.left);
  // Each is pushed clear of the one before, and then back from the end of the track.
  let edge = 0;
  for (const group of groups) {
    group.left = Math.max(group.left, edge);
    edge = group.left + MARK_ROOM;
  }
  edge = width;
  for (const group of groups.toReversed()) {
    group.left = Math.min(group.left, edge);
    edge = group.left - MARK_ROOM;
  }
  return groups.map(({ kind, sign, left, cursors }) => {
    const next = () => cursors[(cursors.indexOf(state.cursor) + 1) % cursors.length];
    const more = cursors.length > 1 ? ` Press again for ${cursors.length - 1} more.` : "";
    const title = log[cursors[0] - 1].text + more;
    const onclick = () => playback.seek(next());
    return placed(h("span", { class: `mark is-${kind}`, title, onclick }, sign), left);
  });
}

/**
 * The numbers of as many turns as there is room for.
 * @param {Game} game
 * @param {number} width
 */
function turns({ state, playback }, width) {
  const { log, first } = state.view;
  let [turn, opened, free] = [first.turn, 0, 0];
  return log.flatMap(({ kind, text, change }, index) => {
    turn = change?.turn ?? turn;
    if (kind !== "turn" || turn === opened) return [];
    opened = turn;
    const left = (width * (index + 1)) / log.length;
    if (left < free) return [];
    free = left + TURN_ROOM;
    const onclick = () => playback.seek(index + 1);
    return [placed(h("span", { class: "is-turn", title: text, onclick }, turn), left)];
  });
}

/**
 * @param {HTMLElement} element
 * @param {number} left In pixels.
 */
function placed(element, left) {
  element.style.left = `${left}px`;
  return element;
}

/** @param {Game} game */
function paceMenu({ playback }) {
  const paces = /** @type {import("../playback.js").Pace[]} */ (Object.keys(PACES));
  const stored = attempt(() => localStorage.getItem(PACE_KEY));
  playback.pace = paces.find((pace) => pace === stored) ?? playback.pace;
  const onchange = () => {
    playback.pace = paces[menu.selectedIndex];
    attempt(() => localStorage.setItem(PACE_KEY, playback.pace));
  };
  const options = paces.map((pace) => h("option", { selected: pace === playback.pace }, pace));
  const menu = h("select", { "aria-label": "Pace", onchange }, options);
  return menu;
}
