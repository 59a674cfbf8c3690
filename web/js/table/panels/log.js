/** The log, in which every roll opens into its dice and modifiers. */

import { arrange, button, fill, h } from "../../dom.js";
import { rolled } from "./dice.js";
import { working } from "./odds.js";

/** @import {LogEntry} from "server" */
/** @import {Game} from "../game.js" */

/** How many entries either side of the cursor are on the page, so that a long battle stays quick. */
const SPAN = 250;

/**
 * Returns the function that brings the log up to date.
 * @param {Game} game
 * @param {HTMLElement} element
 */
export function logPanel(game, element) {
  /** @type {WeakMap<LogEntry, HTMLElement>} Kept, so that an opened roll stays open. */
  const rows = new WeakMap();
  const list = h("ol", { class: "log" });
  const leap = (/** @type {number} */ by) => () => game.playback.seek(game.state.cursor + by);
  const earlier = button("Earlier…", leap(-SPAN), { class: "quiet" });
  const later = button("Later…", leap(SPAN), { class: "quiet" });
  fill(element, earlier, list, later);
  let shown = "";
  /** @type {HTMLElement | undefined} The last row that has happened. */
  let current;
  const scroll = () => {
    element.scrollTop = (current?.offsetTop ?? 0) - element.clientHeight * 0.6;
  };
  new ResizeObserver(scroll).observe(element);
  return () => {
    const { cursor, seen, view } = game.state;
    const key = `${[view.version, cursor, seen, element.hidden]}`;
    if (key === shown) return;
    shown = key;
    const [start, end] = [Math.max(0, cursor - SPAN), Math.min(seen, cursor + SPAN)];
    current = undefined;
    const items = view.log.slice(start, end).flatMap((entry, offset) => {
      if (!entry.text) return [];
      const index = start + offset;
      const item = rows.get(entry) ?? row(game, entry, index);
      rows.set(entry, item);
      item.classList.toggle("to-come", index >= cursor);
      if (index < cursor) current = item;
      return [item];
    });
    arrange(list, items);
    earlier.hidden = start === 0;
    later.hidden = end === seen;
    scroll();
  };
}

/**
 * @param {Game} game
 * @param {LogEntry} entry
 * @param {number} index
 */
function row(game, entry, index) {
  const { kind, text, units, change } = entry;
  const roll = kind === "roll" && entry.roll;
  const side = change?.side ?? game.state.view.field.units[units[0]]?.side;
  const content = roll
    ? h("details", {}, h("summary", {}, rolled(roll)), h("p", {}, text), working(roll))
    : button(text, () => game.playback.seek(index + 1), { title: "Show this on the map" });
  return h("li", { class: `is-${kind} side-${side}` }, content);
}
