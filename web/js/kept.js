/**
 * Work in progress that outlives a reload, in the browser's own storage.
 *
 * Each tab has its own work, which a reload gives back, and a new tab starts from the latest. No
 * entry of `localStorage` is ever rewritten: a change makes a new entry and removes the one that it
 * replaces. If another tab is showing that one, it puts it back, so both works are kept.
 */

import { button, h } from "./dom.js";

/**
 * One version of the work, as JSON. Its `name` is the key, the time and a random part. The key
 * alone is where the first release kept its one entry.
 * @typedef {{name: string, text: string}} KeptText
 */

const BLOCKED = "This browser blocks site data, so your work is lost if you reload or leave.";
const FULL = "This browser's storage is full, so your latest work is lost if you close this tab.";

/** @template {object} State */
export class Kept {
  /** Why the work is not being kept, as a sentence to show, or else "". */
  trouble = "";
  #key;
  #defaults;
  /** @type {KeptText | undefined} This tab's work. */
  #own;
  /** @type {string | undefined} The entry that the next one replaces. */
  #stored;

  /**
   * @param {string} key
   * @param {State} defaults What stands in for any part of the work that was not kept.
   */
  constructor(key, defaults) {
    this.#key = key;
    this.#defaults = defaults;
    const remembered = attempt(() => JSON.parse(sessionStorage.getItem(key) ?? ""));
    this.#take(remembered ?? this.#entries()[0]);
    window.addEventListener("storage", ({ key }) => key === this.#own?.name && this.#store());
    window.addEventListener("pageshow", () => this.#store());
  }

  /** This tab's work. */
  recall() {
    return this.#read(this.#own);
  }

  /**
   * Keeps `state` as this tab's work. If the browser refuses, it gives false and sets `trouble`.
   * @param {State} state
   */
  keep(state) {
    const text = JSON.stringify(state);
    const name = `${this.#key}/${Date.now()}/${Math.random().toString(36).slice(2)}`;
    if (text !== this.#own?.text) this.#own = { name, text };
    return this.#store();
  }

  /** Has the next work that is kept go beside this tab's, and not in its place. */
  branch() {
    this.#stored = undefined;
  }

  /**
   * A list of the work of other tabs, open or closed, from which any can be taken up or deleted.
   * It is false if there is none. Taking one up leaves this tab's work in the list.
   * @param {(state: State) => string} describe A few words on a work, or "" if it is not worth listing.
   * @param {(state: State) => unknown} show Puts the work that was taken up on the page.
   */
  others(describe, show) {
    const items = this.#entries().flatMap((entry) => {
      const words = entry.text !== this.#own?.text && attempt(() => describe(this.#read(entry)));
      if (!words) return [];
      const time = this.#timeOf(entry);
      const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const open = () => {
        this.#take(entry);
        show(this.recall());
      };
      const forget = () => {
        if (!confirm(`Delete this work for good?\n${words}`)) return;
        localStorage.removeItem(entry.name);
        item.remove();
      };
      const item = h(
        "li",
        { class: "row" },
        button([words, time > 0 && h("small", {}, ` ${when}`)], open),
        button("Delete", forget, { "aria-label": `Delete ${words}` }),
      );
      return [item];
    });
    const title = h("summary", {}, "Work from other tabs");
    const list = h("ul", { class: "stack" }, items);
    return items.length > 0 && h("details", { class: "others", "data-key": "others" }, title, list);
  }

  /** @param {KeptText | undefined} entry */
  #take(entry) {
    this.#own = entry;
    this.#stored = entry?.name;
    this.#store();
  }

  #store() {
    if (!this.#own) return true;
    const { name, text } = this.#own;
    attempt(() => {
      // If the new one does not fit, a reload must not bring back the old.
      sessionStorage.removeItem(this.#key);
      sessionStorage.setItem(this.#key, JSON.stringify(this.#own));
    });
    try {
      localStorage.setItem(name, text);
      if (this.#stored && this.#stored !== name) localStorage.removeItem(this.#stored);
      this.#stored = name;
      this.trouble = "";
    } catch (error) {
      this.trouble = isFull(error) ? FULL : BLOCKED;
    }
    return !this.trouble;
  }

  /** Every entry under the key, the latest first. */
  #entries() {
    return (attempt(() => Object.keys(localStorage)) ?? [])
      .filter((name) => name.split("/")[0] === this.#key)
      .map((name) => ({ name, text: localStorage.getItem(name) ?? "" }))
      .sort((one, other) => this.#timeOf(other) - this.#timeOf(one));
  }

  /** @param {KeptText} entry */
  #timeOf({ name }) {
    return Number(name.split("/")[1] ?? 0);
  }

  /**
   * @param {KeptText | undefined} entry
   * @returns {State}
   */
  #read(entry) {
    return { ...structuredClone(this.#defaults), ...attempt(() => JSON.parse(entry?.text ?? "")) };
  }
}

/**
 * What `action` gives, or nothing if the storage is blocked or holds something unreadable.
 * @template Result
 * @param {() => Result} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * Whether the browser refused to store something for want of room.
 * @param {unknown} error
 */
export function isFull(error) {
  return error instanceof Error && error.name === "QuotaExceededError";
}
