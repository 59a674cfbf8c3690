/**
 * Carries requests to `sabretache play`. Where there is no server, `wasm/js/transport.js` takes the
 * place of this file, and nothing else in the pages differs.
 */

/**
 * @typedef {object} Message
 * @property {string} method
 * @property {string} route What follows `/internal/`.
 * @property {Blob} [body] With its type.
 */
/** @typedef {(message: Message) => Promise<Response>} Send */

/** What to say when `send` fails. */
export const SILENCE = "The server does not answer. Is `sabretache play` still running?";

/** Why no saved game can be seen, which with a server is never so. */
export const whyNoGames = () => "";

/** @type {(message: Message, signal?: AbortSignal) => Promise<Response>} */
export function send({ method, route, body }, signal) {
  return fetch(`/internal/${route}`, { method, body, signal });
}

/**
 * Ways to send requests side by side, which keep every core busy until `signal` is given.
 * @type {(signal: AbortSignal) => Send[]}
 */
export function lanes(signal) {
  // The server spreads a request over its cores. The second is for when that one is nearly done.
  return [1, 2].map(() => (message) => send(message, signal));
}
