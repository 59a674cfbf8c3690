/** Carries requests to the engine in a worker. It takes the place of `web/js/transport.js`. */

import * as database from "./database.js";
import { Engine } from "./engine.js";
import { isFull } from "./kept.js";

/** @import {Message, Send} from "../../web/js/transport.js" */
/** @import {Answer} from "./engine.js" */

export const SILENCE =
  "The engine cannot be loaded. It needs a recent browser, and a network on the first visit.";
const FAULT = "sabretache has met a fault of its own. Reload the page to go on.";
const FULL =
  "This browser's storage is full, so that was not taken. Delete some saved games, and try again.";
const BLOCKED =
  "This browser blocks site data, so it cannot keep or show a game. Allow site data for this page, and reload.";

const NOTHING_STORED = { games: [], record: null };
const engine = new Engine();
/** @type {Promise<unknown>} Requests are answered one at a time, each from what the last left. */
let latest = Promise.resolve();
let isBlocked = false;

/** Why no saved game can be seen, or else "". */
export const whyNoGames = () => (isBlocked ? BLOCKED : "");

/** @type {Send} */
export function send(message) {
  const response = latest.then(() => transact(message));
  latest = response.catch(() => {});
  return response;
}

/**
 * A worker for each core. They know nothing of saved games.
 * @type {(signal: AbortSignal) => Send[]}
 */
export function lanes(signal) {
  return Array.from({ length: navigator.hardwareConcurrency || 1 }, () => {
    const helper = new Engine();
    signal.addEventListener("abort", () => helper.stop());
    return async (message) => responseOf(await helper.ask(await callOf(message), signal));
  });
}

/**
 * Gives no answer until it is stored. If another tab changes the game meanwhile, the request is put
 * again, so that it is the engine that says what is to come of that.
 * @param {Message} message
 */
async function transact(message) {
  /** @type {string | null} */
  let wanted = null;
  for (;;) {
    const stored = await database.read(wanted).catch(() => NOTHING_STORED);
    isBlocked = stored === NOTHING_STORED;
    const answer = await engine.ask(await callOf(message, stored));
    const { record = null, writes = [] } = answer?.needs ?? {};
    if (record !== null) wanted = record;
    else if (isBlocked && message.route.startsWith("games/")) return failure(507, BLOCKED);
    else if (!writes.length) return responseOf(answer);
    else {
      try {
        if (await database.write(writes)) return responseOf(answer);
      } catch (error) {
        return failure(507, isFull(error) ? FULL : BLOCKED);
      }
    }
  }
}

/**
 * @param {Message} message
 * @param {object} stored
 */
async function callOf({ method, route, body = new Blob() }, stored = NOTHING_STORED) {
  return {
    method,
    route,
    type: body.type,
    body: new Uint8Array(await body.arrayBuffer()),
    stored: JSON.stringify({ ...stored, now: Date.now() }),
  };
}

/** @param {Answer | null} answer */
function responseOf(answer) {
  return answer ? new Response(answer.body, { status: answer.status }) : failure(500, FAULT);
}

/** @type {(status: number, error: string) => Response} */
function failure(status, error) {
  return new Response(JSON.stringify({ error, problems: [] }), { status });
}
