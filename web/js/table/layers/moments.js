/** The overlay of what has just happened: fire, charges, and the three rules. */

import { svg } from "../../dom.js";
import { offset } from "../../map/geometry.js";
import { isPresent, latest, since } from "../state.js";
import { length } from "../words.js";
import { around, arrow, pin, tag, tagger } from "./marks.js";

/** @import {LogEntry} from "server" */
/** @import {State} from "../state.js" */

/** @type {Partial<Record<LogEntry["kind"], string>>} */
const RULES = {
  support: "Support charge",
  shock: "Shock",
  panic: "Breaking point",
  test: "Breaking point",
  rule: "House rule",
};

/**
 * The entry to be shown on the map. While a player chooses, the past is out of his way.
 * @param {State} state
 */
export function moment(state) {
  const choosing = isPresent(state) && state.view.prompt?.kind !== "roll";
  return choosing ? undefined : latest(state)?.entry;
}

/**
 * Which of the three rules is in play, or that a house rule is, if any is.
 * @param {State} state
 */
export function ruleInPlay(state) {
  if (isPresent(state) && state.view.prompt?.kind === "support-charge") return RULES.support;
  const entry = moment(state);
  return entry && RULES[entry.kind];
}

/**
 * @param {State} state
 * @param {number} pixel The length of a pixel.
 */
export function momentMarks(state, pixel) {
  const entry = moment(state);
  if (!entry) return [];
  const label = tagger(state.frame, pixel);
  return [cascade(state, entry, label), ...event(state, entry, label)];
}

/**
 * @param {State} state
 * @param {LogEntry} entry
 * @param {ReturnType<typeof tagger>} label
 */
function event({ frame }, entry, label) {
  const { kind, units, passed } = entry;
  const [actor, other] = units.map((unit) => frame.units[unit]);
  if (!actor || kind === "panic") return [];
  const ring = around("asked", actor);
  const toward = (/** @type {string} */ name) => other && arrow(name, [actor.at, other.at]);
  switch (kind) {
    case "fire": {
      const puffs = [-0.3, 0, 0.3].map((share) => {
        const muzzle = offset(actor, actor.depth / 2 + 1.2, share * actor.width);
        return pin(muzzle, svg("circle", { class: "smoke", r: 9 }));
      });
      return [toward("fire"), ...puffs, other && around("target", other)];
    }
    case "charge":
    case "blows":
      return [ring, toward("charge")];
    case "support":
      return [
        ring,
        toward(passed ? "charge" : "charge maybe"),
        label(passed ? "good" : "", units[0], passed ? "✓ charges" : "✗ too slow"),
      ];
    case "shock": {
      const { mark, countered } = entry;
      if (mark === null) return [ring, label("", units[0], "✗ no shock")];
      const { at } = frame.units[mark];
      const sights = "M-24 0h14M10 0h14M0-24v14M0 10v14M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0";
      return [
        ring,
        arrow("charge", countered ? [at, actor.at] : [actor.at, at]),
        pin(at, svg("path", { class: "sights", d: sights })),
        label("bad", mark, countered ? "the mark counters" : "the mark"),
      ];
    }
    case "break":
      return [ring, label(passed ? "good" : "bad", units[0], passed ? "✓ holds" : "✗ fails")];
    default:
      return [ring];
  }
}

/**
 * The breaking point so far: the radius of each rout, and how each friend's last test went.
 * @param {State} state
 * @param {LogEntry} now
 * @param {ReturnType<typeof tagger>} label
 */
function cascade(state, now, label) {
  const { view } = state;
  const entries = since(state, ({ kind }) => kind === "phase" || kind === "turn");
  const panics = entries.filter((entry) => entry.kind === "panic");
  const waves = panics.flatMap((panic, index) => {
    const { source, radius } = panic;
    if (index < panics.length - 1) return [around("radius spent", source, radius)];
    const rim = offset({ at: source.at, facing: source.facing }, -source.depth / 2 - radius);
    return [
      around(panic === now ? "radius rippling" : "radius", source, radius),
      around("target", source, 0),
      tag("bad", rim, length(view.field, radius)),
    ];
  });
  const tests = entries.filter(({ kind }) => kind === "test");
  const results = [...new Map(tests.map(({ units, passed }) => [units[0], passed]))];
  const verdicts = results.map(([unit, passed]) =>
    label(passed ? "good" : "bad", unit, passed ? "✓ holds" : "✗ fails"),
  );
  return [...waves, ...verdicts];
}
