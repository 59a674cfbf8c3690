/** Form controls, each bound to a key of the file. One that is left empty takes its key out. */

import { button, h } from "../dom.js";
import { deliberate, figureOf } from "../menus.js";
import { listOf } from "./paths.js";

/** @import {Attributes} from "../dom.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Edit} from "server" */
/** @import {Path} from "./paths.js" */
/** @typedef {string | number} Key */

export class Controls {
  #desk;
  #path;
  /** @type {Set<Key>} The keys that have a control. */
  #shown = new Set();

  /**
   * @param {Desk} desk
   * @param {Path} path The table whose keys these are, or the list whose items.
   */
  constructor(desk, path) {
    this.#desk = desk;
    this.#path = path;
  }

  /**
   * @param {string} key
   * @param {(value: string) => Edit[]} [also] What else must change with it.
   */
  text(key, also = () => []) {
    const take = (/** @type {string} */ typed) => this.write(key, typed || undefined, also(typed));
    return this.#box(key, shown(this.value(key)), take, { class: "wide" });
  }

  /** @param {string} key */
  prose(key) {
    const onchange = () => this.write(key, area.value.trim() || undefined);
    /** @type {HTMLTextAreaElement} */
    const area = h("textarea", { rows: 5, onchange, "data-key": key }, shown(this.value(key)));
    return labelled(key, area, "wide");
  }

  /**
   * A number, or whatever else the loader takes for one, such as `12in` or `3-2-1`.
   * @param {string} key
   */
  figure(key, placeholder = "") {
    const value = this.value(key);
    // A number that the file has in quotes is shown so, since that may be what is wrong with it.
    const isQuoted = typeof value === "string" && figureOf(value) !== value;
    const text = isQuoted ? `"${value}"` : listOf(value).map(shown).join("-");
    const take = (/** @type {string} */ typed) =>
      this.write(key, typed ? figureOf(typed) : undefined);
    return this.#box(key, text, take, { placeholder });
  }

  /**
   * A list of figures, such as a place.
   * @param {Key} key
   */
  pair(key, label = `${key}`, placeholder = "") {
    const old = listOf(this.value(key));
    /** @type {(word: string, index: number) => unknown} */
    const read = (word, index) => (word === shown(old[index]) ? old[index] : figureOf(word));
    const take = (/** @type {string} */ typed) =>
      this.write(key, typed ? split(typed).map(read) : undefined);
    return this.#box(key, old.map(shown).join(", "), take, { label, placeholder });
  }

  /** @param {string} key */
  words(key) {
    const take = (/** @type {string} */ typed) =>
      this.#desk.edit(() => ({ edits: this.listing(key, () => split(typed)) }));
    return this.#box(key, listOf(this.value(key)).map(shown).join(", "), take, { class: "wide" });
  }

  /**
   * @param {string} key
   * @param {string[]} options
   * @param {string} [usual] What leaving it out means, if it may be left out.
   * @param {(value: string) => Edit[]} [also] What else must change with it.
   */
  choice(key, options, usual, also = () => []) {
    const absent = usual === undefined ? [] : [`(${usual})`];
    const take = (/** @type {string} */ word) =>
      this.write(key, absent.includes(word) ? undefined : word, also(word));
    const value = shown(this.value(key) ?? absent[0]);
    return labelled(key, menu([...absent, ...options], value, take, { "data-key": key }));
  }

  /** @param {string} key */
  toggle(key) {
    const isOn = this.value(key) === true;
    return chip(key, isOn, () => this.write(key, isOn ? undefined : true));
  }

  /**
   * A row for each key that has been given no control so far, from which it can be taken out.
   * @param {string} [list] A key that holds other parts, and needs none.
   */
  strays(list) {
    const table = this.#desk.at(this.#path);
    const keys = isTable(table) ? Object.keys(table) : [];
    return keys
      .filter((key) => !this.#shown.has(key) && key !== list)
      .map((key) => this.stray(key));
  }

  /** @param {string} key */
  stray(key) {
    const remove = () => this.write(key, undefined);
    return h(
      "div",
      { class: "stray wide" },
      h("code", {}, `${key} = ${JSON.stringify(this.value(key))}`),
      button("Take out", remove, { "aria-label": `Take out ${key}` }),
    );
  }

  /**
   * @param {Key} key
   * @param {unknown} value
   * @param {Edit[]} also
   */
  write(key, value, also = []) {
    const path = [...this.#path, key];
    /** @type {Edit} */
    const edit = value === undefined ? { op: "remove", path } : { op: "set", path, value };
    return this.#desk.edit(() => ({ edits: [edit, ...also] }));
  }

  /**
   * The edits that leave a list with the items that `choose` gives. Those that stay are untouched.
   * @param {string} key
   * @param {(old: unknown[]) => unknown[]} choose
   * @returns {Edit[]}
   */
  listing(key, choose) {
    const [path, old] = [[...this.#path, key], listOf(this.value(key))];
    const wanted = new Set(choose(old));
    if (!wanted.size) return [{ op: "remove", path }];
    /** @type {Edit[]} */
    const added = [...wanted].flatMap((value) =>
      old.includes(value) ? [] : { op: "add", path, value },
    );
    /** @type {Edit[]} */
    const removed = old.flatMap((value, index) =>
      wanted.has(value) ? [] : { op: "remove", path: [...path, index] },
    );
    return [...added, ...removed.reverse()];
  }

  /**
   * The value of a key, which the form then answers for.
   * @param {Key} key
   */
  value(key) {
    this.#shown.add(key);
    return this.#desk.at([...this.#path, key]);
  }

  /**
   * @param {Key} key
   * @param {string} value
   * @param {(typed: string) => unknown} take
   * @param {{label?: string, placeholder?: string, class?: string}} look
   */
  #box(key, value, take, { label = `${key}`, placeholder, class: width }) {
    const onchange = () => take(box.value.trim());
    /** @type {HTMLInputElement} */
    const box = h("input", { value, placeholder, onchange, "data-key": `${this.#path},${key}` });
    return labelled(label, box, width);
  }
}

/**
 * A list to choose from. A value that is not among the options is shown all the same.
 * @param {string[]} options
 * @param {string} value
 * @param {(word: string, index: number) => unknown} take
 * @param {Attributes} attributes
 */
export function menu(options, value, take, attributes = {}) {
  const all = options.includes(value) ? options : [...options, value];
  const items = all.map((word) => h("option", { value: word, selected: word === value }, word));
  const onchange = () => take(select.value, select.selectedIndex);
  /** @type {HTMLSelectElement} */
  const select = h("select", { onchange, ...attributes }, items);
  return deliberate(select);
}

/** @type {(word: string, isOn: boolean, flip: () => void) => HTMLElement} */
export const chip = (word, isOn, flip) =>
  button(word, flip, { class: "chip", "aria-pressed": `${isOn}`, "data-key": word });

/** @type {(key: string, control: HTMLElement, width?: string) => HTMLElement} */
export function labelled(key, control, width) {
  const label = key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  control.setAttribute("aria-label", label);
  return h("label", { class: width }, h("span", {}, label), control);
}

/** @param {unknown} value */
export const isTable = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value */
export const shown = (value) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

/** @param {string} typed */
const split = (typed) => typed.split(",").flatMap((word) => word.trim() || []);
