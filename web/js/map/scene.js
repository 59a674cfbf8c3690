/** What a map shows, and what is at a place in it. It knows nothing of the document. */

import { distance, gap, plus } from "./geometry.js";

/** @import {Footprint, Point} from "./geometry.js" */

/**
 * What does not change in a battle. A game's `Field` is one.
 * @typedef {object} Setting
 * @property {string} symbols What a map looks like.
 * @property {import("server").Ink[]} inks Those of each side.
 * @property {Point} table
 * @property {{name: string, cm: number}} measure
 * @property {Terrain[]} terrain
 * @property {{name: string, at: Point, worth?: number | null}[]} objectives
 * @property {{name: string, side: number, brigade: number | null}[]} commanders
 * @property {Troops[]} units
 */

/** @typedef {{kind: string, name?: string | null, level?: number | null, outline: Point[]}} Terrain */
/** @typedef {{name: string, side: number, arm: string, cohesion?: number}} Troops */

/**
 * Where everything stands. A game's `Frame` is one.
 * @typedef {object} Standing
 * @property {Stand[]} units
 * @property {(Point | null)[]} commanders
 * @property {(number | null)[]} [objectives] Who holds each.
 * @property {number[]} [trench_levels] For each piece of terrain.
 */

/**
 * @typedef {Footprint & {formation: string, morale?: string, casualties?: number,
 *   cohesion?: number, disordered?: boolean, awaited?: boolean, markers?: string[]}} Stand
 */

/** @typedef {{kind: "unit" | "commander", id: number}} Piece */

/** @type {(stand: Stand) => boolean} */
export const isShown = (stand) => stand.morale !== "eliminated";

/**
 * The unit or commander nearest to `point`, if one is within `slack` pixels of it.
 * @param {Standing} standing
 * @param {Point} point
 * @param {number} pixel The length of a pixel.
 * @param {number} slack
 * @returns {Piece | undefined}
 */
export function pieceAt(standing, point, pixel, slack) {
  /** @type {Piece | undefined} */
  let nearest;
  let least = slack * pixel;
  /** @type {(piece: Piece, away: number) => void} */
  const consider = (piece, away) => {
    if (away < least) [nearest, least] = [piece, away];
  };
  standing.units.forEach((stand, id) => {
    // The routed may lie beneath others, who are the likelier to be meant.
    const beneath = stand.morale === "routed" ? pixel : 0;
    if (isShown(stand)) consider({ kind: "unit", id }, gap(stand, point) + beneath);
  });
  standing.commanders.forEach((foot, id) => {
    const flag = foot && plus(foot, [4 * pixel, 9 * pixel]);
    if (flag) consider({ kind: "commander", id }, distance(flag, point) - 7 * pixel);
  });
  return nearest;
}
