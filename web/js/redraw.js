/** Drawing a panel afresh without disturbing whoever is using it. */

import { fill } from "./dom.js";

/** @import {Child} from "./dom.js" */

/**
 * A function that replaces all that `element` holds. The focus and each open `<details>` pass to
 * the new element of the same `data-key`. It waits while a pointer is down there or a field is half
 * typed, so that neither the click nor the text is lost.
 * @param {HTMLElement} element
 * @returns {(...children: Child[]) => void}
 */
export function redrawing(element) {
  const busy = new Set();
  /** @type {Child[] | undefined} */
  let waiting;
  const flush = () => {
    if (waiting && !busy.size) {
      const children = waiting;
      waiting = undefined;
      replace(element, children);
    }
  };
  const end = (/** @type {string} */ what) => busy.delete(what) && setTimeout(flush);
  /** @type {(what: string, begins: string, ends: string[]) => void} */
  const waitFor = (what, begins, ends) => {
    element.addEventListener(begins, () => busy.add(what), true);
    for (const type of ends) window.addEventListener(type, () => end(what), true);
  };
  waitFor("pointer", "pointerdown", ["pointerup", "pointercancel"]);
  // An open menu keeps the pointer's release to itself.
  element.addEventListener(
    "change",
    ({ target }) => target instanceof HTMLSelectElement && end("pointer"),
    true,
  );
  waitFor("typing", "input", ["change", "focusout"]);
  return (...children) => {
    waiting = children;
    flush();
  };
}

/**
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
function replace(element, children) {
  /** @type {(old: Element | null) => HTMLElement | null} */
  const heir = (old) => {
    const key = old?.getAttribute("data-key");
    return key ? element.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  };
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...element.querySelectorAll("details[open]")];
  fill(element, ...children);
  for (const details of opened) heir(details)?.setAttribute("open", "");
  const next = heir(focused);
  next?.focus({ preventScroll: true });
  if (next instanceof HTMLInputElement) next.select();
}
