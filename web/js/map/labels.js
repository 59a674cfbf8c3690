/** Names, each put where it covers nothing else. One that has no room waits for a closer zoom. */

import { svg } from "../dom.js";
import { bounds, contains, corners, midway, offset, SCALE } from "./geometry.js";
import { isShown } from "./scene.js";
import { BADGE, hasBadges } from "./symbols.js";

/** @import {Point} from "./geometry.js" */
/** @import {Setting, Standing} from "./scene.js" */

/** @typedef {{x: number, y: number, w: number, h: number}} Box Its middle and size, in pixels. */
/** @typedef {{name: string, style: string, size: number, box: Box, above: boolean}} Named */

/** Pixels to the centimetre under which only objectives are named. */
const LEGIBLE = 3;

/**
 * @param {Setting} setting
 * @param {Standing} standing
 * @param {number} zoom Pixels to the centimetre.
 */
export function labels(setting, standing, zoom) {
  /** @type {(points: Point[], pad: number) => Box} */
  const around = (points, pad) => {
    const [low, high] = bounds(points);
    const [x, y] = midway(low, high);
    const [w, h] = [(high[0] - low[0]) * zoom + pad, (high[1] - low[1]) * zoom + pad];
    return { x: x * zoom, y: -y * zoom, w, h };
  };
  const size = zoom > 8 ? 12.5 : zoom > 5.5 ? 11 : 10;

  const units = setting.units.flatMap(({ name, side }, id) => {
    const stand = standing.units[id];
    if (!stand || !isShown(stand)) return [];
    const rear = offset(stand, -stand.depth / 2 - (hasBadges(setting, stand) ? BADGE / zoom : 0.6));
    const box = around([...corners(stand), rear], 0);
    return [{ name, style: `side-${side}`, size, box, above: rear[1] > stand.at[1] }];
  });
  const commanders = setting.commanders.flatMap(({ name, side }, id) => {
    const at = standing.commanders[id];
    if (!at) return [];
    const box = { x: at[0] * zoom + 3, y: -at[1] * zoom - 8, w: 16, h: 21 };
    return [{ name, style: `leader side-${side}`, size, box, above: false }];
  });
  const objectives = setting.objectives.map(({ name: bare, at, worth }) => {
    const name = worth ? `${bare} (worth ${worth})` : bare;
    return { name, style: "prize", size: size + 2, box: around([at], 18), above: true };
  });

  const taken = [...units, ...commanders, ...objectives].map(({ box }) => box);
  /** @type {SVGElement[]} */
  const written = [];
  /** @type {(lines: string[], style: string, size: number, spots: Box[]) => boolean} */
  const write = (lines, style, size, spots) => {
    const spot = spots.find((spot) => !taken.some((box) => overlap(box, spot)));
    if (!spot) return false;
    taken.push(spot);
    const scale = SCALE / zoom;
    lines.forEach((line, row) => {
      const [x, y] = [spot.x * scale, (spot.y - spot.h / 2 + (row + 0.85) * size) * scale];
      written.push(svg("text", { class: style, x, y, "font-size": size * scale }, line));
    });
    return true;
  };

  /** @type {Named[]} */
  const named = zoom < LEGIBLE ? objectives : [...objectives, ...units, ...commanders];
  for (const { name, style, size, box, above } of named) {
    const layouts = name.length * size * 0.5 > box.w + 8 ? [halves(name), [name]] : [[name]];
    layouts.some((lines) => write(lines, style, size, beside(box, extent(lines, size), above)));
  }
  for (const { name, outline } of zoom < LEGIBLE ? [] : setting.terrain) {
    if (!name || setting.objectives.some((objective) => objective.name === name)) continue;
    const [w, h] = extent([name], size + 1);
    const spots = [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9].map((share) => {
      return { ...around([middle(outline, share)], 0), w, h };
    });
    write([name], "place", size + 1, spots);
  }
  return written;
}

/**
 * A point well inside a polygon, `share` of the way along it.
 * @param {Point[]} outline
 * @param {number} share
 * @returns {Point}
 */
export function middle(outline, share) {
  const [[west, south], [east, north]] = bounds(outline);
  const wide = east - west >= north - south;
  const cut = Array.from({ length: 41 }, (_, step) => {
    const [x, y] = wide ? [share, step / 40] : [step / 40, share];
    return /** @type {Point} */ ([west + (east - west) * x, south + (north - south) * y]);
  }).filter((point) => contains(outline, point));
  return cut[cut.length >> 1] ?? outline[0] ?? [0, 0];
}

/**
 * Places around `box` for a name of this size, the best first.
 * @param {Box} box
 * @param {Point} size
 * @param {boolean} above
 */
function beside(box, [w, h], above) {
  const [across, down] = [(box.w + w) / 2 + 2, ((box.h + h) / 2 + 1) * (above ? -1 : 1)];
  /** @type {Point[]} */
  const ways = [
    [0, down],
    [0, -down - Math.sign(down) * 2],
    [across, 0],
    [-across, 0],
  ];
  return ways.map(([x, y]) => ({ x: box.x + x, y: box.y + y, w, h }));
}

/** @type {(lines: string[], size: number) => Point} */
const extent = (lines, size) => [
  Math.max(...lines.map((line) => line.length)) * size * 0.53,
  lines.length * size,
];

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) =>
  Math.abs(one.x - other.x) * 2 < one.w + other.w &&
  Math.abs(one.y - other.y) * 2 < one.h + other.h;

/**
 * `name` broken at the space nearest to its middle.
 * @param {string} name
 */
function halves(name) {
  const fromMiddle = (/** @type {number} */ index) => Math.abs(index - name.length / 2);
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  const [cut] = spaces.sort((one, other) => fromMiddle(one) - fromMiddle(other));
  return cut === undefined ? [name] : [name.slice(0, cut), name.slice(cut + 1)];
}
