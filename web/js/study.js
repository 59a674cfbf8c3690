/** Running one of the laboratory's studies on every core, and showing how it stands. */

import { ApiError, get, post, posters } from "./api.js";
import { attempt } from "./kept.js";

/** @import {Batch, BatchResult, Progress, Work} from "server" */
/** @typedef {ReturnType<typeof posters>[number]} Poster */

/** Batches are made larger or smaller until one takes about this long. */
const BATCH_MS = 250;

export class Study {
  /** @type {Progress | undefined} */
  progress;
  /** @type {Error | undefined} Why it could not begin, or go on. */
  failure;
  /** What it is about, so that the page can tell when that has changed. */
  subject = "";
  #key;
  #changed;
  /** @type {AbortController | undefined} There is one while it runs. */
  #running;
  #batch = 1;

  /**
   * Takes up the study that this tab had before a reload, or before it went to another page.
   * @param {string} key
   * @param {() => void} changed
   */
  constructor(key, changed) {
    this.#key = key;
    this.#changed = changed;
    Object.assign(
      this,
      attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "")),
    );
    window.addEventListener("pagehide", () => this.#keep());
    const { id, work } = this.progress ?? {};
    if (work) queueMicrotask(() => this.#run(() => get(`lab/studies/${id}`)));
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  /**
   * @param {"compare" | "balance"} kind
   * @param {object} request
   * @param {string} subject
   */
  start(kind, request, subject) {
    if (this.isRunning) return;
    [this.progress, this.subject] = [undefined, subject];
    this.#run(() => post(`lab/${kind}`, request));
  }

  /** Ends it with what the battles so far show. */
  stop() {
    this.#running?.abort();
  }

  /** @param {() => Promise<Progress>} begin */
  async #run(begin) {
    const running = new AbortController();
    [this.#running, this.failure, this.#batch] = [running, undefined, 1];
    this.#changed();
    try {
      this.progress = await begin();
      const lanes = posters(running.signal);
      while (this.progress.work && !running.signal.aborted) {
        await this.#fight(this.progress, this.progress.work, lanes, running.signal);
      }
      if (this.progress.work)
        this.progress = await post(`lab/studies/${this.progress.id}/stop`, {});
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // A reload ends an engine that is in the page, and that is no fault. What it had found stands.
      if (error.status !== 404) this.failure = error;
      else if (this.progress) this.progress = { ...this.progress, work: null, stopped: true };
    } finally {
      running.abort();
      this.#running = undefined;
    }
    this.#keep();
    this.#changed();
  }

  /**
   * Has each lane take batches of `work` until there are none, and hands them in in their order.
   * @param {Progress} progress
   * @param {Work} work
   * @param {Poster[]} lanes
   * @param {AbortSignal} signal
   */
  async #fight({ id, arms, done }, work, lanes, signal) {
    let taken = 0;
    let handedIn = Promise.resolve();
    const giveUp = () => {
      taken = work.count;
    };
    const keepBusy = async (/** @type {Poster} */ lane) => {
      while (taken < work.count && !signal.aborted) {
        const [after, count] = [done + taken, this.#sizeOf(work, work.count - taken, lanes.length)];
        const fought = this.#timed(lane, { arms, first: work.first + taken, count });
        taken += count;
        handedIn = handedIn.then(async () => this.#handIn(id, { after, accounts: await fought }));
        handedIn.catch(giveUp);
        await fought.catch(giveUp);
      }
    };
    await Promise.all(lanes.map(keepBusy));
    await handedIn.catch((error) => signal.aborted || Promise.reject(error));
  }

  /**
   * How many of the battles that are `left` go in the next batch. The last are shared among the `lanes`.
   * @type {(work: Work, left: number, lanes: number) => number}
   */
  #sizeOf({ least, most }, left, lanes) {
    return Math.min(left, Math.max(least, Math.min(this.#batch, Math.ceil(left / lanes), most)));
  }

  /**
   * Has a batch fought, and sizes the next by how long that takes.
   * @type {(lane: Poster, batch: Batch) => Promise<string>}
   */
  async #timed(lane, batch) {
    const start = performance.now();
    const accounts = await lane("lab/battles", batch);
    const fitting = Math.ceil((batch.count * BATCH_MS) / (performance.now() - start));
    this.#batch = Math.min(fitting, 2 * this.#batch);
    return accounts;
  }

  /**
   * @param {string} id
   * @param {BatchResult} fought
   */
  async #handIn(id, fought) {
    this.progress = await post(`lab/studies/${id}`, fought);
    this.#changed();
  }

  #keep() {
    const { progress, subject } = this;
    attempt(() => {
      sessionStorage.removeItem(this.#key);
      sessionStorage.setItem(this.#key, JSON.stringify({ progress, subject }));
    });
  }
}
