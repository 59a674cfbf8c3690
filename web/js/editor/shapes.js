/** The geometry of selecting, moving and turning. It knows nothing of the document. */

import { handlePlace, pointBeside } from "../map/beside.js";
import {
  bounds,
  contains,
  corners,
  distance,
  edges,
  midway,
  minus,
  offset,
  plus,
  seenFrom,
  turn,
} from "../map/geometry.js";
import { isSame, isWithin, kindOf } from "./paths.js";

/** @import {Beside} from "../map/beside.js" */
/** @import {Point} from "../map/geometry.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Edit, Sketch} from "server" */
/** @import {Path} from "./paths.js" */
/** @typedef {{path: Path, at?: Point, facing?: number, outline?: Point[]}} Thing */

/** The pixels that the turn handle needs between itself and an objective. */
const CLEARANCE = 24;
/** Lengths and angles that differ by less than this are the same. */
const EPSILON = 1e-6;

/** @type {(sketch: Sketch) => Thing[]} */
const things = ({ units, commanders, objectives, terrain }) => [
  ...units,
  ...commanders,
  ...objectives,
  ...terrain,
];

/**
 * All that moves with `owner`.
 * @type {(sketch: Sketch, owner: Path) => Thing[]}
 */
export const members = (sketch, owner) =>
  owner.length ? things(sketch).filter(({ path }) => isWithin(path, owner)) : [];

/**
 * The smallest piece of terrain at a place, so that a wood on a hill can be picked.
 * @param {Sketch} sketch
 * @param {Point} at
 */
export function terrainAt({ terrain }, at) {
  const span = (/** @type {{outline: Point[]}} */ piece) => distance(...bounds(piece.outline));
  const beneath = terrain.filter(({ outline }) => contains(outline, at));
  return beneath.sort((one, other) => span(one) - span(other))[0];
}

/**
 * What a unit or a brigade turns about, and its handle, which keeps clear of the other pieces.
 * @param {Sketch} sketch
 * @param {Path} owner
 * @param {number} pixel
 * @param {Beside} [held] Where the handle stays while it is held.
 */
export function pivot(sketch, owner, pixel, held) {
  const units = sketch.units.filter(({ path }) => isWithin(path, owner));
  const [first] = units;
  if (!first || !["unit", "brigade"].includes(kindOf(owner))) return undefined;
  const [at, { facing }] = [midway(...bounds(units.map(({ at }) => at))), first];
  const rim = units.flatMap(corners).map((corner) => seenFrom({ at, facing }, corner));
  const [width, depth] = [0, 1].map((axis) => 2 * Math.max(...rim.map((it) => Math.abs(it[axis]))));
  const footprint = { at, facing, width, depth };
  const standing = { units: sketch.units, commanders: sketch.commanders.map(({ at }) => at) };
  const isOpen = (/** @type {Point} */ at) =>
    at.every((length, axis) => length >= 0 && length <= (sketch.table?.[axis] ?? 0)) &&
    sketch.objectives.every((objective) => distance(objective.at, at) > CLEARANCE * pixel);
  const place =
    held ?? handlePlace(standing, sketch.units.indexOf(first), footprint, pixel, isOpen);
  return { at, facing, place, handle: pointBeside(footprint, place, pixel) };
}

/**
 * The corners of the selected terrain, and the middles of its sides, which become corners if moved.
 * @param {Sketch} sketch
 * @param {Path} selection
 */
export function grips(sketch, selection) {
  const outline = sketch.terrain.find(({ path }) => isSame(path, selection))?.outline ?? [];
  return [
    ...outline.map((at, index) => ({ at, index, isCorner: true, outline })),
    ...edges(outline).map((edge, index) => ({
      at: midway(...edge),
      index,
      isCorner: false,
      outline,
    })),
  ];
}

/** @type {(thing: Thing, by: Point) => Thing} */
export function shifted({ path, at, outline }, by) {
  return outline
    ? { path, outline: outline.map((it) => plus(it, by)) }
    : { path, at: at && plus(at, by) };
}

/** @type {(thing: Thing, about: Point, degrees: number) => Thing} */
export function turned({ path, at, facing }, about, degrees) {
  const [east, north] = minus(at ?? about, about);
  return {
    path,
    ...((east || north) && { at: offset({ at: about, facing: degrees }, north, east) }),
    ...(facing !== undefined && { facing: (Math.round(facing + degrees) + 720) % 360 }),
  };
}

/**
 * The sketch with `changes` made, to show while they are dragged.
 * @type {(sketch: Sketch, changes: Thing[]) => Sketch}
 */
export function previewed(sketch, changes) {
  const byPath = new Map(changes.map((change) => [`${change.path}`, change]));
  /** @type {<Kind extends Thing>(list: Kind[]) => Kind[]} */
  const changed = (list) => list.map((thing) => ({ ...thing, ...byPath.get(`${thing.path}`) }));
  const { table, units, commanders, objectives, terrain } = sketch;
  return {
    table,
    units: changed(units),
    commanders: changed(commanders),
    objectives: changed(objectives),
    terrain: changed(terrain),
  };
}

/**
 * The edits that make `changes`. A figure that has not changed is left as the file has it.
 * @type {(desk: Desk, changes: Thing[]) => Edit[]}
 */
export function edits(desk, changes) {
  const { sketch } = desk.draft;
  const before = new Map((sketch ? things(sketch) : []).map((it) => [`${it.path}`, it]));
  /** @type {(path: Path, old: Point | undefined, now: Point) => Edit[]} */
  const placing = (path, old, now) => {
    const isStill = now.map((length, axis) => Math.abs(length - (old?.[axis] ?? NaN)) < EPSILON);
    const value = desk
      .written(now)
      .map((figure, axis) => (isStill[axis] ? (desk.at([...path, axis]) ?? figure) : figure));
    return isStill.every(Boolean) ? [] : [{ op: "set", path, value }];
  };
  return changes.flatMap(({ path, at, facing, outline = [] }) => {
    const old = before.get(`${path}`);
    // A commander who has no place of his own stays amid his units.
    const follows = changes.length > 1 && desk.at([...path, "at"]) === undefined;
    const isTurned = facing !== undefined && Math.abs(turn(old?.facing ?? 0, facing)) > EPSILON;
    /** @type {Edit[]} */
    const turning = isTurned ? [{ op: "set", path: [...path, "facing"], value: facing }] : [];
    return [
      ...(at && !follows ? placing([...path, "at"], old?.at, at) : []),
      ...turning,
      ...outline.flatMap((it, index) =>
        placing([...path, "outline", index], old?.outline?.[index], it),
      ),
    ];
  });
}
