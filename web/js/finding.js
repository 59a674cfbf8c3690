/** What a study has found so far. */

import { h, svg } from "./dom.js";

/** @import {Progress, Shift} from "server" */

/** The ends that the chart's axis may have, in percentage points. */
const REACHES = [10, 25, 50, 100];
/** A verdict that is looked at again and again after fewer battles is too often a fluke. */
const FEWEST = 200;
const COUNT = new Intl.NumberFormat("en");

/**
 * How far a study has got.
 * @param {Progress | undefined} progress
 */
export function meter(progress) {
  const { done, planned } = progress ?? {};
  const words = planned
    ? `${COUNT.format(done ?? 0)} of ${COUNT.format(planned)} battles`
    : "Starting…";
  return h("label", { class: "meter" }, h("progress", { value: done, max: planned }), words);
}

/**
 * Its verdict, with the reasons to doubt it.
 * @param {Progress} progress
 */
export function findings({ finding, work, stopped, done }) {
  if (!finding) return stopped && h("p", {}, "Cancelled before there was anything to show.");
  const { title, heading, verdict, warnings, shifts } = finding;
  return h(
    "div",
    { class: "finding stack" },
    stopped && h("p", {}, "Cancelled. This is what the battles so far show."),
    h(
      "h3",
      {},
      work && h("span", { class: "faint" }, "So far: "),
      work && done < FEWEST ? "too early to say." : verdict,
    ),
    shifts.length > 0 && chart(shifts),
    !work && [
      ...warnings.map((warning) => h("p", { class: "problem warning" }, warning)),
      h("p", { class: "faint" }, `${title}. ${heading}.`),
    ],
  );
}

/**
 * A bar for each result, as long as its 95% interval.
 * @param {Shift[]} shifts
 */
function chart(shifts) {
  const furthest = Math.max(...shifts.flatMap(({ span }) => span.map(Math.abs)));
  const reach = REACHES.find((points) => 100 * furthest <= points) ?? 100;
  const x = (/** @type {number} */ change) => `${50 + (5000 * change) / reach}%`;
  const rows = shifts.map(({ label, text, colour, span: [low, value, high] }) => [
    h("span", {}, h("b", {}, label), " ", h("small", {}, text)),
    svg(
      "svg",
      { "aria-hidden": "true" },
      svg("line", { class: "zero", x1: "50%", x2: "50%", y2: "100%" }),
      svg("line", { class: "span", x1: x(low), x2: x(high), y1: "50%", y2: "50%", stroke: colour }),
      svg("circle", { cx: x(value), cy: "50%", r: 5, fill: colour }),
    ),
  ]);
  const ticks = [`−${reach} points`, "no change", `+${reach} points`].map((it) =>
    h("small", {}, it),
  );
  const caption =
    "A point is one battle in a hundred. The true change very likely lies along its bar, which shrinks with more battles.";
  return h(
    "figure",
    { class: "shifts" },
    rows,
    h("div", { class: "axis" }, ticks),
    h("figcaption", { class: "faint" }, caption),
  );
}
