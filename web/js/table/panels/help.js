/** The briefing, the controls, the rules in short, and the keys to the map and the timeline. */

import { h, svg } from "../../dom.js";
import { draw, meet } from "../../map/symbols.js";
import { rectangle } from "../layers/marks.js";
import { titled } from "../words.js";
import { MARKS } from "./timeline.js";

/** @import {Paragraph, Replay} from "server" */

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

/** @param {Replay} battle */
export function help({ field, briefings }) {
  // Troops may come to any state, but the terrain is what it is.
  const samples = draw(field, "key", {}).filter(
    ({ dataset: { for: things = "" } }) =>
      !things.startsWith("kind=") || field.terrain.some((piece) => meet(piece, things)),
  );
  /** @type {[SVGElement, string?][]} */
  const signs = [
    ...samples.map((sign) => /** @type {[SVGElement]} */ ([sign])),
    [rectangle("ready", 30, 14, 5), "May act"],
    [rectangle("reach", 30, 14, 5), "Reach of each step"],
    [rectangle("danger", 30, 14), "Support charge danger"],
  ];
  const key = signs.map(([sign, name = titled(sign.dataset.means ?? "")]) =>
    h("li", {}, svg("svg", { viewBox: "-18 -12 36 24", "aria-hidden": "true" }, sign), name),
  );
  const marks = Object.entries(MARKS).map(([kind, { sign, name }]) =>
    h("li", {}, h("span", { class: `mark is-${kind}` }, sign), name),
  );
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "briefing" }, field.briefing),
    briefings.map(
      (text, side) =>
        text &&
        h(
          "details",
          { class: `side-${side}` },
          h("summary", {}, `Briefing for ${field.sides[side]} alone`),
          h("p", { class: "briefing" }, text),
        ),
    ),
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
