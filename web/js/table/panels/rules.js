/** The rules in force, as they differ from the standard ones. */

import { h } from "../../dom.js";
import { topic } from "./help.js";

/** @import {Field} from "server" */

/**
 * How many differences there are.
 * @param {Field} field
 */
export function departures({ departures: { house_rules, keys, new_types } }) {
  return house_rules.length + keys.length + new_types.length;
}

/** @param {Field} field */
export function rulesInForce(field) {
  if (!departures(field)) return h("p", {}, "This game is played by the standard rules.");
  const { house_rules, keys, new_types } = field.departures;
  const changes = keys.map(({ name, meaning, value, standard }) =>
    h(
      "div",
      {},
      h("p", {}, h("code", {}, name), " is ", h("b", {}, value), `, in place of ${standard}.`),
      h("p", { class: "faint" }, meaning),
    ),
  );
  /** @type {(title: string, items: HTMLElement[]) => HTMLElement[]} */
  const section = (title, items) => (items.length ? [h("h3", {}, title), ...items] : []);
  return h(
    "div",
    { class: "stack" },
    h("p", {}, "This game is played by the standard rules, with these changes."),
    section("House rules", house_rules.map(topic)),
    section("Changed figures", changes),
    section("New troop types", new_types.length ? [h("p", {}, new_types.join(", "))] : []),
  );
}
