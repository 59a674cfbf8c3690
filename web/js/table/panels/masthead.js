/** The bar at the top: where the turn has got to, undo, and the umpire's switch. */

import { button, h } from "../../dom.js";
import { titled } from "../words.js";

/** @import {Game} from "../game.js" */
/** @import {State} from "../state.js" */

/** @param {State} state */
export function turnTrack({ frame, view: { field } }) {
  const phases = field.phases.filter(
    (phase) => phase !== "recovery" && (phase !== "breaking-point" || field.breaking_radius),
  );
  const steps = phases.map((phase) =>
    h("li", { "aria-current": phase === frame.phase && "step" }, titled(phase)),
  );
  return [
    h("span", {}, `Turn ${frame.turn} of ${field.turns}`),
    h("b", { class: `side-${frame.side}` }, field.sides[frame.side]),
    h("ol", {}, steps),
  ];
}

/** @param {Game} game */
export function tools(game) {
  const { view, umpiring, wish } = game.state;
  const { seat, field } = view;
  const side =
    typeof seat === "number" && h("span", { class: "seat" }, `You: ${field.sides[seat]}`);
  if ((!view.prompt && !view.can_undo) || seat === "watcher") return side;
  const umpire = () => {
    game.select([]);
    game.set({ umpiring: !umpiring });
  };
  return [
    side,
    view.umpire &&
      !side &&
      button("Umpire", umpire, { "aria-pressed": `${umpiring}`, disabled: !view.can_edit }),
    button("Undo", () => game.undo(), {
      disabled: !view.can_undo && !wish,
      title: view.typed_dice
        ? "Takes back the last answer or roll"
        : "Goes back as far as the last die",
    }),
  ];
}
