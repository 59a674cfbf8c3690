/** The table and what lies on it. */

import { svg } from "../dom.js";
import { bounds, edges, minus, SCALE, through } from "./geometry.js";
import { draw } from "./symbols.js";

/** @import {Point} from "./geometry.js" */
/** @import {Setting, Terrain} from "./scene.js" */

/**
 * The table, its terrain and its grid.
 * @param {Setting} setting
 * @param {number[]} levels Of the trenches.
 */
export function ground(setting, levels) {
  const { table, measure } = setting;
  const outline = `M0 0H${table[0] * SCALE}V${-table[1] * SCALE}H0z`;
  const pieces = setting.terrain.map((it, id) => ({ ...it, id, level: levels[id] ?? it.level }));
  return [
    svg("defs", {}, draw(setting, "textures", {})),
    svg("clipPath", { id: "map-table" }, svg("path", { d: outline })),
    draw(setting, "cloth", { outline }),
    svg("g", { class: "terrain", "clip-path": "url(#map-table)" }, terrain(setting, pieces)),
    svg("path", { class: "grid", d: grid(table, measure.cm === 1 ? 20 : 12 * measure.cm) }),
    svg("path", { class: "rim", d: outline }),
  ];
}

/**
 * @param {Setting} setting
 * @param {(Terrain & {id: number | string})[]} pieces
 */
export function terrain(setting, pieces) {
  const [width, depth] = setting.table;
  /** @type {(edge: [Point, Point]) => boolean} */
  const inland = (edge) => {
    const [low, high] = bounds(edge);
    return high[0] > 0 && high[1] > 0 && low[0] < width && low[1] < depth;
  };
  const facts = pieces.map(({ kind, level, id, outline }) => {
    const [low, high] = bounds(outline);
    const breadth = Math.min(...minus(high, low)) * SCALE;
    const foot = edges(outline).filter(inland).map(through).join("");
    return { kind, level, id, breadth, foot, outline: `${through(outline)}z` };
  });
  return draw(setting, "terrain", ...facts);
}

/**
 * @param {Point} table
 * @param {number} step
 */
function grid([width, depth], step) {
  let d = "";
  for (let x = step; x < width; x += step) d += `M${x * SCALE} 0V${-depth * SCALE}`;
  for (let y = step; y < depth; y += step) d += `M0 ${-y * SCALE}H${width * SCALE}`;
  return d;
}
