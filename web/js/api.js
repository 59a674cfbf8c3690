/** Asking the engine, wherever it is. */

import { lanes, SILENCE, send } from "./transport.js";

/** @import {Failure, FileProblem, FileText} from "server" */
/** @import {Message, Send} from "./transport.js" */

/** A request that the engine refused, or that never reached it. */
export class ApiError extends Error {
  /**
   * @param {string} message A sentence for the player.
   * @param {number} status The HTTP status, or 0 if there was no answer.
   * @param {FileProblem[]} problems What is wrong with a file that was sent.
   */
  constructor(message, status, problems = []) {
    super(message);
    this.status = status;
    this.problems = problems;
  }
}

/**
 * @param {string} route What follows `/internal/`.
 * @param {Send} by
 */
export function get(route, by = send) {
  return request({ method: "GET", route }, by);
}

/**
 * @param {string} route
 * @param {unknown} value
 * @param {Send} by
 */
export function post(route, value, by = send) {
  const body = new Blob([JSON.stringify(value)], { type: "application/json" });
  return request({ method: "POST", route, body }, by);
}

/** @param {string} route */
export function remove(route) {
  return request({ method: "DELETE", route });
}

/**
 * A way of sending that counts a request as unanswered after so long.
 * @param {number} ms
 * @returns {Send}
 */
export function within(ms) {
  return (message) => send(message, AbortSignal.timeout(ms));
}

/**
 * A `post` for each request that can be worked on at once, until `signal` is given.
 * @param {AbortSignal} signal
 * @returns {((route: string, value: unknown) => Promise<any>)[]}
 */
export function posters(signal) {
  return lanes(signal).map((by) => (route, value) => post(route, value, by));
}

/**
 * Sends files' bytes as they are, to be read as the command line would. A line of JSON comes first.
 * @param {string} route What follows `/internal/file/`.
 * @param {File[]} files
 * @param {object} options
 */
export async function upload(route, files, options = {}) {
  const read = (/** @type {File} */ file) =>
    file.arrayBuffer().catch(() => {
      const message = `${file.name} has changed or moved since it was chosen. Open it again.`;
      throw new ApiError(message, 0);
    });
  const contents = await Promise.all(files.map(read));
  const sizes = files.map(({ name }, index) => [name, contents[index].byteLength]);
  const head = `${JSON.stringify({ files: sizes, options })}\n`;
  const body = new Blob([head, ...contents], { type: "application/octet-stream" });
  return request({ method: "POST", route: `file/${route}`, body });
}

/**
 * A file's text, with its line endings and any byte-order mark as they are.
 * @param {File} file
 * @returns {Promise<FileText["text"]>}
 */
export async function readText(file) {
  return (await upload("text", [file])).text;
}

/**
 * @param {Message} message
 * @param {Send} by
 * @returns {Promise<any>}
 */
async function request(message, by = send) {
  const response = await by(message).catch(() => null);
  const body = await response?.json().catch(() => undefined);
  if (response && !response.ok) {
    /** @type {Failure} */
    const { error, problems } = body ?? { error: `The server refused that (${response.status}).` };
    throw new ApiError(error, response.status, problems);
  }
  if (body === undefined) throw new ApiError(SILENCE, 0);
  return body;
}
