// Every request and response between the page and the server.
//
// Lengths are centimetres; x runs east and y north from the south-west corner. Units, commanders,
// brigades and sides are indices into the Field's lists. Chances run from 0 to 1. All text is
// ready to show, as text. A request's body is JSON, sent as `application/json`.
//
//   GET  /internal/games/ID?from=N               -> View
//   POST /internal/games/ID/reply   ReplyRequest -> View
//   POST /internal/games/ID/plan    PlanRequest  -> Plan
//   GET  /internal/games/ID/unit/U               -> Survey
//   GET  /internal/games/ID/record               -> the record as a download, once the game is over
//
// A request that fails changes nothing, and is answered with a Failure: 409 when its `version` is
// stale (fetch the View again from 0), and 422 when the rules refuse it.

/** @typedef {{error: string, problems?: Problem[]}} Failure */
/** @typedef {{message: string, help: string | null, line: number | null}} Problem A fault in a file. */

/** @typedef {[number, number]} Point */
/** @typedef {{at: Point, facing: number}} Pose `facing` is in compass degrees. */
/** @typedef {Pose & {width: number, depth: number}} Footprint */
/** @typedef {"steady" | "shaken" | "retreating" | "routed" | "eliminated"} Morale */
/** @typedef {"line" | "column" | "square" | "march" | "skirmish" | "deployed" | "limbered"} Formation */
/** @typedef {"infantry" | "cavalry" | "artillery" | "tank"} Arm */
/** @typedef {"recovery" | "initiative" | "orders" | "commanders" | "fire" | "melee" | "breaking-point"} Phase */

// A game

/**
 * @typedef {object} View
 * @property {number} version Goes with the next reply or plan.
 * @property {[string, string]} players
 * @property {boolean} typed_dice
 * @property {boolean} umpire
 * @property {Field} field
 * @property {Frame} first The Frame before the log's first entry.
 * @property {Frame} frame How things stand now: `first` with every entry's `change`.
 * @property {Prompt | null} prompt Null once the game is over.
 * @property {number} from Where `log` begins: cut your own log to this length, then add to it.
 *   It is less than was asked for after an undo.
 * @property {Entry[]} log
 * @property {string | null} notice What the players must know of how the saved game was opened.
 * @property {boolean} can_undo
 * @property {boolean} can_edit Whether the umpire may edit at this prompt.
 * @property {string | null} outcome
 * @property {number | null} winner
 */

/**
 * What `replay --html` holds in `<script type="application/json" id="replay">`. That file is
 * table.html with its styles, icons and modules inlined.
 * @typedef {Pick<View, "players" | "field" | "first" | "frame" | "log" | "outcome" | "winner">} Replay
 */

/**
 * What never changes in a game.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} briefing
 * @property {Point} table Its width and depth.
 * @property {number} turns
 * @property {{name: string, cm: number}} measure What the players measure in: "cm" or "in".
 * @property {number | null} breaking_radius Null when that rule is off.
 * @property {Topic[]} guide The rules in short, with this game's figures.
 * @property {Departures} departures
 * @property {{kind: string, name: string | null, level: number, outline: Point[]}[]} terrain
 * @property {{name: string, at: Point}[]} objectives
 * @property {{name: string, edge: "north" | "east" | "south" | "west"}[]} sides
 * @property {{name: string, side: number, commander: number}[]} brigades
 * @property {{name: string, side: number, brigade: number | null, staff: number}[]} commanders
 * @property {Unit[]} units
 */

/** @typedef {{name: string, text: string}} Topic */

/**
 * How the rules in force differ from the standard ones.
 * @typedef {object} Departures
 * @property {Topic[]} house_rules
 * @property {{name: string, meaning: string, value: string, standard: string}[]} keys
 * @property {string[]} new_types
 */

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {number} side
 * @property {number} brigade
 * @property {string} type
 * @property {Arm} arm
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

/**
 * How things stand.
 * @typedef {object} Frame
 * @property {number} turn
 * @property {number} side
 * @property {Phase} phase
 * @property {UnitState[]} units
 * @property {(Point | null)[]} commanders
 * @property {boolean[]} broken For each brigade.
 * @property {number[]} trench_levels For each piece of terrain.
 * @property {(number | null)[]} objectives Who holds each.
 */

/**
 * @typedef {Footprint & {formation: Formation, morale: Morale, casualties: number, cohesion: number,
 *   disordered: boolean, in_melee: boolean, awaited: boolean}} UnitState
 */

/**
 * A patch to a Frame. Each key that is there replaces the Frame's, but `units` and `commanders`
 * replace only those that they have, by index.
 * @typedef {Partial<Omit<Frame, "units" | "commanders">> & {units?: Record<string, UnitState>,
 *   commanders?: Record<string, Point | null>}} Change
 */

/**
 * A line of the log. Rolls come before the event that they decide.
 * @typedef {object} Entry
 * @property {"turn" | "phase" | "roll" | "order" | "move" | "support" | "charge" | "response" | "fire" | "shock"
 *   | "blows" | "result" | "break" | "morale" | "panic" | "test" | "edit" | "note" | "end"} kind
 * @property {string} text Empty when there is only a `change` to show.
 * @property {number[]} units Those concerned: the one that acts first, then its target or enemy.
 * @property {Change} [change]
 * @property {Roll} [roll] For "roll".
 * @property {number} [mover] For "support".
 * @property {boolean} [passed] For "order", "support", "shock", "break" and "test".
 * @property {number} [mark] For a "shock" that was passed.
 * @property {boolean} [countered] For "shock".
 * @property {Footprint} [source] For "panic": where the unit broke.
 * @property {number} [radius] For "panic": how far from the edge of `source` its friends test.
 */

/**
 * What a roll needs, and why.
 * @typedef {object} Terms
 * @property {string} text As in "2d6 needs 7 or less (staff 8, enemy within 18 cm −1)".
 * @property {string} purpose As in "command check".
 * @property {number} dice
 * @property {number} sides
 * @property {string | null} need As in "7 or less".
 * @property {[string, string][]} working As in [["staff", "8"], ["enemy within 18 cm", "−1"]].
 */

/** @typedef {Terms & {faces: number[], result: string}} Roll */

/**
 * A command check. `pass`, `fail` and `blunder` sum to 1.
 * @typedef {Terms & {commander: number, pass: number, fail: number, blunder: number, steps?: number[]}} Check
 *   For an order, `steps[k]` is the chance of exactly k steps, from 0 to 3, for the unit that has
 *   most need of a good roll.
 */

/**
 * The odds of a charge, from the charger's side. `win`, `draw` and `lose` sum to `contact`.
 * @typedef {object} ChargeOdds
 * @property {number} unit
 * @property {number} target
 * @property {string} response What the target is taken to do: by default, the best for it.
 * @property {number | null} margin How far out any chance may be, 19 times in 20; null if they are exact.
 * @property {number} contact
 * @property {number} shock
 * @property {number} countered
 * @property {number} win
 * @property {number} draw
 * @property {number} lose
 * @property {Fate[]} fates
 */

/** @typedef {{unit: number} & Record<Morale, number>} Fate The chance of ending on each rung. */

/**
 * What the game is waiting for. The lists are always there, and empty where they do not apply.
 * @typedef {object} Prompt
 * @property {"initiative" | "orders" | "commanders" | "support-charge" | "response" | "fire-target"
 *   | "blow-target" | "sweep-on" | "roll" | "watch"} kind
 * @property {number} side
 * @property {string} text
 * @property {number | null} unit The unit that is asked about, or rolls.
 * @property {number | null} enemy The mover, the charger, or the enemy in the roll.
 * @property {number[]} units Those that may act: on initiative, or under orders.
 * @property {Flag[]} flags For "initiative" and "orders": one for each commander of the side.
 * @property {number[]} commanders Those that may still give orders, or move.
 * @property {Option[]} options Every button but undo and delegate, such as "End orders".
 * @property {Check | null} check For "support-charge".
 * @property {Terms | null} terms For "roll".
 */

/**
 * What picking a commander's flag selects.
 * @typedef {object} Flag
 * @property {number} commander
 * @property {number[]} units The most of his brigade that can share an order.
 * @property {string[]} notes Why any is left out.
 */

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {Reply} reply
 * @property {number} [target] The unit that this choice is aimed at.
 * @property {ChargeOdds} [odds] For a support charge, a response or a sweep on.
 */

/**
 * A `choice` is taken whole from an Option or a Plan. "delegate" has the general finish this phase
 * for the side that is asked; "continue" plays one more turn between two generals.
 * @typedef {{choice: unknown} | {faces: number[]} | {edit: Edit} | "undo" | "delegate" | "continue"} Reply
 */

/** @typedef {UnitEdit | {commander: number, to: Point}} Edit What the umpire does. */

/**
 * A change to one unit. What is left out stays as it is.
 * @typedef {object} UnitEdit
 * @property {number} unit
 * @property {Pose} [pose]
 * @property {Formation} [formation]
 * @property {Morale} [morale]
 * @property {number} [casualties]
 * @property {number} [cohesion]
 * @property {boolean} [disordered]
 */

/** @typedef {{version: number, from: number, reply: Reply}} ReplyRequest `from` is the length of your log. */

/**
 * Give one of `goal`, `charge`, `form`, `rally` and `ride`.
 * @typedef {object} PlanRequest
 * @property {number} version
 * @property {number[]} [units]
 * @property {number} [commander] Left out, the best placed one gives the order.
 * @property {{at: Point, facing?: number}} [goal] For the first unit; the others keep station on it.
 *   Without `facing` it keeps its own.
 * @property {number} [charge] The enemy to charge, after a run-up if it takes one.
 * @property {Formation} [form] May also come with `goal`, to change formation and then go.
 * @property {boolean} [rally]
 * @property {Point} [ride] Where `commander` is to move, at a "commanders" prompt.
 */

/**
 * What a wish comes to under the rules. It has a `reply` or a `refusal`.
 * @typedef {object} Plan
 * @property {Reply | null} reply
 * @property {string | null} refusal
 * @property {string} text What would be done, as in "Piré orders 5e Lanciers to charge the Guard".
 * @property {boolean} initiative Whether it is a step on initiative, which takes no check.
 * @property {string[]} notes What the player should know first, such as whose orders this would end.
 * @property {{unit: number, steps: PlannedStep[], hindrance: string | null}[]} moves
 * @property {Check | null} check
 * @property {ChargeOdds | null} odds
 * @property {{unit: number, mover: number, halt: Footprint, check: Check}[]} threats The support
 *   charges that it would provoke, each with where the mover would halt.
 */

/** @typedef {Footprint & {kind: "go" | "form" | "charge", formation: Formation}} PlannedStep Where a step ends. */

/**
 * What there is to know about one unit, as things stand.
 * @typedef {object} Survey
 * @property {string | null} refusal Why it cannot act at this prompt.
 * @property {{unit: number, ground: Point[][], check: Check}[]} danger For each enemy that could support
 *   charge it, the places for its centre where that could happen: closed rings, to fill even-odd.
 * @property {number[]} targets The enemies that it could charge, with a run-up or without.
 * @property {Point[][]} reach A ring for where its centre can get to in one step, in two and in three.
 * @property {Fate[]} spread What would become of each friend in reach of the panic, if it routed.
 * @property {number | null} spread_margin As a ChargeOdds' `margin`.
 * @property {number[]} group Itself, and those of its brigade that could share an order with it.
 */

export {};
