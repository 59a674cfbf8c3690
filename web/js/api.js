/** Talking to the server. */

/** @import {Failure, FileProblem, FileText} from "server" */

/** A request that the server refused, or that never reached it. */
export class ApiError extends Error {
  /**
   * @param {string} message A sentence for the player.
   * @param {number} status The HTTP status, or 0 if the server did not answer.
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
 * @returns {Promise<any>}
 */
export function get(route) {
  return request(route, {});
}

/**
 * @param {string} route What follows `/internal/`.
 * @param {unknown} body
 * @returns {Promise<any>}
 */
export function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  return request(route, { method: "POST", headers, body: JSON.stringify(body) });
}

/**
 * @param {string} route What follows `/internal/`.
 * @returns {Promise<any>}
 */
export function remove(route) {
  return request(route, { method: "DELETE" });
}

/**
 * Sends a file's bytes as they are, for the server to read as the command line would.
 * @param {string} route What follows `/internal/file/`.
 * @param {File} file
 * @param {object} options
 * @returns {Promise<any>}
 */
export async function upload(route, file, options = {}) {
  const body = await file.arrayBuffer().catch(() => {
    throw new ApiError(`${file.name} has changed or moved since it was chosen. Open it again.`, 0);
  });
  const query = new URLSearchParams({ name: file.name, options: JSON.stringify(options) });
  const headers = { "Content-Type": "application/octet-stream" };
  return request(`file/${route}?${query}`, { method: "POST", headers, body });
}

/**
 * A file's text, with its line endings and any byte-order mark as they are.
 * @param {File} file
 * @returns {Promise<FileText["text"]>}
 */
export async function readText(file) {
  return (await upload("text", file)).text;
}

/**
 * @param {string} route
 * @param {RequestInit} options
 */
async function request(route, options) {
  const response = await fetch(`/internal/${route}`, options).catch(() => null);
  const body = await response?.json().catch(() => undefined);
  if (response && !response.ok) {
    /** @type {Failure} */
    const { error, problems } = body ?? { error: `The server refused that (${response.status}).` };
    throw new ApiError(error, response.status, problems);
  }
  if (body === undefined) {
    throw new ApiError("The server does not answer. Is `sabretache play` still running?", 0);
  }
  return body;
}
