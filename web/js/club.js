/**
 * The club's rules that this browser keeps, each a rules file under a name. Those that are switched
 * on go with every request for a battle or a ruling.
 *
 * Each has an entry of its own in `localStorage`, so tabs that change different ones cannot clash.
 */

import { button, h } from "./dom.js";
import { fileName, save } from "./files.js";
import { attempt, isFull } from "./kept.js";

/** @typedef {{name: string, text: string, on: boolean, since: number}} KeptRules */

const PREFIX = "sabretache.club.1/";

/**
 * All of them, the oldest first, so that the later wins.
 * @returns {KeptRules[]}
 */
export function allKept() {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((it) =>
    it.startsWith(PREFIX),
  );
  return keys
    .flatMap((key) => read(key.slice(PREFIX.length)) ?? [])
    .sort((one, other) => one.since - other.since);
}

/** Those that are switched on, as a request takes them. */
export function clubRules() {
  return allKept().flatMap(({ name, text, on }) => (on ? [{ name, text }] : []));
}

/**
 * Keeps a rules file, switched on, and gives a sentence that says so. It asks before it replaces one.
 * @param {string} name
 * @param {string} text
 */
export function keepRules(name, text) {
  const old = read(name);
  if (old && old.text !== text && !confirm(`Replace the rules that are kept as “${name}”?`)) {
    return "Nothing was kept. Give it another name to keep both.";
  }
  const trouble = write({ name, text, on: true, since: old?.since ?? Date.now() });
  return trouble || `“${name}” now applies in every new battle and in the pocket umpire.`;
}

/**
 * Calls `listener` when another tab changes any of them.
 * @param {() => unknown} listener
 */
export function onClubChange(listener) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
}

/**
 * A list in which each can be switched on or off, saved or deleted. It is false if there are none.
 * @param {() => unknown} changed
 * @param {(rules: KeptRules) => unknown} [edit] If they can be opened on this page.
 */
export function clubList(changed, edit) {
  const items = allKept().map((rules) => {
    const { name, text, on } = rules;
    const flip = () => {
      // It is read again, since another tab may have changed its text.
      const latest = read(name);
      const trouble = latest && write({ ...latest, on: !on });
      if (trouble) alert(trouble);
      changed();
    };
    const forget = () => {
      if (!confirm(`Delete “${name}” for good?`)) return;
      localStorage.removeItem(PREFIX + name);
      changed();
    };
    const box = h("input", {
      type: "checkbox",
      checked: on,
      onchange: flip,
      "data-key": `club ${name}`,
    });
    /** @type {(verb: string, action: () => unknown) => HTMLElement} */
    const action = (verb, action) => button(verb, action, { "aria-label": `${verb} ${name}` });
    return h(
      "li",
      { class: "row" },
      h("label", {}, box, h("b", {}, name)),
      edit && action("Edit", () => edit(rules)),
      action("Save", () => save(text, fileName(name, "toml"))),
      action("Delete", forget),
    );
  });
  const legend = h("legend", {}, "Your club's rules, kept in this browser");
  return items.length > 0 && h("fieldset", { class: "club" }, legend, h("ul", {}, items));
}

/**
 * @param {string} name
 * @returns {KeptRules | undefined}
 */
function read(name) {
  return attempt(() => ({ ...JSON.parse(localStorage.getItem(PREFIX + name) ?? ""), name }));
}

/**
 * Gives a sentence on why it was not written, or else "".
 * @param {KeptRules} rules
 */
function write({ name, ...entry }) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(entry));
    return "";
  } catch (error) {
    const why = isFull(error) ? "This browser's storage is full" : "This browser blocks site data";
    return `${why}, so “${name}” cannot be kept. Save it as a file.`;
  }
}
