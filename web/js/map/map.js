/** A battle map that pans and zooms, with layers for its user to draw on. It needs css/map.css. */

import { arrange, button, fill, h, svg } from "../dom.js";
import { wear } from "../inks.js";
import * as cameras from "./camera.js";
import { midway, SCALE } from "./geometry.js";
import { listen } from "./gestures.js";
import { labels } from "./labels.js";
import { pieceAt } from "./scene.js";
import { ground } from "./terrain.js";
import { muster } from "./troops.js";

/** @import {Point} from "./geometry.js" */
/** @import {Drag} from "./gestures.js" */
/** @import {Setting, Standing} from "./scene.js" */

/**
 * What the map's user does with the pointer. Places are points of the table.
 * @typedef {object} Handlers
 * @property {(at: Point, event: PointerEvent) => Drag | undefined} [grab] A drag begins. Unless it is taken, it pans.
 * @property {(at: Point, event: PointerEvent) => void} [tap]
 * @property {(at: Point | null) => void} [hover]
 * @property {() => void} [zoomed] The view has come to rest, and `pixel` may have changed.
 */

/** How many frames the view must rest before it is drawn sharp and its names are laid out again. */
const REST_FRAMES = 8;

export class BattleMap {
  /** @type {Handlers} */
  handlers = {};

  /** @type {cameras.Camera} */
  #camera = { table: [1, 1], window: [0, 0], centre: [0, 0], zoom: 1 };
  /** Whether the whole table is in view, and should stay so when the view changes size. */
  #fitted = true;
  /** How many more frames the view must keep still to be at rest. */
  #stillness = 0;
  #isHeld;
  /** @type {{setting: Setting, standing: Standing, update: (standing: Standing) => void} | undefined} */
  #shown;

  #ground = svg("g");
  #under = svg("g");
  #blocks = svg("g");
  #names = svg("g", { class: "names" });
  #signs = svg("g");
  #over = svg("g");
  #sheet = svg("svg", { class: "sheet", "aria-hidden": "true" });
  #view = h("div", { class: "view", tabindex: 0, role: "application", "aria-label": "The map" });
  #ruler = h("div", { class: "ruler" });

  /** @param {HTMLElement} host An empty element, which the map fills. */
  constructor(host) {
    const layers = [this.#ground, this.#under, this.#blocks, this.#names, this.#signs, this.#over];
    fill(this.#view, fill(this.#sheet, layers));
    const zooms = [
      button("+", () => this.#zoom(1.4), { "aria-label": "Zoom in" }),
      button("−", () => this.#zoom(1 / 1.4), { "aria-label": "Zoom out" }),
      button("▣", () => this.fit(), { "aria-label": "Whole table", title: "Whole table" }),
    ];
    host.classList.add("map");
    host.prepend(this.#view, h("div", { class: "zooms" }, zooms), this.#ruler);
    this.#isHeld = this.#listen();
    new ResizeObserver(() => this.#resize()).observe(this.#view);
  }

  /**
   * Shows how things stand. Pieces slide to their places for as long as `setting` is the same object.
   * @param {Setting} setting
   * @param {Standing} standing
   */
  show(setting, standing) {
    const before = this.#shown;
    const same = before?.setting === setting;
    if (!same) wear(setting.inks);
    if (!same || `${before.standing.trench_levels}` !== `${standing.trench_levels}`) {
      fill(this.#ground, ground(setting, standing.trench_levels ?? []));
    }
    const update = same ? before.update : muster(setting, this.#blocks, this.#signs);
    this.#shown = { setting, standing, update };
    update(standing);
    if (`${setting.table}` === `${this.#camera.table}`) return this.#name();
    const [width, depth] = setting.table;
    this.#camera.table = setting.table;
    this.#sheet.setAttribute("viewBox", `0 ${-depth * SCALE} ${width * SCALE} ${depth * SCALE}`);
    this.#sheet.style.width = `${width * SCALE}px`;
    this.#sheet.style.height = `${depth * SCALE}px`;
    this.#fitted = true;
    this.#resize();
  }

  /**
   * A new layer to draw on with the functions of geometry.js, under the troops or over them.
   * @param {"under" | "over"} height
   */
  layer(height) {
    return (height === "under" ? this.#under : this.#over).appendChild(svg("g"));
  }

  /** The length of a pixel on the table. */
  get pixel() {
    return 1 / this.#camera.zoom;
  }

  /**
   * The unit or commander that a pointer at `point` means. A finger is given more room.
   * @param {Point} point
   * @param {PointerEvent} [event]
   */
  pieceAt(point, event) {
    const slack = event?.pointerType === "touch" ? 16 : 5;
    return this.#shown && pieceAt(this.#shown.standing, point, this.pixel, slack);
  }

  /**
   * Names what is under the mouse.
   * @param {string} text Empty for the ground.
   */
  tip(text) {
    this.#view.title = text;
    this.#view.style.cursor = text ? "pointer" : "";
  }

  /** Shows the whole table. */
  fit() {
    this.#fitted = true;
    this.#resize();
  }

  /**
   * Brings `points` into view, zooming in to `least` pixels to the centimetre if they allow.
   * The table is never pulled from under a pointer.
   * @param {Point[]} points
   */
  reveal(points, least = 0) {
    if (this.#isHeld() || !points.length) return;
    if (cameras.reveal(this.#camera, points, least)) this.#moved();
  }

  /**
   * Whether `point` is in view.
   * @param {Point} point
   */
  shows(point) {
    return cameras.shows(this.#camera, point);
  }

  #listen() {
    const at = (/** @type {Point} */ pixel) => cameras.locate(this.#camera, pixel);
    return listen(this.#view, {
      tap: (pixel, event) => this.handlers.tap?.(at(pixel), event),
      hover: (pixel) => this.handlers.hover?.(pixel && at(pixel)),
      grab: (pixel, event) => {
        const drag = this.handlers.grab?.(at(pixel), event);
        return (
          drag && {
            move: (pixel, event) => drag.move(at(pixel), event),
            drop: (pixel) => drag.drop?.(at(pixel)),
            cancel: () => drag.cancel?.(),
          }
        );
      },
      pan: (by) => {
        cameras.pan(this.#camera, by);
        this.#moved();
      },
      zoom: (factor, about) => this.#zoom(factor, about),
    });
  }

  /** @param {number} factor */
  #zoom(factor, about = midway([0, 0], this.#camera.window)) {
    cameras.zoomAbout(this.#camera, factor, about);
    this.#moved();
  }

  #resize() {
    this.#camera.window = [this.#view.clientWidth, this.#view.clientHeight];
    if (this.#fitted) cameras.fit(this.#camera);
    this.#place();
    this.#settle();
  }

  /** While the view moves, the browser slides a picture of the sheet and draws nothing. */
  #moved() {
    this.#fitted = false;
    this.#sheet.classList.add("moving");
    this.#place();
    const moving = this.#stillness > 0;
    this.#stillness = REST_FRAMES;
    if (!moving) this.#awaitRest();
  }

  /** Rest is counted in frames, so that on a slow device a late frame is not taken for it. */
  #awaitRest() {
    requestAnimationFrame(() => {
      if (!this.#isHeld()) this.#stillness -= 1;
      if (this.#stillness > 0) this.#awaitRest();
      else this.#settle();
    });
  }

  #place() {
    const { table, zoom } = this.#camera;
    const [x, y] = cameras.project(this.#camera, [0, table[1]]);
    this.#sheet.style.transform = `translate(${x}px, ${y}px) scale(${zoom / SCALE})`;
  }

  #settle() {
    const { zoom } = this.#camera;
    this.#sheet.classList.remove("moving");
    this.#sheet.style.setProperty("--pixel", `${SCALE / zoom}`);
    this.#sheet.style.setProperty("--sign", `${SCALE / Math.max(zoom, 3.4)}`);
    this.#name();
    const { name, cm } = this.#shown?.setting.measure ?? { name: "cm", cm: 1 };
    const length = [1, 2, 5, 10, 20, 50, 100].find((it) => it * cm * zoom >= 36) ?? 200;
    this.#ruler.style.width = `${length * cm * zoom}px`;
    fill(this.#ruler, `${length} ${name}`);
    this.handlers.zoomed?.();
  }

  #name() {
    const shown = this.#shown;
    if (!shown) return;
    const written = new Map([...this.#names.children].map((name) => [name.outerHTML, name]));
    const names = labels(shown.setting, shown.standing, this.#camera.zoom);
    arrange(
      this.#names,
      names.map((name) => written.get(name.outerHTML) ?? name),
    );
  }
}
