/** Both armies by brigade. It is also the way to pick units without the map. */

import { button, h } from "../../dom.js";
import { pickCommander, toggled } from "../pointer.js";
import { commands } from "../state.js";
import { condition } from "../words.js";

/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function armies(game) {
  const { field, players } = game.state.view;
  const { frame } = game.state;
  return field.sides.map((name, side) => {
    const held = field.objectives.filter((_, id) => frame.objectives[id] === side);
    const player = players[side] === "human" ? "" : ` (${players[side]})`;
    return h(
      "div",
      { class: `army side-${side}` },
      h("h3", {}, name + player),
      held.length > 0 &&
        h("p", { class: "faint" }, `Holds ${held.map((it) => it.name).join(", ")}`),
      field.brigades.map((brigade, id) => brigade.side === side && brigadeList(game, id)),
    );
  });
}

/**
 * @param {Game} game
 * @param {number} brigade
 */
function brigadeList(game, brigade) {
  const { state } = game;
  const { field } = state.view;
  const { name, commander } = field.brigades[brigade];
  const title = `${name} (${field.commanders[commander].name})`;
  const units = field.units.flatMap((unit, id) => {
    if (unit.brigade !== brigade) return [];
    const now = state.frame.units[id];
    const pick = (/** @type {MouseEvent} */ { shiftKey }) => {
      const joins = shiftKey && commands(state, id) && commands(state, state.selection[0]);
      game.select(joins ? toggled(state.selection, id) : [id]);
    };
    const figures = `${condition(now)} · ${now.casualties}/${unit.stamina} · ${now.cohesion}`;
    return button([h("span", {}, unit.name), h("small", {}, figures)], pick, {
      name: `unit-${id}`,
      class: now.morale,
      title: "State · casualties/stamina · cohesion",
      "aria-pressed": `${state.selection.includes(id)}`,
    });
  });
  const head = [title, state.frame.broken[brigade] && h("b", {}, "broken")];
  return h(
    "div",
    {},
    button(head, () => pickCommander(game, commander), { class: "brigade" }),
    units,
  );
}
