/** The briefing, the controls, the rules in short, and the keys to the map and the timeline. */

import { h, svg } from "../../dom.js";
import { badge, block, flag, rectangle, star } from "../../map/symbols.js";
import { cover } from "../../map/terrain.js";
import { titled } from "../words.js";
import { MARKS } from "./timeline.js";

/** @import {Paragraph} from "server" */
/** @import {Field} from "../../types.js" */

const CONTROLS = [
  ["Move", "Drag a unit, or pick it and then a place. The round handle turns it."],
  ["Charge", "Pick your unit, then the enemy."],
  ["Several units", "Pick their commander's flag, or Shift-click each."],
  ["A slip", "Undo takes back what you did last, unless the game has rolled its own dice since."],
  ["Look around", "Drag the ground; scroll or pinch to zoom."],
  [
    "Keys",
    "Enter gives the order, Esc cancels, Ctrl+Z undoes, and comma and full stop step through the log.",
  ],
];

/** @param {Field} field */
export function help(field) {
  /** @type {(arm: string, look?: object) => SVGElement} */
  const troops = (arm, look) =>
    block({ side: 0, arm, cohesion: 100 }, { width: 5, depth: 2.2, formation: "line", ...look });
  /** @type {[SVGElement, string][]} */
  const signs = [
    [troops("infantry"), "Infantry"],
    [troops("cavalry"), "Cavalry"],
    [troops("artillery"), "Artillery"],
    [troops("infantry", { cohesion: 60 }), "Bar: cohesion left"],
    [troops("infantry", { awaited: true }), "Yet to arrive"],
    [troops("infantry", { morale: "routed" }), "In rout"],
    [badge("shaken", "S"), "Shaken"],
    [badge("retreating", "R"), "Retreating"],
    [badge("routed", "X"), "Routed"],
    [badge("disordered", "D"), "Disordered"],
    [badge("casualties", "2"), "Casualties"],
    [svg("g", { transform: "translate(-5 8)" }, flag(0, false)), "Commander"],
    [star(null), "Objective"],
    [rectangle("ready", 30, 14, 5), "May act"],
    [rectangle("reach", 30, 14, 5), "Reach of each step"],
    [rectangle("danger", 30, 14), "Support charge danger"],
  ];
  for (const kind of new Set(field.terrain.map(({ kind }) => kind))) {
    signs.push([cover(kind, "M-15-8h30v16h-30z"), titled(kind)]);
  }
  const key = signs.map(([sign, name]) =>
    h("li", {}, svg("svg", { viewBox: "-18 -12 36 24", "aria-hidden": "true" }, sign), name),
  );
  const marks = Object.entries(MARKS).map(([kind, { sign, name }]) =>
    h("li", {}, h("span", { class: `mark is-${kind}` }, sign), name),
  );
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "briefing" }, field.briefing),
    CONTROLS.map(([name, text]) => topic({ name, text })),
    h("h3", {}, "The map"),
    h("ul", { class: "key" }, key),
    h("h3", {}, "The timeline"),
    h(
      "p",
      {},
      "Its numbers are the turns. Press a mark to see that moment, and again for any next to it.",
    ),
    h("ul", { class: "key" }, marks),
    h("h3", {}, "The game in short"),
    field.guide.map(topic),
  );
}

/** @param {Paragraph} topic */
export function topic({ name, text }) {
  return h("p", {}, h("b", {}, `${name}. `), text);
}
