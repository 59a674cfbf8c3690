/** Plane geometry for drawing and pointing. Lengths are centimetres, x east and y north. */

/** @typedef {[number, number]} Point */
/** @typedef {{at: Point, facing: number}} Pose */
/** @typedef {Pose & {width: number, depth: number}} Footprint */

/** The units of the drawing in a centimetre. Its y runs down, from the table's south edge. */
export const SCALE = 6;

/** @type {(one: Point, other: Point) => Point} */
export const plus = (one, other) => [one[0] + other[0], one[1] + other[1]];

/** @type {(one: Point, other: Point) => Point} */
export const minus = (one, other) => [one[0] - other[0], one[1] - other[1]];

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(...minus(one, other));

/** @type {(one: Point, other: Point) => Point} */
export const midway = (one, other) => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * The compass bearing of `to` from `from`.
 * @type {(from: Point, to: Point) => number}
 */
export const bearing = (from, to) => ((Math.atan2(...minus(to, from)) * 180) / Math.PI + 360) % 360;

/**
 * The shortest turn from one bearing to another, clockwise being positive.
 * @type {(from: number, to: number) => number}
 */
export const turn = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;

/**
 * The point that is `ahead` of a pose and to its `right`.
 * @param {Pose} pose
 * @param {number} ahead
 * @returns {Point}
 */
export function offset({ at, facing }, ahead, right = 0) {
  const [sin, cos] = [Math.sin((facing * Math.PI) / 180), Math.cos((facing * Math.PI) / 180)];
  return plus(at, [ahead * sin + right * cos, ahead * cos - right * sin]);
}

/**
 * How far `point` is to the right of a pose, and ahead of it.
 * @type {(pose: Pose, point: Point) => Point}
 */
export function seenFrom({ at, facing }, point) {
  const [east, north] = minus(point, at);
  return offset({ at: [0, 0], facing: -facing }, north, east);
}

/** @param {Footprint} footprint */
export function corners(footprint) {
  const [ahead, right] = [footprint.depth / 2, footprint.width / 2];
  return [
    offset(footprint, ahead, -right),
    offset(footprint, ahead, right),
    offset(footprint, -ahead, right),
    offset(footprint, -ahead, -right),
  ];
}

/**
 * How far `point` is from a footprint: 0 inside it.
 * @param {Footprint} footprint
 * @param {Point} point
 */
export function gap({ at, facing, width, depth }, point) {
  const [right, ahead] = seenFrom({ at, facing }, point);
  return Math.hypot(
    Math.max(0, Math.abs(right) - width / 2),
    Math.max(0, Math.abs(ahead) - depth / 2),
  );
}

/**
 * The south-west and north-east corners of the box around `points`.
 * @param {Point[]} points
 * @returns {[Point, Point]}
 */
export function bounds(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}

/**
 * The sides of a polygon.
 * @param {Point[]} outline
 * @returns {[Point, Point][]}
 */
export function edges(outline) {
  return outline.map((point, index) => [point, outline.at(index - 1) ?? point]);
}

/**
 * Whether a polygon holds `point`.
 * @param {Point[]} outline
 * @param {Point} point
 */
export function contains(outline, [x, y]) {
  const crossed = edges(outline).filter(
    ([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1),
  );
  return crossed.length % 2 === 1;
}

/**
 * Where a point of the table is in the drawing.
 * @type {(point: Point) => Point}
 */
export const drawn = ([x, y]) => [x * SCALE, -y * SCALE];

/**
 * Path data through `points`; add "z" to close it.
 * @type {(points: Point[]) => string}
 */
export const through = (points) => (points.length ? `M${points.map(drawn).join("L")}` : "");

/**
 * The `transform` that puts a drawing made about the origin, facing up, at a place.
 * @param {Point} at
 */
export function placed(at, facing = 0) {
  return `translate(${drawn(at)}) rotate(${facing})`;
}
