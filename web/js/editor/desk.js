/** The scenario being edited. Its text is the truth; the server changes it and reads it. */

import { ApiError, post } from "../api.js";
import { clubRules } from "../club.js";
import { Kept } from "../kept.js";
import { like } from "./file.js";
import { listOf } from "./paths.js";

/** @import {Point} from "../map/geometry.js" */
/** @import {Draft, Edit} from "server" */
/** @import {Path} from "./paths.js" */
/** @typedef {Pick<Draft, "text" | "problems"> & Partial<Draft> & {isRead?: true}} LocalDraft */
/** @typedef {{text: string, name: string, past: string[], selection: Path}} Work */

const KEY = "sabretache.editor.1";
/** The most steps that can be undone, and the most of those that outlive a reload. */
const [MOST_UNDONE, MOST_KEPT] = [200, 10];
/** How long typing in the text must rest before it is read. */
const TYPING_MS = 400;

export class Desk {
  /** @type {LocalDraft} */
  draft = { text: "", problems: [] };
  /** The scenario's name, when its text could last be read. */
  name = "";
  /** @type {Path} What is selected; the empty path is the scenario itself. */
  selection = [];
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {Error | undefined} Why the last thing that was asked for was not done. */
  failure;
  /** @type {(() => unknown) | undefined} Sends again what the server was not there to take. */
  retry;
  /** @type {Kept<Work>} */
  kept = new Kept(KEY, { text: "", name: "", past: this.past, selection: this.selection });
  /** @type {string | undefined} What has been typed under Text, until it is the draft. */
  #typed;
  #typingTimer = 0;
  /** Changes are made one at a time, each to what the last one left. */
  #latest = Promise.resolve(true);
  #onchange;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
  }

  /** The text, with all that has been typed. */
  get text() {
    return this.#typed ?? this.draft.text;
  }

  /** The text, once the changes that are under way have been made. Typing waits for no server. */
  async finalText() {
    this.readTyped();
    if (this.#typed === undefined) await this.#latest;
    return this.text;
  }

  /**
   * Takes up work that this browser kept.
   * @param {Work} work
   */
  resume({ text, name, past, selection }) {
    return this.#change(async () => {
      Object.assign(this, { draft: unread(text), name, past, future: [], selection });
      await this.#read(text);
    });
  }

  /**
   * Puts another text in place of this one, as a step that can be undone.
   * @param {() => Promise<string>} fetch
   */
  open(fetch) {
    return this.#change(async () => {
      const text = await fetch();
      [this.name, this.selection] = ["", []];
      await this.#read(text);
    });
  }

  /**
   * Takes what is in the text box. It is read when the typing rests.
   * @param {string} text
   */
  type(text) {
    this.#typed = like(text, this.text);
    clearTimeout(this.#typingTimer);
    this.#typingTimer = window.setTimeout(() => this.readTyped(), TYPING_MS);
  }

  /** Keeps and reads at once whatever has been typed. */
  readTyped() {
    const typed = this.#typed;
    if (!this.#typingTimer || typed === undefined) return;
    clearTimeout(this.#typingTimer);
    this.#typingTimer = 0;
    this.#keep();
    this.#change(async () => {
      this.selection = [];
      await this.#read(typed).finally(() => {
        if (this.#typed === typed && !this.#typingTimer) this.#typed = undefined;
      });
    });
  }

  /**
   * Makes edits as one step. They are worked out when their turn comes, and may name what to select.
   * @param {() => {edits: Edit[], select?: Path}} plan
   */
  edit(plan) {
    return this.#change(async () => {
      const [{ edits, select }, { text }] = [plan(), this.draft];
      if (!edits.length) return;
      const again = () => this.edit(() => ({ edits: this.text === text ? edits : [], select }));
      const draft = await this.#send({ text, edits }, again);
      this.#advance({ ...draft, text: like(draft.text, text) });
      this.selection = select ?? this.selection;
    });
  }

  /** Reads the text again, as when the club's rules have changed. */
  reread() {
    return this.#change(() => this.#read(this.draft.text));
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    return this.#change(async () => {
      const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
      const text = from.pop();
      if (text === undefined) return;
      to.push(this.draft.text);
      this.draft = { ...this.draft, text };
      await this.#read(text);
    });
  }

  /** @param {Path} path */
  select(path) {
    return this.#queue(async () => {
      this.selection = path;
    });
  }

  /**
   * Does something with the text, and shows why if it fails.
   * @param {(text: string) => Promise<unknown>} task
   */
  use(task) {
    this.readTyped();
    return this.#queue(() => task(this.text));
  }

  /**
   * What the file says at `path`, with words and names as the loader reads them.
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

  /**
   * Makes `text` the draft, even if the server cannot read it.
   * @param {string} text
   */
  async #read(text) {
    let draft = unread(text);
    try {
      draft = { ...(await this.#send({ text }, () => this.reread())), text };
    } finally {
      this.#advance(draft);
    }
  }

  /** @type {(revision: {text: string, edits?: Edit[]}, again: () => unknown) => Promise<Draft>} */
  async #send(revision, again) {
    [this.failure, this.retry] = [undefined, undefined];
    try {
      return { ...(await post("editor", { ...revision, rules: clubRules() })), isRead: true };
    } catch (error) {
      if (error instanceof ApiError && error.status === 0) this.retry = again;
      throw error;
    }
  }

  /** @param {LocalDraft} draft */
  #advance(draft) {
    if (draft.text !== this.draft.text) {
      if (this.draft.text) this.past = [...this.past, this.draft.text].slice(-MOST_UNDONE);
      this.future = [];
    }
    this.draft = draft;
    this.name = `${this.at(["name"]) ?? this.name}`;
  }

  /** @param {() => Promise<void>} task */
  #change(task) {
    this.readTyped();
    return this.#queue(() => task().finally(() => this.#keep()));
  }

  /**
   * Runs `task` in its turn, and says whether it succeeded.
   * @param {() => Promise<unknown>} task
   */
  #queue(task) {
    this.#latest = this.#latest.then(async () => {
      if (!this.retry) this.failure = undefined;
      const succeeded = await task().then(
        () => true,
        (error) => {
          this.failure = error;
          return false;
        },
      );
      if (!this.at(this.selection)) this.selection = [];
      this.#onchange();
      return succeeded;
    });
    return this.#latest;
  }

  #keep() {
    const work = { text: this.text, name: this.name, selection: this.selection, past: [] };
    if (!this.kept.keep({ ...work, past: this.past.slice(-MOST_KEPT) })) this.kept.keep(work);
  }
}

/**
 * A text that the server has not read.
 * @type {(text: string) => LocalDraft}
 */
const unread = (text) => ({ text, problems: [] });
