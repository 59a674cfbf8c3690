/** The layers of units, commanders and objectives. Only what has changed is drawn again. */

import { fill, set, svg } from "../dom.js";
import { drawn, offset, turn } from "./geometry.js";
import { middle } from "./labels.js";
import { isShown } from "./scene.js";
import { badges, block, draw, flag, sign } from "./symbols.js";

/** @import {Child} from "../dom.js" */
/** @import {Point} from "./geometry.js" */
/** @import {Setting, Standing} from "./scene.js" */

/**
 * Fills the layers, and returns the function that brings them up to date.
 * @param {Setting} setting
 * @param {SVGGElement} blocks
 * @param {SVGGElement} signs
 * @returns {(standing: Standing) => void}
 */
export function muster(setting, blocks, signs) {
  fill(blocks);
  fill(signs);
  const plates = setting.terrain.flatMap((piece, id) =>
    draw(setting, "plate", piece).length
      ? { piece, id, at: middle(piece.outline, 0.1), mark: counter(signs, {}) }
      : [],
  );
  const objectives = setting.objectives.map(({ at }) => ({ at, mark: counter(signs, {}) }));
  const units = setting.units.map((troops, id) => ({
    troops,
    body: counter(blocks, { "data-unit": id }),
    worn: counter(signs, {}),
  }));
  const commanders = setting.commanders.map((_, id) => counter(signs, { "data-commander": id }));

  /** @type {string[]} How each unit was last drawn. */
  const drawnAs = [];

  return (standing) => {
    units.forEach(({ troops, body, worn }, id) => {
      const stand = standing.units[id];
      const key = JSON.stringify(stand);
      if (!stand || key === drawnAs[id]) return;
      drawnAs[id] = key;
      const { at, facing, ...look } = stand;
      const shown = isShown(stand);
      body(shown ? at : null, look, () => block(setting, troops, look), facing);
      worn(shown ? offset(stand, -stand.depth / 2) : null, [look, facing], () =>
        sign(badges(setting, stand)),
      );
    });
    commanders.forEach((mark, id) => {
      mark(standing.commanders[id] ?? null, id, () => sign(flag(setting, id)));
    });
    objectives.forEach(({ at, mark }, id) => {
      const side = standing.objectives?.[id];
      mark(at, side, () => sign(draw(setting, "objective", { side })));
    });
    for (const { piece, id, at, mark } of plates) {
      const level = standing.trench_levels?.[id] ?? piece.level;
      mark(at, level, () => sign(draw(setting, "plate", { ...piece, level })));
    }
  };
}

/**
 * Adds a piece to `layer`, and returns the function that moves it, and draws it if its `look` is new.
 * @param {SVGGElement} layer
 * @param {import("../dom.js").Attributes} attributes
 * @returns {(at: Point | null, look: unknown, drawing: () => Child, facing?: number) => void}
 */
function counter(layer, attributes) {
  const element = layer.appendChild(svg("g", { class: "counter", ...attributes }));
  let last = "";
  // It adds up its turns, so that it never swings the long way round.
  let angle = 0;
  return (at, look, drawing, facing = 0) => {
    set(element, { display: !at && "none" });
    if (!at) return;
    const [x, y] = drawn(at);
    angle += turn(angle, facing);
    element.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg)`;
    const key = JSON.stringify([look]);
    if (key !== last) fill(element, drawing());
    last = key;
  };
}
