/** The battle and the rule in this tab. The rule's text is the truth; the engine changes and reads it. */

import { ApiError, post } from "../api.js";
import { clubRules } from "../club.js";
import { plain } from "../files.js";
import { Kept } from "../kept.js";

/** @import {Edit, Experiment, RuleDraft, RuleRevision} from "server" */
/** @typedef {{scenario: string} | {text: string}} Battle A built-in one, or a file's text. */
/**
 * @typedef {object} State
 * @property {Battle} battle
 * @property {string} text
 * @property {string} name That of the text's first rule.
 * @property {string} keptAs The club rule that the text came from, or was last kept as.
 * @property {string[]} past
 */

const KEY = "sabretache.laboratory.1";
export const BLANK = "format = 1\n";
const MOST_UNDONE = 30;
/** How long typing in the text must rest before it is read. */
const TYPING_MS = 400;

export class Work {
  /** @type {Kept<State>} */
  kept = new Kept(KEY, {
    battle: { scenario: "meeting" },
    text: BLANK,
    name: "",
    keptAs: "",
    past: [],
  });
  state = this.kept.recall();
  /** @type {RuleDraft | undefined} There is none if the battle itself cannot be read. */
  draft;
  /** @type {ApiError | undefined} Why that is, or why the last change was not made. */
  failure;
  /** @type {WeakSet<RuleDraft>} The drafts in which every part is where it is now. */
  #lineage = new WeakSet();
  #typing = 0;
  /** Changes are made one at a time, each to what the last one left. */
  #latest = Promise.resolve();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @returns {Experiment} */
  get experiment() {
    return { ...this.state.battle, rules: clubRules(), change: { file: this.state.text } };
  }

  /** Whether the rule can be used as it stands. */
  get isSound() {
    return !!this.draft && this.draft.errors.length === 0 && !this.draft.form?.unfinished;
  }

  /** Settles once all that has been typed or chosen has been read. */
  settled() {
    return this.#typing ? this.change({}) : this.#latest;
  }

  /**
   * Makes a change that Undo takes back, if it is of the text.
   * @param {Partial<State>} news
   */
  change(news) {
    return this.#queue(async () => {
      if (news.text !== undefined) this.#rewrite(news.text);
      Object.assign(this.state, news.text !== undefined && { keptAs: "" }, news);
      await this.#read([]);
    });
  }

  /**
   * Makes the edits of a control, unless what they were made for has been typed over or undone.
   * @param {Edit[]} edits
   * @param {RuleDraft} drawn The draft whose form has that control.
   */
  edit(edits, drawn) {
    return this.#queue(() => {
      const isCurrent = this.#lineage.has(drawn) && this.draft?.text === plain(this.state.text);
      return this.#read(isCurrent ? edits : []);
    });
  }

  undo() {
    return this.#queue(async () => {
      this.state.text = this.state.past.pop() ?? this.state.text;
      await this.#read([]);
    });
  }

  /** @param {string} text What is in the text box. */
  type(text) {
    if (this.#typing) this.state.text = text;
    else this.#rewrite(text);
    this.kept.keep(this.state);
    clearTimeout(this.#typing);
    this.#typing = window.setTimeout(() => this.change({}), TYPING_MS);
  }

  /** @param {string} text */
  #rewrite(text) {
    const { state } = this;
    if (text !== state.text) state.past = [...state.past, state.text].slice(-MOST_UNDONE);
    state.text = text;
  }

  /** @param {Edit[]} edits */
  async #read(edits) {
    const { text } = this.state;
    /** @type {RuleRevision} */
    const revision = { experiment: { ...this.experiment, change: undefined }, text, edits };
    try {
      /** @type {RuleDraft} */
      const draft = await post("lab/rule", revision);
      // Whatever was typed meanwhile stands, and is read next.
      if (this.state.text !== text) return;
      if (edits.length) this.#rewrite(draft.text);
      const isInPlace = edits.length
        ? edits.every(({ op }) => op === "set")
        : draft.text === this.draft?.text;
      if (!isInPlace) this.#lineage = new WeakSet();
      this.#lineage.add(draft);
      [this.draft, this.failure, this.state.name] = [draft, undefined, draft.form?.name ?? ""];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failure = error;
      if (!edits.length) this.draft = undefined;
    }
  }

  /** @param {() => Promise<void>} task */
  #queue(task) {
    clearTimeout(this.#typing);
    this.#typing = 0;
    const done = this.#latest.then(async () => {
      await task();
      this.kept.keep(this.state);
      this.#changed();
    });
    this.#latest = done.catch(() => {});
    return done;
  }
}
