/** The marks that the overlays are made of. css/overlays.css gives each class its look. */

import { svg } from "../../dom.js";
import { isTaken, pointBeside } from "../../map/beside.js";
import { bearing, distance, offset, placed, plus, SCALE, through } from "../../map/geometry.js";
import { sign } from "../../map/symbols.js";

/** @import {Child} from "../../dom.js" */
/** @import {Frame} from "server" */
/** @import {Footprint, Point} from "../../map/geometry.js" */

/** The height of a tag, in pixels. */
const TAG = 17;

/**
 * A rectangle about the origin, in the units of the drawing.
 * @type {(name: string, width: number, height: number, rx?: number) => SVGElement}
 */
export const rectangle = (name, width, height, rx = 0) =>
  svg("rect", { class: name, x: -width / 2, y: -height / 2, width, height, rx });

/**
 * The ground within `margin` of a footprint.
 * @param {string} name
 * @param {Footprint} footprint
 */
export function around(name, { at, facing, width, depth }, margin = 0.7) {
  const [across, along] = [(width + 2 * margin) * SCALE, (depth + 2 * margin) * SCALE];
  const outline = rectangle(name, across, along, margin * SCALE);
  return svg("g", { transform: placed(at, facing) }, outline);
}

/**
 * Ground bounded by closed rings.
 * @param {string} name
 * @param {Point[][]} rings
 */
export function area(name, rings) {
  const d = rings.map((ring) => ring.length && `${through(ring)}z`).filter(Boolean);
  return svg("path", { class: name, d: d.join("") });
}

/**
 * An arrow through `points`.
 * @param {string} name
 * @param {Point[]} points
 */
export function arrow(name, points) {
  const tip = points[points.length - 1];
  const tail = points.findLast((point) => distance(point, tip) > 0.5);
  if (!tail) return null;
  const head = sign(svg("path", { class: "head", d: "M0-3l7 14-7-3-7 3z" }));
  return svg(
    "g",
    { class: `arrow ${name}` },
    svg("path", { class: "shaft", d: through(points) }),
    svg("g", { transform: placed(tip, bearing(tail, tip)) }, head),
  );
}

/**
 * A drawing in pixels, pinned to a point.
 * @param {Point} at
 * @param {Child} drawing
 */
export function pin(at, drawing) {
  return svg("g", { transform: placed(at) }, sign(drawing));
}

/**
 * A few words on a plate.
 * @param {string} name
 * @param {Point} at
 * @param {string} text
 */
export function tag(name, at, text) {
  const plate = rectangle("plate", tagWidth(text), TAG, TAG / 2);
  return pin(at, svg("g", { class: `tag ${name}` }, plate, svg("text", { y: 4 }, text)));
}

/**
 * Returns the function that makes a tag about a unit. The tag is tied to a side of it where no
 * other piece stands, or else lies on it.
 * @param {Frame} frame
 * @param {number} pixel The length of a pixel.
 * @returns {(name: string, unit: number, text: string) => SVGElement}
 */
export function tagger(frame, pixel) {
  return (name, unit, text) => {
    const [stand, half] = [frame.units[unit], tagWidth(text) / 2];
    const places = [180, 0, 90, 270].map((side) => {
      const [east, north] = offset({ at: [0, 0], facing: stand.facing + side }, 1);
      const away = Math.abs(east) * half + (Math.abs(north) * TAG) / 2 + 15;
      return pointBeside(stand, { side, away }, pixel);
    });
    const isFree = (/** @type {Point} */ at) =>
      [-half, 0, half].every(
        (along) => !isTaken(frame, unit, plus(at, [along * pixel, 0]), pixel, TAG),
      );
    const at = places.find(isFree) ?? stand.at;
    const tie = svg("path", { class: "stalk", d: through([stand.at, at]) });
    return svg("g", {}, tie, tag(name, at, text));
  };
}

/** @param {string} text */
function tagWidth(text) {
  return text.length * 6.3 + 12;
}
