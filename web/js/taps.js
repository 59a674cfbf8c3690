/**
 * One press does one thing: a double tap, a double click or a held key never repeats an action, or
 * answers the question that the first press brought up.
 *
 * Wrap each action that answers a question, or that must not be done twice, in `once`:
 *
 *     button("Pass", () => once(panel, () => sendAndRedraw("pass")));
 *
 * Call it from the listener itself, before any `await`, and let the action's promise settle when
 * the next question has been drawn. `panel` holds the controls that wait meanwhile, and should
 * outlast the redrawing. Leave out controls that may rightly be pressed twice, such as a keypad.
 *
 * - Until the promise settles, `panel` is `aria-disabled`, and `once` starts nothing else for it.
 * - For the length of a double tap, a ring covers the place that was tapped, and takes a second tap
 *   whatever has been drawn under it. A tap anywhere else counts at once.
 * - A key that started an action does not repeat until it is released.
 *
 * `spend()` does the last two alone, for a press that changes the page and has nothing to wait for.
 *
 * A tap that is not counted gets a note that says so. Playwright's `locator.click()` and `tap()`
 * wait for the panel and the ring by themselves; `dblclick()`, `mouse.click()` and
 * `touchscreen.tap()` do not, so a test can use them to slip. The styles are in base.css.
 */

import { h } from "./dom.js";

/** The longest pause between the two halves of a double tap. */
const DOUBLE_TAP_MS = 400;
/** How far apart they may land, in pixels. The ring in base.css is a little wider. */
const SLOP = 24;
const NOTE_MS = 2000;

const ring = h("div", { class: "tap-ring" });
const note = h("p", { class: "tap-note", role: "status" });
/** @type {Map<HTMLElement, number>} The timer that will remove each of those. */
const timers = new Map();

/** @type {PointerEvent | undefined} */
let down;
/** @type {PointerEvent | KeyboardEvent | undefined} The end of the latest tap, or the latest key. */
let latest;
/** @type {PointerEvent | KeyboardEvent | undefined} The same, if it started an action. */
let spent;
/** Whether the pointer that is down is the second half of a double tap. */
let doubled = false;

/**
 * Runs `action`, unless `panel` is still waiting for an earlier one.
 * @param {Element} panel
 * @param {() => unknown} action
 */
export async function once(panel, action) {
  spend();
  if (panel.hasAttribute("aria-disabled")) return say("Still busy with the last one.");
  panel.setAttribute("aria-disabled", "true");
  try {
    await action();
  } finally {
    panel.removeAttribute("aria-disabled");
  }
}

/** Counts the latest press as used, so that its second half or its repeats do nothing. */
export function spend() {
  spent = latest;
  note.remove();
  if (spent instanceof PointerEvent && performance.now() - spent.timeStamp < DOUBLE_TAP_MS) {
    Object.assign(ring.style, { left: `${spent.clientX}px`, top: `${spent.clientY}px` });
    show(ring, DOUBLE_TAP_MS);
  }
}

intercept("pointerdown", (event) => {
  down = event;
  doubled =
    spent instanceof PointerEvent &&
    isNear(spent, event) &&
    event.timeStamp - spent.timeStamp < DOUBLE_TAP_MS;
  return doubled;
});

// A mouse's system counts its clicks, by a speed that its user has set.
intercept("mousedown", ({ detail }) => {
  doubled ||= detail === 2 && down?.pointerType === "mouse" && spent instanceof PointerEvent;
  return doubled;
});

intercept("pointerup", (event) => {
  if (doubled) say("A double tap counts once. Tap again if you meant two.");
  else [latest, spent] = [down && isNear(down, event) ? event : undefined, undefined];
  return doubled;
});

// A click that no pointer made has no count.
intercept("click", ({ detail }) => doubled && detail > 0);

intercept("keydown", (event) => {
  if (event.repeat && spent instanceof KeyboardEvent && spent.key === event.key) return true;
  [latest, spent] = [event, undefined];
  return false;
});

// Whoever has typed something since is not tapping twice.
intercept("input", () => {
  spent = undefined;
  ring.remove();
  return false;
});

/**
 * Sees each event of a type before the page does, and keeps it from the page if `stops` says so.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => boolean} stops
 */
function intercept(type, stops) {
  const listener = (/** @type {WindowEventMap[Type]} */ event) => {
    if (!stops(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener(type, listener, true);
}

/**
 * @param {MouseEvent} one
 * @param {MouseEvent} other
 */
function isNear(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < SLOP;
}

/** @param {string} words */
function say(words) {
  note.textContent = words;
  show(note, NOTE_MS);
}

/**
 * @param {HTMLElement} element
 * @param {number} ms
 */
function show(element, ms) {
  document.body.append(element);
  clearTimeout(timers.get(element));
  timers.set(
    element,
    window.setTimeout(() => element.remove(), ms),
  );
}
