/** Finding room beside a unit, so that what is drawn for it does not cover another piece. */

import { offset } from "./geometry.js";
import { pieceAt } from "./scene.js";

/** @import {Footprint, Point} from "./geometry.js" */
/** @import {Standing} from "./scene.js" */

/**
 * A place out from the middle of one side of a footprint.
 * @typedef {object} Beside
 * @property {number} side In degrees from the front: 0, 90, 180 or 270.
 * @property {number} away In pixels.
 */

/** The places for a turning handle, the best first. */
const HANDLES = [32, 60, 88].flatMap((away) => [0, 180, 90, 270].map((side) => ({ side, away })));

/**
 * @param {Footprint} footprint
 * @param {Beside} beside
 * @param {number} pixel The length of a pixel.
 */
export function pointBeside({ at, facing, width, depth }, { side, away }, pixel) {
  return offset({ at, facing: facing + side }, (side % 180 ? width : depth) / 2 + away * pixel);
}

/**
 * Where to put the handle that turns `unit`, which is shown at `footprint`.
 * @param {Standing} standing
 * @param {number} unit
 * @param {Footprint} footprint
 * @param {number} pixel
 * @param {(at: Point) => boolean} isOpen Whether it may stand at a place where no piece does.
 * @returns {Beside}
 */
export function handlePlace(standing, unit, footprint, pixel, isOpen = () => true) {
  const isFree = (/** @type {Beside} */ place) => {
    const at = pointBeside(footprint, place, pixel);
    return isOpen(at) && !isTaken(standing, unit, at, pixel, 18);
  };
  return HANDLES.find(isFree) ?? HANDLES[0];
}

/**
 * Whether a piece other than `unit` is the nearest to `point`, and within `slack` pixels of it.
 * @param {Standing} standing
 * @param {number} unit
 * @param {Point} point
 * @param {number} pixel
 * @param {number} slack
 */
export function isTaken(standing, unit, point, pixel, slack) {
  const piece = pieceAt(standing, point, pixel, slack);
  return piece !== undefined && (piece.kind !== "unit" || piece.id !== unit);
}
