/** Adding, copying and removing the parts of a scenario. */

import { offset } from "../map/geometry.js";
import { announce } from "./notice.js";
import { isSame, kindOf } from "./paths.js";

/** @import {Point} from "../map/geometry.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Edit} from "server" */
/** @import {Path} from "./paths.js" */

/**
 * @param {Desk} desk
 * @param {{owner: Path, type: string}} choice It is read in its turn, since the unit before this
 *   one may have raised the brigade.
 * @param {Point} at
 */
export function addUnit(desk, choice, at) {
  return desk.edit(() => {
    const { owner, type } = choice;
    const name = unused(
      `${desk.at(owner.slice(0, 2)).name} ${type.replaceAll("-", " ")}`,
      unitNames(desk),
    );
    const value = { name, type, at: desk.written(at) };
    return enlisting(desk, owner, (path) => ({ op: "add", path, value }));
  });
}

/**
 * Moves a unit to another brigade.
 * @param {Desk} desk
 * @param {Path} path
 * @param {Path} owner A brigade, or a side that is to have a new one.
 */
export function transfer(desk, path, owner) {
  return desk.edit(() => enlisting(desk, owner, (to) => ({ op: "move", path, to })));
}

/**
 * Puts a copy of the selected unit on its right.
 * @param {Desk} desk
 */
export function duplicate(desk) {
  return desk.edit(() => {
    const unit = desk.at(desk.selection);
    const block = desk.draft.sketch?.units.find(({ path }) => isSame(path, desk.selection));
    if (!block) return { edits: [] };
    const name = unused(block.name.replace(/ \d+$/, ""), unitNames(desk));
    const at = desk.written(offset(block, 0, block.width + 2));
    return adding(desk, desk.selection.slice(0, -1), { ...unit, name, at });
  });
}

/**
 * @param {Desk} desk
 * @param {Point} at
 */
export function addObjective(desk, at) {
  return desk.edit(() => {
    const name = unused("Objective", names(desk, ["objective"]));
    return adding(desk, ["objective"], { name, at: desk.written(at) });
  });
}

/**
 * @param {Desk} desk
 * @param {string} kind
 * @param {Point[]} corners
 */
export function addTerrain(desk, kind, corners) {
  const outline = corners.map((corner) => desk.written(corner));
  return desk.edit(() => adding(desk, ["terrain"], { kind, outline }));
}

/** @param {Desk} desk */
export const isRemovable = (desk) => !["scenario", "side"].includes(kindOf(desk.selection));

/**
 * Removes what is selected.
 * @param {Desk} desk
 */
export function remove(desk) {
  const { selection: path } = desk;
  if (!isRemovable(desk)) return undefined;
  const name = desk.at(path)?.name;
  const words = `Deleted the ${kindOf(path)}${name ? ` ${name}` : ""}.`;
  // If the key was pressed twice, it has gone by the time that the second press has its turn.
  const removal = desk.edit(() => ({
    edits: isSame(desk.selection, path) ? [{ op: "remove", path }] : [],
    select: [],
  }));
  return announce(desk, words, removal);
}

/**
 * Every brigade that a unit could join, and for each side a new one.
 * @param {Desk} desk
 * @returns {[Path, string][]}
 */
export function postings(desk) {
  return desk.items(["side"]).flatMap((side) => {
    const army = desk.at(side)?.name;
    /** @type {(brigade: Path) => [Path, string]} */
    const posting = (brigade) => [brigade, `${army}: ${desk.at(brigade)?.name}`];
    return [...desk.items([...side, "brigade"]).map(posting), [side, `${army}: a new brigade`]];
  });
}

/**
 * @param {Desk} desk
 * @param {Path} owner A brigade, or a side that is to have a new one.
 * @param {(units: Path) => Edit} join Puts the unit at the end of that brigade's list.
 */
function enlisting(desk, owner, join) {
  const brigades = [...owner, "brigade"];
  const name = unused(`${desk.at(owner).name} brigade`, names(desk, brigades));
  const { edits, select: brigade } =
    kindOf(owner) === "brigade" ? { edits: [], select: owner } : adding(desk, brigades, { name });
  const units = [...brigade, "unit"];
  return { edits: [...edits, join(units)], select: [...units, desk.items(units).length] };
}

/** @type {(desk: Desk, path: Path, value: object) => {edits: Edit[], select: Path}} */
function adding(desk, path, value) {
  return { edits: [{ op: "add", path, value }], select: [...path, desk.items(path).length] };
}

/** @type {(desk: Desk, list: Path) => string[]} */
const names = (desk, list) => desk.items(list).map((path) => desk.at(path)?.name);

/** @type {(desk: Desk) => string[]} */
const unitNames = (desk) => postings(desk).flatMap(([owner]) => names(desk, [...owner, "unit"]));

/** @type {(stem: string, taken: string[]) => string} */
function unused(stem, taken) {
  let number = taken.includes(stem) ? 2 : 1;
  while (taken.includes(`${stem} ${number}`)) number += 1;
  return `${stem} ${number}`;
}
