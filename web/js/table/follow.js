/** Keeping the action in view, while moving the map no more than it must. */

import { clamp, offset } from "../map/geometry.js";
import { moment, ruleInPlay } from "./layers/moments.js";
import { asked } from "./state.js";

/** @import {BattleMap} from "../map/map.js" */
/** @import {Point} from "../map/geometry.js" */
/** @import {State} from "./state.js" */

/** The least zoom, in pixels to the centimetre, at which names show and a finger can work. */
const CLOSE = 3.4;
/** How much ground is shown around a unit, in centimetres. */
const ROOM = 16;

/**
 * Returns the function that turns the map to whatever is new in `state`.
 * @param {State} state
 * @param {BattleMap} map
 */
export function follower(state, map) {
  /** @type {unknown} */
  let followed;
  /** @type {(units: (number | null)[], zoom: number) => void} */
  const reveal = (units, zoom) => {
    const [width, depth] = state.view.field.table;
    const places = units
      .flatMap((unit) => (unit === null ? [] : state.frame.units[unit]))
      .flatMap(({ at }) => [45, 225].map((facing) => offset({ at, facing }, ROOM)))
      .map(([x, y]) => /** @type {Point} */ ([clamp(x, 0, width), clamp(y, 0, depth)]));
    map.reveal(places, zoom);
  };
  return () => {
    const [entry, prompt, [leader]] = [moment(state), asked(state), state.selection];
    const subject = leader ?? entry ?? prompt;
    if (subject === followed) return;
    followed = subject;
    const targets = prompt?.options.map(({ target }) => target ?? null) ?? [];
    if (leader !== undefined) reveal([leader], CLOSE);
    else if (entry) reveal(entry.units, ruleInPlay(state) ? CLOSE : 0);
    else if (prompt && prompt.unit !== null) reveal([prompt.unit, prompt.enemy, ...targets], CLOSE);
    else if (prompt?.units.every((unit) => !map.shows(state.frame.units[unit].at)))
      reveal(prompt.units, 0);
  };
}
