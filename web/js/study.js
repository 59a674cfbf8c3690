/** Running one of the laboratory's studies on every core, and showing how it stands. */

import { ApiError, get, post, posters } from "./api.js";
import { attempt } from "./kept.js";

/** @import {Batch, Fought, Progress, Work} from "server" */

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
      // What it had found still stands. A reload ends an engine that is in the page, and that is no fault.
      if (this.progress) this.progress = { ...this.progress, work: null, stopped: true };
      if (error.status !== 404) this.failure = error;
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
   * @param {ReturnType<typeof posters>} lanes
   * @param {AbortSignal} signal
   */
  async #fight({ id, arms, done }, work, lanes, signal) {
    let taken = 0;
    let handedIn = Promise.resolve();
    let hasFailed = false;
    const fail = () => {
      hasFailed = true;
    };
    const keepBusy = async (/** @type {(typeof lanes)[number]} */ lane) => {
      while (taken < work.count && !signal.aborted && !hasFailed) {
        const share = Math.ceil((work.count - taken) / lanes.length);
        const size = Math.max(work.least, Math.min(this.#batch, share, work.most));
        const [after, count] = [done + taken, Math.min(size, work.count - taken)];
        /** @type {Batch} */
        const batch = { arms, first: work.first + taken, count };
        const [start, fought] = [performance.now(), lane("lab/battles", batch)];
        taken += count;
        handedIn = handedIn.then(async () => this.#handIn(id, { after, accounts: await fought }));
        handedIn.catch(fail);
        await fought.catch(fail);
        const fitting = Math.ceil((count * BATCH_MS) / (performance.now() - start));
        this.#batch = Math.min(fitting, 2 * this.#batch);
      }
    };
    await Promise.all(lanes.map(keepBusy));
    await handedIn.catch((error) => signal.aborted || Promise.reject(error));
  }

  /**
   * @param {string} id
   * @param {Fought} fought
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
