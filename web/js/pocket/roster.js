/** The units in a breaking point: entering them, changing them and ticking them. */

import { button, h } from "../dom.js";
import { complaint, inputs } from "./inputs.js";
import { addUnit, emptyForm, inForm, isInvolved, newName, remember, removeUnit } from "./sheet.js";
import { step } from "./work.js";

/** @import {Sheet} from "./sheet.js" */
/** @import {Input, PocketView} from "server" */
/** @import {Controls} from "./work.js" */

/**
 * @param {PocketView} ruling
 * @param {Sheet} sheet
 * @param {Controls} controls
 */
export function roster({ cascade, question, inputs: unitInputs }, sheet, controls) {
  const asked = question?.kind === "units" ? question : undefined;
  const rows = cascade.units.map((unit, id) => {
    if (asked && id === sheet.editing) return h("li", {}, form(unitInputs, sheet, controls));
    const words = [
      h("span", {}, unit.name, h("small", {}, `reactivity ${unit.reactivity}`)),
      h("span", { class: `rung ${unit.morale}` }, unit.morale),
    ];
    if (!asked?.among.includes(id)) return h("li", {}, h("div", { class: "unit" }, words));
    const ticked = sheet.picked.includes(id);
    const tick = () =>
      controls.tap((it) => {
        it.picked = it.picked.filter((other) => other !== id).concat(ticked ? [] : id);
      });
    const state = { role: "checkbox", "aria-checked": `${ticked}`, "data-key": `unit ${id}` };
    const edit = () => controls.tap((it) => Object.assign(it, { editing: id, wrong: {} }));
    return h(
      "li",
      {},
      button(words, tick, { class: "unit", ...state }),
      !isInvolved(sheet, id) &&
        button("✎", edit, { "aria-label": `Change or remove ${unit.name}` }),
    );
  });
  return [
    rows.length > 0 && h("ul", { class: "roster", "aria-label": "Units" }, rows),
    asked?.open && sheet.editing === null && form(unitInputs, sheet, controls),
  ];
}

/**
 * The form for a new unit, or for the one that is being changed, on which it acts at once.
 * @param {Input[]} unitInputs
 * @param {Sheet} sheet
 * @param {Controls} controls
 */
function form(unitInputs, sheet, controls) {
  const { editing } = sheet;
  const isNew = editing === null;
  const called = isNew ? newName(sheet) : inForm(sheet).name;
  /** @type {HTMLInputElement} */
  const name = h("input", {
    value: inForm(sheet).name,
    placeholder: isNew && newName({ ...sheet, name: "" }),
    maxlength: 60,
    autocomplete: "off",
    "aria-label": "The unit's name",
    "data-key": "name",
    oninput: () => controls.type((it) => Object.assign(inForm(it), { name: name.value })),
  });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const wasTyping = document.activeElement === name;
    await controls.tap((it) => {
      if (complaint(unitInputs, it)) return;
      if (isNew) {
        remember(it, `adding ${newName(it)}`);
        addUnit(it);
      }
      it.editing = null;
    });
    // The list has grown above the form, which is wanted again for the next unit.
    const next = isNew ? document.querySelector("#facts .entry input") : null;
    next?.scrollIntoView({ block: "nearest" });
    if (wasTyping && next instanceof HTMLElement) next.focus();
  };
  const factsToChange = (/** @type {Sheet} */ it) => {
    if (!isNew) remember(it, `the change to ${called}`);
    return inForm(it).facts;
  };
  const removal = step(`removing ${called}`, (it) => isNew || removeUnit(it, editing));
  const discard = isNew
    ? button("Clear", () => controls.tap(emptyForm), {
        "data-key": "clear",
      })
    : button("Remove", () => controls.tap(removal), { "data-key": "remove" });
  const submit = h("button", { "data-key": "submit" }, isNew ? "Add unit" : "Done");
  return h(
    "form",
    { class: "card stack", onsubmit, novalidate: true },
    inputs(unitInputs, sheet, controls, factsToChange),
    h("div", { class: "entry" }, name, submit, discard),
  );
}
