/** @import {Departures, Formation, Paragraph} from "server" */
/** @import {Point} from "./map/geometry.js" */

/**
 * What never changes in a game.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} briefing
 * @property {Point} table Its width and depth.
 * @property {number} turns
 * @property {{name: string, cm: number}} measure What the players measure in: "cm" or "in".
 * @property {number | null} breaking_radius Null when that rule is off.
 * @property {Paragraph[]} guide The rules in short, with this game's figures.
 * @property {Departures} departures
 * @property {{kind: string, name: string | null, level: number, outline: Point[]}[]} terrain
 * @property {{name: string, at: Point}[]} objectives
 * @property {{name: string, edge: "north" | "east" | "south" | "west"}[]} sides
 * @property {{name: string, side: number, commander: number}[]} brigades
 * @property {{name: string, side: number, brigade: number | null, staff: number}[]} commanders
 * @property {Unit[]} units
 */

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {number} side
 * @property {number} brigade
 * @property {string} type
 * @property {string} arm
 * @property {number} men
 * @property {number} melee
 * @property {string} fire As in "3" or "3-2-1"; empty if it cannot fire.
 * @property {number} range
 * @property {number} save
 * @property {number} stamina
 * @property {number} reactivity
 * @property {number} discipline
 * @property {number} cohesion When fresh.
 * @property {string[]} traits
 * @property {string[]} tags What house rules know it by, with its brigade's and its side's.
 * @property {Formation[]} formations Those that it can take.
 */

export {};
