/** Draws the symbols of the app's assets/symbols.xml, which explains its own notation. */

import { set, svg } from "../dom.js";
import { offset, SCALE } from "./geometry.js";

/** @import {Setting, Stand, Troops} from "./scene.js" */

/** @typedef {Record<string, unknown>} Facts What a symbol is told about a thing. */
/**
 * An element of the file, in a form that is quicker to read.
 * @typedef {{tag: string, when: string, attributes: string[][], text: string, parts: Part[]}} Part
 */

/** The width of a badge, in pixels. */
export const BADGE = 13;

/** @type {Record<string, Part[]> | undefined} Every setting has the same, so they are read once. */
let symbols;

/**
 * The shapes of `symbol`. Each of its parts is drawn for all the `things` before the next is.
 * @type {(setting: Setting, symbol: string, ...things: Facts[]) => SVGElement[]}
 */
export function draw(setting, symbol, ...things) {
  const copies = things.map((facts) => ({ ...setting.inks[Number(facts.side ?? 0)], ...facts }));
  return ["inks", symbol].flatMap((name) => shapes(setting, find(setting, name), copies));
}

/**
 * A unit's block, in the units of the drawing.
 * @type {(setting: Setting, troops: Troops, stand: Omit<Stand, "at" | "facing">) => SVGElement[]}
 */
export function block(setting, { side, arm, cohesion: fresh }, stand) {
  const [width, depth] = [stand.width * SCALE, stand.depth * SCALE];
  const cohesion = fresh && stand.cohesion !== undefined ? stand.cohesion / fresh : undefined;
  return draw(setting, "block", { ...stand, side, arm, width, depth, cohesion });
}

/**
 * A unit's badges. They lie in a row behind it, where they are not taken for an enemy's, and the
 * origin is the middle of its rear.
 * @type {(setting: Setting, stand: Stand) => SVGElement[]}
 */
export function badges(setting, stand) {
  const { facing } = stand;
  const rightward = facing > 90 && facing < 270 ? -BADGE : BADGE;
  return draw(setting, "badges", stand).map((badge, place, { length }) => {
    const right = (place - (length - 1) / 2) * rightward;
    const [x, y] = offset({ at: [0, 0], facing }, -BADGE / 2, right);
    return set(badge, { transform: `translate(${x} ${-y})` });
  });
}

/** @type {(setting: Setting, stand: Stand) => boolean} */
export const hasBadges = (setting, stand) =>
  find(setting, "badges").some(({ tag, when }) => tag !== "let" && meet(stand, when));

/** @type {(setting: Setting, commander: number) => SVGElement[]} */
export function flag(setting, commander) {
  const { side, brigade } = setting.commanders[commander];
  return draw(setting, "flag", { side, rank: brigade === null ? "general" : "commander" });
}

/**
 * Wraps a drawing made in pixels, so that it keeps its size at any zoom.
 * @param {import("../dom.js").Child[]} drawing
 */
export function sign(...drawing) {
  return svg("g", { class: "sign" }, ...drawing);
}

/**
 * Whether all the `conditions` hold.
 * @type {(facts: Facts, conditions: string) => boolean}
 */
export function meet(facts, conditions) {
  return (conditions.match(/\S+/g) ?? []).every((condition) => {
    const [name, relation, value] = condition.replace("!", "").split(/([=>])/);
    let holds = (facts[name] ?? false) !== false;
    if (relation === "=") holds = value.split("|").includes(`${facts[name]}`);
    if (relation === ">") holds = evaluate(facts, name) > evaluate(facts, value);
    return holds !== condition.startsWith("!");
  });
}

/** @type {(setting: Setting, symbol: string) => Part[]} */
function find(setting, symbol) {
  if (!symbols) {
    const file = new DOMParser().parseFromString(setting.symbols, "text/xml").documentElement;
    symbols = Object.fromEntries(read(file).parts.map(({ tag, parts }) => [tag, parts]));
  }
  return symbols[symbol];
}

/** @type {(element: Element) => Part} */
const read = (element) => ({
  tag: element.tagName,
  when: element.getAttribute("when") ?? "",
  attributes: [...element.attributes].flatMap(({ name, value }) =>
    name === "when" ? [] : [[name, value]],
  ),
  text: element.firstChild?.nodeValue?.trim() ?? "",
  parts: [...element.children].map(read),
});

/** @type {(setting: Setting, parts: Part[], things: Facts[]) => SVGElement[]} */
function shapes(setting, parts, things) {
  const drawn = [];
  for (const { tag, when, attributes, text, parts: children } of parts) {
    for (const facts of things.filter((facts) => meet(facts, when))) {
      const values = Object.fromEntries(attributes.map(([name, it]) => [name, filled(facts, it)]));
      if (tag === "let") Object.assign(facts, values);
      else if (tag === "use") drawn.push(...draw(setting, values.symbol, { ...facts, ...values }));
      else {
        const content = text ? filled(facts, text) : shapes(setting, children, [facts]);
        drawn.push(svg(/** @type {keyof SVGElementTagNameMap} */ (tag), values, content));
      }
    }
  }
  return drawn;
}

/**
 * `text` with each pair of braces replaced by its value.
 * @type {(facts: Facts, text: string) => string}
 */
const filled = (facts, text) =>
  text.replace(
    /\{(.*?)\}/g,
    (_, it) => `${facts[it] ?? Math.round(evaluate(facts, it) * 10) / 10}`,
  );

/** @type {(facts: Facts, formula: string) => number} */
function evaluate(facts, formula) {
  const product = (/** @type {string} */ term) =>
    term.split("*").reduce((all, word) => all * Number(facts[word.trim()] ?? word), 1);
  const sums = formula.replace(/min\(|\)/g, "").replaceAll(" - ", "+-1*");
  const sum = (/** @type {string} */ terms) =>
    terms.split("+").reduce((all, term) => all + product(term), 0);
  return Math.min(...sums.split(",").map(sum));
}
