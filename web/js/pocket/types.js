// What passes between the pocket umpire and the server, which keeps nothing of it.
//
//   POST /internal/umpire  {topic, rules: string[]} & Case  -> Ruling

/** @typedef {"support" | "shock" | "breaking-point"} Topic */
/** @typedef {Record<string, number>} Facts The value of each input by its key; a switch is 0 or 1. */
/** @typedef {number | number[]} Answer A total of dice, the place of an option, or some units. */
/** @typedef {{name: string, facts: Facts}} Entered */

/**
 * All that the players have said.
 * @typedef {object} Case
 * @property {Facts} facts
 * @property {Entered[]} units
 * @property {Answer[]} answers
 */

/**
 * @typedef {object} Ruling
 * @property {string} reminder When the rule applies.
 * @property {Input[]} inputs The facts of the roll in hand, or of the unit being entered.
 * @property {{headline: string, detail: string, passed: boolean | null}[]} told
 * @property {Question | null} question Null once it is settled.
 * @property {Cascade} cascade
 * @property {string[]} spent The facts to switch off before the next check: rules for once a battle.
 * @property {import("server").InForce} rules
 * @property {import("server").RuleSet[]} rule_sets Those that can be ticked.
 */

/**
 * @typedef {{key: string, label: string, value: number, rare: boolean} & (
 *   {kind: "switch", note: string | null} |
 *   {kind: "choice", options: string[]} |
 *   {kind: "number", usual: number[], least: number, most: number})} Input
 */

/**
 * @typedef {{title: string} & (
 *   {kind: "roll", terms: string, need: string | null, totals: [number, boolean | null][], open: boolean} |
 *   {kind: "choice", note: string, options: string[]} |
 *   {kind: "units", note: string, among: number[], open: boolean})} Question
 *   While a roll is `open` its inputs may be changed. While a list of units is, more may be entered.
 */

/**
 * @typedef {object} Cascade
 * @property {(Entered & {reactivity: number, morale: string, broken: boolean})[]} units
 * @property {number[]} testing Those yet to test for the present rout.
 * @property {number[]} sources The routs yet to be tested for.
 */

export {};
