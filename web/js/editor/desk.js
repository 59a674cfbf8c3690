/** The scenario being edited. Its text is the truth; the server changes it and reads it. */

import { post } from "../api.js";
import { Kept } from "../kept.js";

/** @import {Point} from "../map/geometry.js" */
/** @import {Draft, Edit, Path} from "./types.js" */

const KEY = "sabretache.editor.1";
/** The most steps that can be undone, and the most of those that outlive a reload. */
const [MOST_UNDONE, MOST_KEPT] = [200, 10];

export class Desk {
  /** @type {Draft} */
  draft = { text: "", document: null, sketch: null, vocabulary: null, problems: [] };
  /** @type {Path} What is selected; the empty path is the scenario itself. */
  selection = [];
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** Why the last change was not made. */
  trouble = "";
  /** Changes are made one at a time, each to what the last one left. */
  #latest = Promise.resolve();
  #onchange;
  #kept = new Kept(KEY, { text: "", past: this.past, selection: this.selection });

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
  }

  /**
   * Takes up the work that this browser kept, or else the text that `start` gives.
   * @param {() => Promise<string>} start
   */
  resume(start) {
    const kept = this.#kept.recall();
    return this.#queue(async () => {
      this.draft = await read(kept.text || (await start()));
      [this.past, this.selection] = [kept.past, kept.selection];
    });
  }

  /**
   * Puts another text in place of this one, as a step that can be undone.
   * @param {string | (() => Promise<string>)} text
   */
  open(text) {
    return this.#queue(async () => {
      this.#advance(await read(typeof text === "string" ? text : await text()));
      this.selection = [];
    });
  }

  /**
   * Makes edits as one step. They are worked out when their turn comes, and may name what to select.
   * @param {() => {edits: Edit[], select?: Path}} plan
   */
  edit(plan) {
    return this.#queue(async () => {
      const { edits, select } = plan();
      this.#advance(await read(this.draft.text, edits));
      this.selection = select ?? this.selection;
    });
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    return this.#queue(async () => {
      const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
      const text = from.at(-1);
      if (text === undefined) return;
      const draft = await read(text);
      from.pop();
      to.push(this.draft.text);
      this.draft = draft;
    });
  }

  /** @param {Path} path */
  select(path) {
    return this.#queue(async () => {
      this.selection = path;
    });
  }

  /** The text, once every change so far has been made. */
  async text() {
    await this.#latest;
    return this.draft.text;
  }

  /**
   * What the file says at `path`.
   * @param {Path} path
   */
  at(path) {
    /** @type {(value: any, step: string | number) => any} */
    const follow = (value, step) => (typeof step === "number" ? listOf(value) : value)?.[step];
    return path.reduce(follow, this.draft.document);
  }

  /**
   * The paths of the items of a list.
   * @param {Path} path
   */
  items(path) {
    return listOf(this.at(path)).map((_, index) => [...path, index]);
  }

  /**
   * A place as the file would write it.
   * @param {Point} point
   */
  written(point) {
    const cm = this.draft.vocabulary?.measure.cm ?? 1;
    return point.map((length) => Math.round((length / cm) * 100) / 100);
  }

  /** @param {Draft} draft */
  #advance(draft) {
    if (draft.text === this.draft.text) return;
    this.past = [...this.past, this.draft.text].slice(-MOST_UNDONE);
    this.future = [];
    this.draft = draft;
  }

  /** @param {() => Promise<void>} task */
  #queue(task) {
    this.#latest = this.#latest.then(async () => {
      try {
        await task();
        if (!this.at(this.selection)) this.selection = [];
        const work = { text: this.draft.text, selection: this.selection, past: [] };
        if (!this.#kept.keep({ ...work, past: this.past.slice(-MOST_KEPT) })) this.#kept.keep(work);
        this.trouble = this.#kept.trouble;
      } catch (error) {
        this.trouble = /** @type {Error} */ (error).message;
      }
      this.#onchange();
    });
    return this.#latest;
  }
}

/**
 * The loader takes a lone value for a list of one.
 * @param {any} value
 * @returns {any[]}
 */
export const listOf = (value) => (value === undefined || value === null ? [] : [value].flat());

/** @type {(path: Path, owner: Path) => boolean} */
export const isWithin = (path, owner) => owner.every((step, index) => step === path[index]);

/** @type {(one: Path, other: Path) => boolean} */
export const isSame = (one, other) => one.length === other.length && isWithin(one, other);

/**
 * The key of the list that holds what `path` leads to: "unit", "brigade", "terrain" and so on.
 * @param {Path} path
 */
export const kindOf = (path) => path.at(-2) ?? "scenario";

/** @type {(text: string, edits?: Edit[]) => Promise<Draft>} */
const read = (text, edits = []) => post("editor", { text, edits });
