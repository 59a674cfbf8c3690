/** What a tap or a drag on the map means. */

import { isTaken, pointBeside } from "../map/beside.js";
import { bearing, distance, gap, minus, plus } from "../map/geometry.js";
import { asked, commands, flagOf, gripOf, held, isUmpiring, mayBeOrdered } from "./state.js";

/** @import {Beside} from "../map/beside.js" */
/** @import {Drag} from "../map/gestures.js" */
/** @import {BattleMap, Handlers} from "../map/map.js" */
/** @import {Footprint, Point, Pose} from "../map/geometry.js" */
/** @import {Game} from "./game.js" */

/** A dragged facing goes by this many degrees, unless Shift is held. */
const NOTCH = 5;

/**
 * @param {Game} game
 * @param {BattleMap} map
 * @returns {Handlers}
 */
export function handlers(game, map) {
  return {
    tap: (at, event) => game.state.busy || tap(game, map, at, event),
    grab: (at, event) => (game.state.busy ? undefined : grab(game, map, at, event)),
    hover: (at) => {
      const piece = at && map.pieceAt(at);
      const { units, commanders } = game.state.view.field;
      map.tip(piece ? (piece.kind === "unit" ? units : commanders)[piece.id].name : "");
    },
  };
}

/**
 * @param {Game} game
 * @param {BattleMap} map
 * @param {Point} at
 * @param {PointerEvent} event
 */
function tap(game, map, at, event) {
  const { state } = game;
  const piece = map.pieceAt(at, event);
  const prompt = isUmpiring(state) ? null : asked(state);
  if (piece?.kind === "commander") return pickCommander(game, piece.id);
  if (prompt?.kind === "commanders" && state.commander !== null) return game.commit({ ride: at });
  const footprint = held(state);
  if (!piece) {
    if (!footprint || isUmpiring(state)) return game.select([]);
    return game.wish({ form: state.wish?.form, goal: { at, facing: footprint.facing } });
  }
  const { id } = piece;
  const aimed = prompt?.options.find(({ target }) => target === id);
  if (aimed && prompt?.kind.endsWith("-target")) return game.reply(aimed.reply);
  const [leader] = state.selection;
  if (commands(state, leader)) {
    if (!commands(state, id) && mayBeOrdered(state)) return game.wish({ charge: id });
    if (event.shiftKey && commands(state, id)) return game.select(toggled(state.selection, id));
  }
  game.select(state.selection.length === 1 && leader === id ? [] : [id]);
}

/**
 * Picks a commander to ride, or the units of his brigade that can share an order.
 * @param {Game} game
 * @param {number} commander
 */
export function pickCommander(game, commander) {
  const units = flagOf(game.state, commander)?.units ?? [];
  game.select(units, units.length ? null : commander);
}

/**
 * @param {Game} game
 * @param {BattleMap} map
 * @param {Point} at
 * @param {PointerEvent} event
 * @returns {Drag | undefined}
 */
function grab(game, map, at, event) {
  const { state } = game;
  const slack = (event.pointerType === "touch" ? 20 : 11) * map.pixel;
  const footprint = held(state);
  if (footprint && gap(footprint, at) > 0) {
    const grip = gripOf(state, footprint, map.pixel);
    const isOnHandle = distance(pointBeside(footprint, grip, map.pixel), at) < slack;
    const isOnOther = isTaken(state.frame, state.selection[0], at, map.pixel, 4);
    if (isOnHandle && !isOnOther) return turning(game, map, footprint, grip);
  }
  /** @type {(from: Footprint) => Drag} */
  const moving = (from) =>
    posing(game, map, (to) => ({ at: plus(from.at, minus(to, at)), facing: from.facing }));
  if (footprint && state.wish?.goal && gap(footprint, at) < slack) return moving(footprint);

  const piece = map.pieceAt(at, event);
  const prompt = asked(state);
  if (!piece || !prompt) return undefined;
  const { kind, id } = piece;
  if (kind === "commander") {
    const mayRide = prompt.kind === "commanders" && prompt.commanders.includes(id);
    return mayRide || isUmpiring(state) ? riding(game, id) : undefined;
  }
  if (!commands(state, id) && !isUmpiring(state)) return undefined;
  if (state.selection[0] !== id) {
    // Whichever of a group is taken hold of leads it.
    const others = state.selection.includes(id) ? toggled(state.selection, id) : [];
    game.select([id, ...others]);
  }
  return moving(state.frame.units[id]);
}

/**
 * A drag of a commander's flag: his move, or the umpire's edit.
 * @param {Game} game
 * @param {number} commander
 * @returns {Drag}
 */
function riding(game, commander) {
  const { state } = game;
  game.select([], commander);
  const drop = (/** @type {Point} */ to) => {
    if (state.commander !== commander) return;
    if (isUmpiring(state)) game.edit({ commander, to });
    else game.commit({ ride: to });
  };
  return { move: (ride) => game.wish({ ride }), drop, cancel: () => game.wish(null) };
}

/**
 * A drag of the turning handle, which keeps its place on the unit until it is let go.
 * @param {Game} game
 * @param {BattleMap} map
 * @param {Footprint} footprint
 * @param {Beside} grip
 * @returns {Drag}
 */
function turning(game, map, { at }, grip) {
  game.set({ grip });
  const drag = posing(game, map, (to, { shiftKey }) => {
    const [notch, facing] = [shiftKey ? 1 : NOTCH, bearing(at, to) + 360 - grip.side];
    return { at, facing: (Math.round(facing / notch) * notch) % 360 };
  });
  return {
    move: drag.move,
    drop: (to) => {
      game.set({ grip: null });
      drag.drop?.(to);
    },
    cancel: () => {
      game.set({ grip: null });
      drag.cancel?.();
    },
  };
}

/**
 * A drag that gives the leading unit a new pose: an order to be confirmed, or the umpire's edit.
 * An order dropped on an enemy is a charge.
 * @param {Game} game
 * @param {BattleMap} map
 * @param {(at: Point, event: PointerEvent) => Pose} poseAt
 * @returns {Drag}
 */
function posing(game, map, poseAt) {
  const { state } = game;
  const [unit] = state.selection;
  const cancel = () => game.wish(null);
  if (isUmpiring(state)) {
    return {
      move: (at, event) => game.wish({ goal: poseAt(at, event) }),
      drop: () => state.wish && game.edit({ unit, pose: state.wish.goal }),
      cancel,
    };
  }
  const form = state.wish?.form;
  return {
    move: (at, event) => {
      const under = map.pieceAt(at);
      const goal = poseAt(at, event);
      const enemy = !state.grip && under?.kind === "unit" && !commands(state, under.id);
      if (!enemy) game.wish({ form, goal });
      else if (state.wish?.charge !== under.id) game.wish({ charge: under.id });
    },
    cancel,
  };
}

/**
 * `units` without `unit` if it is among them, and else with it.
 * @param {number[]} units
 * @param {number} unit
 */
export function toggled(units, unit) {
  return units.includes(unit) ? units.filter((other) => other !== unit) : [...units, unit];
}
