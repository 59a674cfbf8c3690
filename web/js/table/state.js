/** All that the table's page knows, and small functions over it. Nothing here touches the document. */

import { handlePlace } from "../map/beside.js";

/** @import {Beside} from "../map/beside.js" */
/** @import {Frame, LogEntry, Plan, Reviewed, Survey, View, Wish as FullWish} from "server" */
/** @import {Footprint, Pose} from "../map/geometry.js" */

/**
 * What the player would have the selection do.
 * @typedef {Partial<Pick<FullWish, "charge" | "form" | "rally" | "ride">> & {goal?: Pose}} Wish
 */

/**
 * @typedef {object} State
 * @property {View} view With the whole log.
 * @property {number} cursor How many entries of the log have happened on the map.
 * @property {number} seen The furthest that the cursor has been.
 * @property {Frame} frame How things stand at the cursor.
 * @property {boolean} playing Whether the cursor is moving by itself.
 * @property {boolean} busy Whether a reply is on its way to the server.
 * @property {string} problem
 * @property {number[]} selection Units, the leading one first.
 * @property {number | null} commander Who is to give the order, or to ride.
 * @property {Survey | null} survey Of the leading unit.
 * @property {Wish | null} wish
 * @property {Plan | null} plan What the server made of a wish.
 * @property {Wish | null} planned Which wish that was; an older one while the player drags.
 * @property {Beside | null} grip Where the turning handle was taken hold of, while it is held.
 * @property {boolean} spread Whether to show how far a rout would spread.
 * @property {boolean} umpiring Whether the pointer is the umpire's hand.
 * @property {boolean} watching Whether two generals play on without being asked.
 * @property {Reviewed | null} review That of the finished game, once it has been asked for.
 */

/**
 * @param {View} view
 * @param {number} cursor
 * @returns {State}
 */
export function begin(view, cursor) {
  return {
    view,
    cursor,
    seen: view.log.length,
    frame: frameAt(view, cursor),
    playing: false,
    busy: false,
    problem: "",
    selection: [],
    commander: null,
    survey: null,
    wish: null,
    plan: null,
    planned: null,
    grip: null,
    spread: false,
    umpiring: false,
    watching: false,
    review: null,
  };
}

/**
 * Takes in a newer view, whose log is only the part from `view.from` on.
 * @param {State} state
 * @param {View} view
 */
export function receive(state, view) {
  state.view = { ...view, log: [...state.view.log.slice(0, view.from), ...view.log] };
  state.review = null;
  state.seen = Math.min(state.seen, view.from);
  seek(state, Math.min(state.cursor, view.from));
}

/**
 * @param {State} state
 * @param {number} cursor
 */
export function seek(state, cursor) {
  state.cursor = Math.max(0, Math.min(cursor, state.view.log.length));
  state.seen = Math.max(state.seen, state.cursor);
  state.frame = frameAt(state.view, state.cursor);
}

/**
 * @param {State} state
 * @param {number[]} units
 * @param {number | null} commander
 */
export function select(state, units, commander = null) {
  if (units[0] !== state.selection[0]) state.survey = null;
  Object.assign(state, { selection: units, commander, wish: null, plan: null, planned: null });
}

/**
 * Whether the game is one of this page's own, and not a replay or one that it has a seat at.
 * @param {{route: string | null, state: State}} game
 */
export function isHosted({ route, state }) {
  return route !== null && (state.view.seat === "all" || state.view.seat === "host");
}

/**
 * Whether the map shows the game as it now stands.
 * @param {State} state
 */
export function isPresent({ cursor, view, playing }) {
  return cursor === view.log.length && !playing;
}

/**
 * What the player is being asked, unless the map is showing the past.
 * @param {State} state
 */
export function asked(state) {
  return isPresent(state) ? state.view.prompt : null;
}

/**
 * Whether the pointer is the umpire's hand, and he may use it now.
 * @param {State} state
 */
export function isUmpiring(state) {
  return state.umpiring && state.view.can_edit && isPresent(state);
}

/**
 * Whether `unit` is of the side that is being asked to move its troops.
 * @param {State} state
 * @param {number | undefined} unit
 */
export function commands(state, unit) {
  const prompt = asked(state);
  const moving = prompt?.kind === "orders" || prompt?.kind === "initiative";
  if (!moving || unit === undefined || isUmpiring(state)) return false;
  return state.view.field.units[unit].side === prompt.side;
}

/**
 * Whether the leading unit is the player's to move, as far as is known.
 * @param {State} state
 */
export function mayBeOrdered(state) {
  return commands(state, state.selection[0]) && !state.survey?.refusal;
}

/**
 * The friends whom the leading unit's rout could move, each with its chance of dropping a rung or more.
 * @param {State} state
 */
export function shakenByRout({ survey, frame }) {
  const fates = survey?.spread ?? [];
  return fates
    .map((fate) => ({ ...fate, drops: 1 - fate[frame.units[fate.unit].morale] }))
    .filter(({ drops }) => drops > 1e-6);
}

/**
 * Where the leading unit is wished to be, or else where it is, if the player may move it.
 * @param {State} state
 * @returns {Footprint | null}
 */
export function held(state) {
  const [unit] = state.selection;
  if (unit === undefined || state.wish?.charge !== undefined || state.wish?.rally) return null;
  if (!mayBeOrdered(state) && !isUmpiring(state)) return null;
  const formed = state.plan?.moves.find((move) => move.unit === unit)?.steps.at(-1);
  return {
    ...state.frame.units[unit],
    ...formed,
    ...poseOf(state.frame, unit),
    ...state.wish?.goal,
  };
}

/**
 * Where the handle is that turns the leading unit.
 * @param {State} state
 * @param {Footprint} footprint What `held` gives.
 * @param {number} pixel The length of a pixel.
 */
export function gripOf({ grip, frame, selection }, footprint, pixel) {
  return grip ?? handlePlace(frame, selection[0], footprint, pixel);
}

/**
 * What picking a commander's flag selects, if his side is being asked to move its troops.
 * @param {State} state
 * @param {number} commander
 */
export function flagOf(state, commander) {
  if (isUmpiring(state)) return undefined;
  return asked(state)?.flags.find((flag) => flag.commander === commander);
}

/**
 * @param {Frame} frame
 * @param {number} unit
 * @returns {Pose}
 */
function poseOf(frame, unit) {
  const { at, facing } = frame.units[unit];
  return { at, facing };
}

/**
 * The entries that lead up to the cursor, back to the last that `stops`, which is left out.
 * @param {State} state
 * @param {(entry: LogEntry) => boolean} stops
 */
export function since({ view: { log }, cursor }, stops, end = cursor) {
  let start = end;
  while (start > 0 && !stops(log[start - 1])) start -= 1;
  return log.slice(start, end);
}

/**
 * The last entry before the cursor that has something to say, and the rolls that decided it.
 * @param {State} state
 */
export function latest(state) {
  const index = state.cursor - since(state, (entry) => entry.text !== "").length - 1;
  if (index < 0) return null;
  const entry = state.view.log[index];
  const run = since(state, ({ kind, text }) => kind !== "roll" && text !== "", index);
  return { entry, rolls: [...run, entry].flatMap((it) => (it.kind === "roll" ? it.roll : [])) };
}

/**
 * @param {View} view
 * @param {number} cursor
 */
function frameAt({ first, log }, cursor) {
  const frame = { ...first, units: [...first.units], commanders: [...first.commanders] };
  for (const { change } of log.slice(0, cursor)) {
    if (!change) continue;
    const { units, commanders, ...rest } = change;
    Object.assign(frame, rest);
    Object.assign(frame.units, units);
    Object.assign(frame.commanders, commanders);
  }
  return frame;
}
