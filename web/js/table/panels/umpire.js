/** The umpire's form for changing a unit's state. */

import { h } from "../../dom.js";

/** @import {Formation, Morale} from "server" */
/** @import {Game} from "../game.js" */

const LADDER = ["steady", "shaken", "retreating", "routed", "eliminated"];

/**
 * @param {Game} game
 * @param {number} unit
 */
export function umpireForm(game, unit) {
  const { formations, cohesion: fresh } = game.state.view.field.units[unit];
  const now = game.state.frame.units[unit];
  /** @type {(name: "morale" | "formation", values: string[]) => HTMLSelectElement} */
  const menu = (name, values) =>
    h(
      "select",
      { name },
      values.map((value) => h("option", { selected: value === now[name] }, value)),
    );
  /** @type {(name: "casualties" | "cohesion", max: number | null) => HTMLInputElement} */
  const count = (name, max) =>
    h("input", { name, type: "number", required: true, min: 0, max, value: now[name] });

  const [morale, formation] = [menu("morale", LADDER), menu("formation", formations)];
  const [casualties, cohesion] = [count("casualties", null), count("cohesion", fresh)];
  const disordered = h("input", { name: "disordered", type: "checkbox", checked: now.disordered });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const values = {
      morale: /** @type {Morale} */ (morale.value),
      formation: /** @type {Formation} */ (formation.value),
      casualties: casualties.valueAsNumber,
      cohesion: cohesion.valueAsNumber,
      disordered: disordered.checked,
    };
    const changes = Object.entries(values).filter(
      ([key, value]) => value !== Reflect.get(now, key),
    );
    if (changes.length) game.edit({ unit, ...Object.fromEntries(changes) });
  };
  return h(
    "form",
    { class: "umpire", onsubmit },
    h("label", {}, "Morale", morale),
    h("label", {}, "Formation", formation),
    h("label", {}, "Casualties", casualties),
    h("label", {}, "Cohesion", cohesion),
    h("label", { class: "row" }, disordered, "Disordered"),
    h("button", { class: "primary" }, "Record the change"),
  );
}
