/** A line at the foot of the window that says what has just gone, and offers it back. */

import { button, byId, fill } from "../dom.js";
import { once } from "../taps.js";

/** @import {Desk} from "./desk.js" */

const SHOWN_MS = 8000;

const notice = byId("notice");
let timer = 0;

/**
 * Says `words` once `change` has been made, if it changed the text.
 * @param {Desk} desk
 * @param {string} words
 * @param {Promise<boolean>} change
 */
export async function announce(desk, words, change) {
  const before = desk.text;
  if (!(await change) || desk.text === before) return;
  const putBack = () => once(notice, () => desk.travel("undo"));
  fill(notice, words, button("Put it back", putBack));
  timer = window.setTimeout(dismiss, SHOWN_MS);
}

export function dismiss() {
  clearTimeout(timer);
  fill(notice);
}
