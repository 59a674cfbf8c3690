/** The players' work in this tab. Each change to it is ruled on by the server, and then kept. */

import { ApiError, post } from "../api.js";
import { clubRules } from "../club.js";
import { Kept } from "../kept.js";
import { once } from "../taps.js";
import { blank, inForm, remember } from "./sheet.js";

/** @import {Sheet} from "./sheet.js" */
/** @import {PocketView, Topic} from "server" */
/** @typedef {{topic: Topic, rules: string[], sheets: Record<Topic, Sheet>}} State */
/** @typedef {(sheet: Sheet, state: State) => unknown} Change */

/**
 * How the controls of one drawing change the work. They do nothing once its question has gone.
 * @typedef {object} Controls
 * @property {(change: Change) => unknown} type Something typed, which needs no ruling.
 * @property {(change: Change) => unknown} enter Something typed, which needs one.
 * @property {(change: Change) => unknown} tap A press of a button.
 */

const KEY = "sabretache.umpire.1";
const REFUSED = 422;

export class Work {
  /** @type {Kept<State>} */
  kept = new Kept(KEY, {
    topic: "support",
    rules: [],
    sheets: { support: blank(), shock: blank(), "breaking-point": blank(), "house-rule": blank() },
  });
  state = completed(this.kept.recall());
  /** @type {PocketView | undefined} It is missing if the server will not rule on the work as it is. */
  ruling;
  /** Why there is no ruling, or why the last change was not made. */
  trouble = "";
  /** @type {(() => unknown) | undefined} Tries that change again. */
  retry;
  /** Changes are made one at a time, each to what the last one left. */
  #latest = Promise.resolve();
  #onchange;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
  }

  get sheet() {
    return this.state.sheets[this.state.topic];
  }

  /** @param {State} [state] Work to go on with in place of this, which is otherwise ruled on again. */
  open(state) {
    return this.#queue(async () => {
      [this.state, this.ruling] = [completed(state ?? this.state), undefined];
      await this.#rule(() => {});
    });
  }

  /** @returns {Controls} */
  controls() {
    const drawn = this.#place();
    /** @type {(task: () => unknown) => Promise<void>} */
    const unlessStale = (task) => this.#queue(() => this.#place() === drawn && task());
    /** @type {Controls["enter"]} */
    const enter = (change) => unlessStale(() => this.#rule(change));
    return {
      type: (change) => unlessStale(() => change(this.sheet, this.state)),
      enter,
      tap: (change) => {
        // A phone leaves the focus in a box when a button is pressed, and its figure unread.
        if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
        return once(document.body, () => enter(change));
      },
    };
  }

  /** Tells one question from another, and one list of units from another. */
  #place() {
    const { answers, units, editing } = this.sheet;
    return JSON.stringify([this.state.topic, answers, units.length, editing]);
  }

  /** @param {Change} change */
  async #rule(change) {
    const next = structuredClone(this.state);
    change(next.sheets[next.topic], next);
    const [topic, rules] = [next.topic, [...next.rules, ...clubRules()]];
    const { answers } = next.sheets[topic];
    const { facts } = inForm(next.sheets[topic]);
    const units = next.sheets[topic].units.map(({ name, facts }, id) => ({
      name: name.trim() || `Unit ${id + 1}`,
      facts,
    }));
    [this.trouble, this.retry] = ["", undefined];
    try {
      this.ruling = await post("umpire", { topic, rules, facts, units, answers });
      this.state = next;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble = error.message;
      // Work that was kept under other rules may need several steps undone before it makes sense.
      if (error.status === REFUSED) [this.state, this.ruling] = [next, undefined];
      else this.retry = () => this.controls().tap(change);
    }
  }

  /** @param {() => unknown} task */
  #queue(task) {
    const done = this.#latest.then(async () => {
      await task();
      this.kept.keep(this.state);
      this.#onchange();
    });
    this.#latest = done.catch(() => {});
    return done;
  }
}

/**
 * `change` as a step that Undo takes back.
 * @param {string} what The words beside the Undo button.
 * @param {Change} change
 * @returns {Change}
 */
export function step(what, change) {
  return (sheet, state) => {
    remember(sheet, what);
    change(sheet, state);
  };
}

/**
 * The work of an earlier version lacks a sheet, and its sheets lack some parts.
 * @param {State} state
 */
function completed(state) {
  state.sheets["house-rule"] ??= blank();
  for (const sheet of Object.values(state.sheets)) Object.assign(sheet, { ...blank(), ...sheet });
  return state;
}
