/** What the player can do, and the requests that it takes. */

import { ApiError, get, post, within } from "../api.js";
import { save } from "../files.js";
import { Playback } from "./playback.js";
import { isPresent, isUmpiring, receive, select } from "./state.js";

/** @import {Reply, ReplyRequest, UmpireEdit, View} from "server" */
/** @import {State, Wish} from "./state.js" */

const RETRY_MS = 1000;
/** How often a seat asks what the others have done. */
const POLL_MS = 400;
/** A request that was out when a phone fell asleep may never be answered. */
const FROM_A_SEAT = within(15_000);

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * What to tell the player of a request about a game that has failed.
 * @param {ApiError} error
 */
export function explain({ status, message }) {
  if (status === 0) return `${message} The game is saved, and goes on when it is back.`;
  if (status === 404) {
    return "This game is not among the saved games. If it was moved or deleted, put it back and reload.";
  }
  if (status === 409) {
    return "The game had moved on since this page showed it, so that was not taken. This is how it stands.";
  }
  return message;
}

export class Game {
  #changed;
  #once;
  #by;
  /** @type {Promise<void> | null} */
  #planning = null;

  /**
   * @param {State} state
   * @param {string | null} route The game's on the server; a replay has none.
   * @param {() => void} changed Called after every change of `state`.
   * @param {(action: () => unknown) => Promise<void>} once Runs what a press of the player's does.
   */
  constructor(state, route, changed, once) {
    this.state = state;
    this.route = route;
    this.#changed = changed;
    this.#once = once;
    this.#by = state.view.seat === "all" ? undefined : FROM_A_SEAT;
    this.playback = new Playback(state, () => {
      changed();
      if (!isPresent(state)) return;
      if (state.watching && state.view.prompt?.kind === "watch") this.#send("continue");
      else this.#survey();
    });
  }

  async saveRecord() {
    try {
      const { name, text } = await get(`${this.route}/record`);
      save(text, name);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Shows what the other seats do, for as long as the page is open. */
  async followOthers() {
    let trouble = "";
    const say = (/** @type {string} */ problem) => {
      if (problem !== trouble) this.set({ problem });
      trouble = problem;
    };
    for (;;) {
      await pause(POLL_MS);
      say(await this.#askForNews().then(() => "", explain));
    }
  }

  async #askForNews() {
    const { state } = this;
    const { view } = state;
    /** @type {View | null} */
    const news = state.busy ? null : await get(`${this.route}?after=${view.version}`, this.#by);
    if (!news || state.busy || state.view !== view) return;
    const isFollowing = state.playing || isPresent(state);
    receive(state, news);
    select(state, []);
    if (news.from < view.log.length) this.playback.seek(Infinity);
    else if (isFollowing) this.playback.play();
    else this.#changed();
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    Object.assign(this.state, changes);
    this.#changed();
  }

  /**
   * @param {number[]} units
   * @param {number | null} commander
   */
  select(units, commander = null) {
    select(this.state, units, commander);
    this.set({ problem: "" });
    this.#survey();
  }

  /**
   * Asks what `wish` would come to. One request is out at a time, and then the newest wish is sent.
   * @param {Wish | null} wish
   */
  async wish(wish) {
    const { state } = this;
    // A drag can outlast the selection that it began with.
    if (wish && !state.selection.length && state.commander === null) return;
    this.set(wish ? { wish } : { wish, plan: null, planned: null });
    if (isUmpiring(state)) return;
    this.#planning ??= this.#plan().finally(() => {
      this.#planning = null;
    });
    await this.#planning;
  }

  /**
   * Carries out a wish, unless it is refused or the map is showing the past.
   * @param {Wish | null} wish
   */
  async commit(wish = this.state.wish) {
    const { state } = this;
    if (!wish || !isPresent(state)) return;
    await this.#once(async () => {
      await this.wish(wish);
      if (state.planned === wish && state.plan?.reply) await this.#send(state.plan.reply);
    });
  }

  /** @param {UmpireEdit} edit */
  async edit(edit) {
    await this.#once(() => this.#send({ edit }, "unit" in edit ? [edit.unit] : []));
  }

  /** @param {Reply} reply */
  async reply(reply) {
    await this.#once(() => this.#send(reply));
  }

  /** Takes back the order that is being made, or else the last reply. */
  async undo() {
    const { wish, view } = this.state;
    if (wish) await this.#once(() => this.wish(null));
    else if (view.can_undo) await this.reply("undo");
  }

  /** Has the finished game reviewed, a turn at a time. */
  async review() {
    const { state } = this;
    const { view } = state;
    if (state.review !== null) return;
    this.set({ review: { progress: 0, chances: [], story: null }, problem: "" });
    try {
      for (let isDone = false; !isDone && state.view === view; ) {
        const review = await post(`${this.route}/review`, {});
        if (state.view === view) this.set({ review });
        isDone = review.story !== null;
      }
    } catch (error) {
      state.review = null;
      this.#fail(error);
    }
  }

  /** Goes to the present, where two generals wait to be asked again. */
  catchUp() {
    this.state.watching = false;
    this.playback.seek(Infinity);
  }

  /**
   * @param {Reply} reply
   * @param {number[]} selection What is selected afterwards.
   */
  async #send(reply, selection = []) {
    const { state } = this;
    if (state.busy) return;
    this.set({ busy: true, problem: "" });
    const { version, log } = state.view;
    try {
      /** @type {ReplyRequest} */
      const request = { version, from: log.length, reply };
      receive(state, await post(`${this.route}/reply`, request, this.#by));
    } catch (error) {
      state.busy = false;
      return this.#fail(error);
    }
    select(state, selection);
    Object.assign(state, { busy: false, survey: null });
    if (reply === "undo" || selection.length) this.playback.seek(Infinity);
    else this.playback.play();
  }

  async #plan() {
    const { state } = this;
    while (state.wish && state.wish !== state.planned) {
      const { wish, view, selection: units, commander } = state;
      const request = { version: view.version, units, commander: commander ?? undefined, ...wish };
      try {
        const plan = await post(`${this.route}/plan`, request, this.#by);
        if (state.wish && state.selection === units) this.set({ plan, planned: wish });
      } catch (error) {
        return state.view === view ? this.#fail(error) : undefined;
      }
    }
  }

  async #survey() {
    const { state } = this;
    const { view, selection, survey } = state;
    if (!this.route || survey || !selection.length || !isPresent(state)) return;
    try {
      const survey = await get(`${this.route}/unit/${selection[0]}`);
      if (state.view === view && state.selection[0] === selection[0]) this.set({ survey });
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * Says what went wrong, and fetches the game again if the page may be out of step with it.
   * @param {unknown} error
   */
  #fail(error) {
    if (!(error instanceof ApiError)) throw error;
    if (this.state.busy) return;
    const isLost = error.status === 0;
    this.set({ problem: explain(error), watching: false });
    if (!isLost) this.wish(null);
    if (isLost || error.status === 409) this.#refresh(isLost ? "" : explain(error));
  }

  /**
   * Asks for the game until the server answers. If it is as it was, so is the order being made.
   * @param {string} problem What to say then.
   */
  async #refresh(problem) {
    const { state } = this;
    this.set({ busy: true });
    try {
      const view = await this.#awaitServer();
      if (view.version !== state.view.version) {
        receive(state, view);
        select(state, []);
      }
      Object.assign(state, { busy: false, problem });
      this.playback.seek(Infinity);
      this.wish(state.wish);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.set({ busy: false, problem: explain(error) });
    }
  }

  /** @returns {Promise<View>} */
  async #awaitServer() {
    for (;;) {
      try {
        return await get(`${this.route}`, this.#by);
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 0) throw error;
      }
      await pause(RETRY_MS);
    }
  }
}
