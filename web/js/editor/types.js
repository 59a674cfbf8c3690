// What passes between the set-up editor and the server, which keeps only its comparisons.
//
//   GET  /internal/editor/start/ID                                     -> {text: string}
//   POST /internal/editor             {text, edits: Edit[]}            -> Draft
//   POST /internal/compare            {text, change, battles, general} -> {id: string}
//   GET  /internal/compare/ID                                          -> Progress
//   POST /internal/compare/ID/cancel                                   -> Progress
//   GET  /internal/compare/ID/report                                   -> a page

/** @import {Point} from "../map/geometry.js" */
/** @import {InForce} from "../rules.js" */

/** @typedef {(string | number)[]} Path The keys and indices that lead to a part of the file. */
/**
 * @typedef {{op: "set", path: Path, value: unknown}
 *   | {op: "add", path: Path, value: unknown, after?: number}
 *   | {op: "remove", path: Path}
 *   | {op: "move", path: Path, to: Path}} Edit
 */

/**
 * A scenario's text, and what the loader makes of it. The last four are missing if it is not TOML.
 * @typedef {object} Draft
 * @property {string} text
 * @property {Problem[]} problems
 * @property {string} [digest] Tells it from other texts; missing if the server has not read it.
 * @property {any} [document] Its values, with each word and name as the loader reads it.
 * @property {Sketch} [sketch]
 * @property {Vocabulary} [vocabulary]
 * @property {InForce} [rules]
 */

/**
 * @typedef {object} Problem
 * @property {string} message
 * @property {string | null} help
 * @property {string | null} file The rules file that it is in, if it is not in the scenario.
 * @property {number | null} line
 * @property {boolean} error
 * @property {Path} path The part that it is in, if that is known.
 */

/**
 * What can be drawn, in centimetres.
 * @typedef {object} Sketch
 * @property {Point | null} table
 * @property {{path: Path, name: string, kind: string, level: number, outline: Point[]}[]} terrain
 * @property {Marker[]} objectives
 * @property {(Marker & {side: number, brigade: number | null})[]} commanders
 * @property {Block[]} units
 */

/** @typedef {{path: Path, name: string, at: Point}} Marker */
/**
 * @typedef {Marker & {side: number, arm: string, facing: number, width: number, depth: number,
 *   formation: string, morale: string, awaited: boolean}} Block
 */

/**
 * What may be written, under the scenario's rules.
 * @typedef {object} Vocabulary
 * @property {{name: string, cm: number}} measure That of the file's bare lengths.
 * @property {Record<string, {arm: string, figures: Record<string, string>, traits: string[]}>} types
 * @property {Record<string, string[]>} formations Those of each arm, the usual one first.
 * @property {Record<string, string[]>} words Those that each key may take.
 * @property {{setting: string, doc: string}[]} settings Each rule as `key=value`.
 */

/**
 * @typedef {object} Progress
 * @property {number} done
 * @property {number} planned
 * @property {boolean} over
 * @property {boolean} cancelled It stops once the battles under way are over.
 * @property {string} digest That of the scenario on which it is fought.
 * @property {Finding | null} finding
 */

/**
 * @typedef {object} Finding
 * @property {string} title
 * @property {string} heading
 * @property {string[]} differences What the change was understood to mean.
 * @property {string} verdict
 * @property {string[]} warnings
 */

export {};
