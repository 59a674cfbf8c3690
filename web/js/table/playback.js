/** Playing the log on the map, an entry at a time. */

import { seek } from "./state.js";

/** @import {LogEntry} from "server" */
/** @import {State} from "./state.js" */

/** What each pace multiplies the time by. */
export const PACES = { Slow: 1.8, Normal: 1, Fast: 0.3, Instant: 0 };

/** @typedef {keyof typeof PACES} Pace */

/**
 * How long an entry is left on the map, in milliseconds. The three rules are given longest.
 * @type {Partial<Record<LogEntry["kind"], number>>}
 */
const DWELL = {
  turn: 600,
  order: 450,
  move: 220,
  support: 1900,
  charge: 900,
  response: 800,
  fire: 650,
  shock: 1900,
  blows: 800,
  result: 1300,
  break: 1000,
  morale: 900,
  panic: 1700,
  test: 1200,
  rule: 1200,
  note: 500,
};

export class Playback {
  #timer = 0;
  #state;
  #changed;
  /** @type {Pace} */
  pace = "Normal";

  /**
   * @param {State} state
   * @param {() => void} changed
   */
  constructor(state, changed) {
    this.#state = state;
    this.#changed = changed;
  }

  /** Plays from the cursor to the end of the log. */
  play() {
    const state = this.#state;
    const { log } = state.view;
    if (state.cursor === log.length || !PACES[this.pace]) return this.seek(log.length);
    clearTimeout(this.#timer);
    state.playing = true;
    seek(state, this.#next(1));
    const dwell = (DWELL[log[state.cursor - 1].kind] ?? 0) * PACES[this.pace];
    this.#timer = window.setTimeout(() => this.play(), dwell);
    this.#changed();
  }

  /**
   * Stops at `cursor`.
   * @param {number} cursor
   */
  seek(cursor) {
    clearTimeout(this.#timer);
    this.#state.playing = false;
    seek(this.#state, cursor);
    this.#changed();
  }

  /**
   * Stops at the next entry worth seeing, or the last.
   * @param {1 | -1} way
   */
  step(way) {
    this.seek(this.#next(way));
  }

  /** @param {1 | -1} way */
  #next(way) {
    const { log } = this.#state.view;
    let cursor = this.#state.cursor + way;
    while (cursor > 0 && cursor < log.length && !DWELL[log[cursor - 1].kind]) cursor += way;
    return cursor;
  }
}
