/** Showing which rules are in force. */

import { h } from "./dom.js";

/** @import {InForce} from "server" */

/**
 * A line that names the rules, and opens into what they change and whatever `more` there is.
 * @param {InForce} rules
 * @param {import("./dom.js").Child[]} more
 */
export function inForce({ names, differences }, ...more) {
  const items = differences.map((words) => h("li", {}, words));
  return h(
    "details",
    { class: "in-force", "data-key": "rules" },
    h("summary", {}, `Rules: ${names.join(" + ") || "standard"}`),
    h(
      "div",
      { class: "stack" },
      items.length > 0
        ? h("ul", { "aria-label": "Differences from the standard rules" }, items)
        : h("p", { class: "faint" }, "Nothing differs from the standard rules."),
      ...more,
    ),
  );
}
