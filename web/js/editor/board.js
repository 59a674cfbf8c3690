/** The editor's map: what it shows, and what the pointer does on it. */

import { fill, h, svg } from "../dom.js";
import {
  bearing,
  corners,
  distance,
  drawn,
  gap,
  minus,
  SCALE,
  through,
  turn,
} from "../map/geometry.js";
import { BattleMap } from "../map/map.js";
import { terrain } from "../map/terrain.js";
import { once } from "../taps.js";
import { addObjective, addTerrain, addUnit } from "./actions.js";
import { isSame, kindOf } from "./paths.js";
import * as shapes from "./shapes.js";

/** @import {Beside} from "../map/beside.js" */
/** @import {Point} from "../map/geometry.js" */
/** @import {Drag} from "../map/gestures.js" */
/** @import {Setting} from "../map/scene.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Thing} from "./shapes.js" */
/** @import {Tools} from "./tools.js" */
/** @import {Edit, Sketch} from "server" */
/** @import {Path} from "./paths.js" */

/** How near, in pixels, a mouse and a finger must be to a handle. */
const [REACH, FINGER_REACH] = [12, 20];
/** Turns go by this many degrees, unless Shift is held. */
const TURN_STEP = 15;

export class Board {
  #desk;
  #tools;
  #map;
  #marks;
  #pencil;
  /** @type {{sketch: Sketch, setting: Setting} | undefined} */
  #shown;
  /** Lies over the map while the text cannot be drawn. */
  #blank = h("p", { class: "blank", hidden: true });
  /** @type {Beside | undefined} Where the turn handle stays while held. */
  #heldHandle;
  #reach = REACH;

  /**
   * @param {HTMLElement} host
   * @param {Desk} desk
   * @param {Tools} tools
   */
  constructor(host, desk, tools) {
    this.#desk = desk;
    this.#tools = tools;
    this.#map = new BattleMap(host);
    this.#marks = this.#map.layer("over");
    this.#pencil = this.#map.layer("over");
    this.#map.handlers = {
      tap: (at, event) => this.#tap(at, event),
      grab: (at, event) => this.#grab(at, event),
      hover: (at) => this.#trace(at),
      // Handles keep their size on the screen.
      zoomed: () => this.#shown && this.#mark(this.#shown.sketch),
    };
    host.append(this.#blank);
    const feel = (/** @type {PointerEvent} */ { pointerType }) => {
      this.#reach = pointerType === "touch" ? FINGER_REACH : REACH;
    };
    host.addEventListener("pointerdown", feel, true);
  }

  /** Shows the desk's draft, or why it cannot. */
  draw() {
    const { sketch, vocabulary, isRead } = this.#desk.draft;
    if (!sketch?.table || !vocabulary) {
      this.#shown = undefined;
      const lack = sketch ? "the table has a width and a depth" : "the text is mended";
      fill(this.#blank, `There is no map until ${isRead ? lack : "the text has been read"}.`);
    } else if (sketch !== this.#shown?.sketch) {
      const { measure, symbols, inks } = vocabulary;
      const setting = { ...sketch, table: sketch.table, measure, symbols, inks };
      this.#shown = { sketch, setting };
    }
    this.#blank.hidden = this.#shown !== undefined;
    this.#heldHandle = undefined;
    this.#preview([]);
    this.#trace(null);
  }

  /** Ends the outline that is being drawn, if it has corners enough. */
  finish() {
    if (this.#tools.outline.length < 3) return;
    addTerrain(this.#desk, this.#tools.kind, this.#tools.outline);
    this.#tools.abandon();
  }

  /** @param {Thing[]} changes */
  #preview(changes) {
    if (!this.#shown) return;
    const { sketch: still, setting } = this.#shown;
    const sketch = shapes.previewed(still, changes);
    const { terrain, objectives, units } = sketch;
    const isGround = changes.some(({ path }) => path[0] !== "side");
    const commanders = sketch.commanders.map(({ at }) => at);
    this.#map.show(isGround ? { ...setting, terrain, objectives } : setting, { units, commanders });
    this.#mark(sketch);
  }

  /** @param {Sketch} sketch */
  #mark(sketch) {
    const [{ selection, draft }, pixel] = [this.#desk, this.#map.pixel];
    /** @type {(at: Point, radius: number, look: string) => SVGElement} */
    const dot = (at, radius, look) => {
      const [cx, cy] = drawn(at);
      return svg("circle", { class: look, cx, cy, r: radius * pixel * SCALE });
    };
    /** @type {(thing: Thing, look: string) => SVGElement} */
    const ring = (thing, look) => {
      const block = sketch.units.find((unit) => unit === thing);
      const outline = block ? corners(block) : thing.outline;
      if (outline) return svg("path", { class: look, d: `${through(outline)}z` });
      return dot(thing.at ?? [0, 0], 11, look);
    };
    const faulty = draft.problems.flatMap((problem) =>
      shapes.members(sketch, problem.path).filter(({ path }) => isSame(path, problem.path)),
    );
    const pivot = shapes.pivot(sketch, selection, pixel, this.#heldHandle);
    fill(
      this.#marks,
      shapes.members(sketch, selection).map((thing) => ring(thing, "chosen")),
      faulty.map((thing) => ring(thing, "faulty")),
      pivot && svg("path", { class: "stem", d: through([pivot.at, pivot.handle]) }),
      pivot && dot(pivot.handle, 7, "grip turner"),
      shapes.grips(sketch, selection).map(({ at, isCorner }) => dot(at, isCorner ? 5 : 3, "grip")),
    );
  }

  /** @param {Point | null} pointer */
  #trace(pointer) {
    const { outline: made, kind } = this.#tools;
    const outline = pointer && made.length ? [...made, pointer] : made;
    const first = made[0] && drawn(made[0]);
    const r = 6 * this.#map.pixel * SCALE;
    fill(
      this.#pencil,
      first &&
        this.#shown && [
          terrain(this.#shown.setting, [{ kind, level: 1, outline, id: "new" }]),
          svg("path", { class: "chosen", d: through(outline) }),
          svg("circle", { class: "grip", cx: first[0], cy: first[1], r }),
        ],
    );
  }

  /** @type {(at: Point, event: PointerEvent) => unknown} */
  #tap(at, event) {
    const [desk, tools, place] = [this.#desk, this.#tools, this.#snap(at)];
    if (tools.tool === "unit") {
      // A tap elsewhere need not wait for this unit to appear.
      return once(this.#marks, () => void addUnit(desk, tools, place));
    }
    if (tools.tool === "objective") {
      tools.choose("select");
      return addObjective(desk, place);
    }
    if (tools.tool === "terrain") {
      const ends = [tools.outline[0], tools.outline.at(-1)];
      return ends.some((end) => end && this.#isNear(end, at, REACH))
        ? this.finish()
        : tools.mark(place);
    }
    const sketch = this.#shown?.sketch;
    const grip = sketch && this.#gripAt(sketch, at);
    if (grip?.isCorner && event.altKey && grip.outline.length > 3) {
      const path = [...desk.selection, "outline", grip.index];
      return desk.edit(() => ({ edits: [{ op: "remove", path }] }));
    }
    const thing = sketch && (this.#pieceAt(sketch, at, event) ?? shapes.terrainAt(sketch, at));
    return desk.select(thing ? ownerOf(thing.path) : []);
  }

  /** @type {(from: Point, event: PointerEvent) => Drag | undefined} */
  #grab(from, event) {
    const [{ selection }, sketch] = [this.#desk, this.#shown?.sketch];
    if (!sketch || this.#tools.tool === "terrain") return undefined;
    const chosen = shapes.members(sketch, selection);
    const pivot = shapes.pivot(sketch, selection, this.#map.pixel);
    // On a crowded table the handle may have no place but over a unit, which then comes first.
    const isOnUnit = sketch.units.some((unit) => gap(unit, from) === 0);
    if (pivot && this.#isNear(pivot.handle, from) && !isOnUnit) {
      this.#heldHandle = pivot.place;
      return this.#drag(selection, (to, { shiftKey }) => {
        const [step, facing] = [shiftKey ? 1 : TURN_STEP, bearing(pivot.at, to) - pivot.place.side];
        const degrees = turn(pivot.facing, Math.round(facing / step) * step);
        return chosen.map((thing) => shapes.turned(thing, pivot.at, degrees));
      });
    }
    const grip = this.#gripAt(sketch, from);
    if (grip) return this.#reshape(selection, grip);
    // Terrain moves only once it is selected, so that the table can be panned by it.
    const ground = shapes.terrainAt(
      { ...sketch, terrain: sketch.terrain.filter((it) => chosen.includes(it)) },
      from,
    );
    const thing = this.#pieceAt(sketch, from, event) ?? ground;
    if (!thing) return undefined;
    const isGroup = kindOf(thing.path) === "unit" && chosen.includes(thing);
    const moving = isGroup ? chosen : [thing];
    return this.#drag(isGroup ? selection : ownerOf(thing.path), (to) =>
      moving.map((each) => shapes.shifted(each, this.#snap(minus(to, from)))),
    );
  }

  /** @type {(path: Path, grip: ReturnType<typeof shapes.grips>[number]) => Drag} */
  #reshape(path, { at, index, isCorner, outline }) {
    if (isCorner) {
      // An outline may end with its first corner again.
      return this.#drag(path, (to) => [
        {
          path,
          outline: outline.map((corner) => (distance(corner, at) ? corner : this.#snap(to))),
        },
      ]);
    }
    const after = (index || outline.length) - 1;
    return this.#drag(
      path,
      (to) => [{ path, outline: outline.toSpliced(after + 1, 0, this.#snap(to)) }],
      ([change]) => {
        const value = this.#desk.written(change?.outline?.[after + 1] ?? at);
        return [{ op: "add", path: [...path, "outline"], value, after }];
      },
    );
  }

  /**
   * @param {Path} select
   * @param {(to: Point, event: PointerEvent) => Thing[]} changesAt
   * @param {(changes: Thing[]) => Edit[]} editsFor
   * @returns {Drag}
   */
  #drag(select, changesAt, editsFor = (changes) => shapes.edits(this.#desk, changes)) {
    /** @type {Thing[]} */
    let changes = [];
    this.#desk.selection = select;
    return {
      move: (to, event) => {
        changes = changesAt(to, event);
        this.#preview(changes);
      },
      drop: () => this.#desk.edit(() => ({ edits: editsFor(changes) })),
      cancel: () => this.#desk.select(select),
    };
  }

  /** @type {(sketch: Sketch, at: Point, event: PointerEvent) => Thing | undefined} */
  #pieceAt(sketch, at, event) {
    const piece = this.#map.pieceAt(at, event);
    if (piece) return (piece.kind === "unit" ? sketch.units : sketch.commanders)[piece.id];
    return sketch.objectives.find((objective) => this.#isNear(objective.at, at));
  }

  /**
   * @param {Sketch} sketch
   * @param {Point} at
   */
  #gripAt(sketch, at) {
    const near = shapes.grips(sketch, this.#desk.selection).filter((it) => this.#isNear(it.at, at));
    return near.sort((one, other) => distance(one.at, at) - distance(other.at, at))[0];
  }

  /** @type {(one: Point, other: Point, reach?: number) => boolean} */
  #isNear(one, other, reach = this.#reach) {
    return distance(one, other) < reach * this.#map.pixel;
  }

  /**
   * To the nearest half of the file's measure.
   * @type {(point: Point) => Point}
   */
  #snap([x, y]) {
    const step = (this.#shown?.setting.measure.cm ?? 1) / 2;
    return [Math.round(x / step) * step, Math.round(y / step) * step];
  }
}

/**
 * A commander is edited as part of his brigade, and a general as part of his side.
 * @param {Path} path
 */
const ownerOf = (path) => (typeof path.at(-1) === "string" ? path.slice(0, -1) : path);
