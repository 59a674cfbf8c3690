// What passes between the start page and the server. A file goes by `upload` in ../api.js.
//
//   GET    /internal/home                           -> Home
//   POST   /internal/preview           NewGame      -> Preview
//   POST   /internal/games             NewGame      -> {id: string}
//   POST   /internal/file/preview      a file, with a NewGame that names no scenario -> Preview
//   POST   /internal/file/games        the same     -> {id: string}
//   DELETE /internal/games/ID                       -> {}
//   POST   /internal/games/ID/restore               -> {}

/** @import {InForce} from "server" */
/** @import {RuleSet} from "../rules.js" */

/** @typedef {import("../types.js").Problem & {file: string | null}} Problem */

/**
 * @typedef {object} Home
 * @property {Card[]} scenarios
 * @property {SavedGame[]} games The most recently played first.
 * @property {RuleSet[]} rule_sets
 * @property {string[]} generals The last is the default opponent.
 * @property {{scenario: string} | {game: string} | null} opening What the command line named.
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {string} briefing
 * @property {[string, string]} sides
 * @property {number} units
 * @property {number} turns
 * @property {string} [file] The file that the command line named.
 */

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} name
 * @property {[string, string]} sides
 * @property {[string, string]} players
 * @property {number} turn
 * @property {number} turns
 * @property {boolean} over
 * @property {string | null} result
 * @property {boolean} typed_dice
 * @property {boolean} umpire
 * @property {number} saved When, in seconds since 1970.
 */

/**
 * Give `scenario`, `text` or a file. A record is copied, and goes on from where it stops.
 * @typedef {object} NewGame
 * @property {string} [scenario] An id from Home.
 * @property {string} [text] The text of a scenario.
 * @property {string[]} [rules] Ids of rule sets to lay between a scenario's own rules and the club's.
 * @property {string[]} [players] For each side, "human" or a general.
 * @property {boolean} [typed_dice] The players roll real dice and type them.
 * @property {boolean} [umpire] The umpire's edits are allowed.
 */

/**
 * What a game would be.
 * @typedef {object} Preview
 * @property {string} name
 * @property {string} briefing
 * @property {[string, string]} sides
 * @property {InForce} rules
 * @property {{players: string[], typed_dice: boolean, umpire: boolean, over: boolean} | null} record
 * @property {Problem[]} warnings
 */

export {};
