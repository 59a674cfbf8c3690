/** The rule as a sentence of menus. The engine gives every word, and what each control does. */

import { button, h } from "../dom.js";
import { deliberate, figureOf } from "../menus.js";
import { once } from "../taps.js";

/** @import {Blank, Edit, Menu, MenuItem, Piece, RuleForm} from "server" */
/** @typedef {(edits: Edit[]) => Promise<void>} Apply */

/**
 * @param {RuleForm} form
 * @param {HTMLElement} panel What waits while a press is being dealt with.
 * @param {Apply} apply
 */
export function ruleForm({ rules, figures, kinds, other_figures, unshown, empty }, panel, apply) {
  let drawn = 0;
  /** A control's place in the form, by which it keeps the focus. */
  const key = () => ({ "data-key": `piece ${drawn++}` });
  /** @type {(label: string, edits: Edit[], attributes?: object) => HTMLElement} */
  const press = (label, edits, attributes) =>
    button(label, () => once(panel, () => apply(edits)), attributes && { ...attributes });
  /** @type {(label: string, edits: Edit[]) => HTMLElement} */
  const cross = (label, edits) =>
    press("×", edits, { class: "cross", "aria-label": `Take out ${label}` });

  /** @type {(piece: Piece) => HTMLElement} */
  const draw = (piece) => {
    if (piece.kind === "words") return h("span", {}, piece.text);
    if (piece.kind === "menu") return menu(piece, apply, key());
    if (piece.kind === "blank") return blank(piece, apply, key());
    const { label, pieces, removal } = piece;
    return h("span", { class: "phrase" }, pieces.map(draw), removal && cross(label, removal));
  };
  const line = (/** @type {Piece[]} */ pieces) => h("p", { class: "line" }, pieces.map(draw));

  const cards = rules.map(({ name, lines, removal }) =>
    h(
      "article",
      { class: "rule" },
      h("header", {}, name.map(draw), cross("this rule", [removal])),
      lines.map(line),
    ),
  );
  const starts = h(
    "div",
    { class: "kinds" },
    kinds.map(({ text, edits }) => press(text, edits)),
    draw(other_figures),
  );
  return [
    cards,
    figures.length > 0 &&
      h(
        "article",
        { class: "rule" },
        figures.map((it) => line([it])),
      ),
    unshown.length > 0 && h("p", { class: "faint" }, `Its text also has: ${unshown.join(", ")}.`),
    empty
      ? [h("p", {}, "Or build your own. What kind of rule is it?"), starts]
      : h("details", {}, h("summary", {}, "Add another rule"), starts),
  ];
}

/**
 * Words that open the browser's own menu, which lies unseen on top of them.
 * @type {(menu: Menu, apply: Apply, attributes: object) => HTMLElement}
 */
function menu({ label, text, role, items }, apply, attributes) {
  const chosen = items.findIndex((item) => role === "chosen" && item.text === text);
  const option = (/** @type {MenuItem} */ item) => {
    const value = items.indexOf(item);
    return h("option", { value, title: item.doc || null, selected: value === chosen }, item.text);
  };
  const options = [...new Set(items.map(({ group }) => group))].map((name) => {
    const own = items.filter(({ group }) => group === name).map(option);
    const isFirst = items[0].group === name;
    return isFirst && !name ? own : h("optgroup", { label: name ?? "others" }, own);
  });
  const onchange = () => apply(items[Number(select.value)].edits);
  const prompt = chosen < 0 && h("option", { selected: true, disabled: true, value: "" }, text);
  /** @type {HTMLSelectElement} */
  const select = h("select", { "aria-label": label, onchange, ...attributes }, prompt, ...options);
  return h("span", { class: `menu is-${role}` }, text, deliberate(select));
}

/** @type {(blank: Blank, apply: Apply, attributes: object) => HTMLElement} */
function blank({ label, doc, path, text, figure, offered }, apply, attributes) {
  const onchange = () => {
    const typed = box.value.trim();
    if (typed) apply([{ op: "set", path, value: figure ? figureOf(typed) : typed }]);
    else box.value = text;
  };
  const list = offered.length > 0 && `offered ${path}`.replaceAll(" ", "_");
  const size = Math.min(text.length + (list ? 5 : 1), 28);
  /** @type {HTMLInputElement} */
  const box = h("input", {
    "aria-label": label,
    title: doc,
    value: text,
    size,
    list,
    onchange,
    ...attributes,
  });
  const options = offered.map((value) => h("option", { value }));
  return h("span", {}, box, list && h("datalist", { id: list }, options));
}
