/** Going from one page to another. */

import { ApiError, post } from "./api.js";
import { attempt } from "./kept.js";

const HANDED = "sabretache.handed";

/**
 * The address of a page, such as "table".
 * @param {string} page
 * @param {Record<string, string>} query
 */
export function addressOf(page, query = {}) {
  const isOneFile = document.getElementById("pages") !== null;
  if (isOneFile) return `?${new URLSearchParams({ page, ...query })}`;
  return [`${page}.html`, `${new URLSearchParams(query)}`].filter(Boolean).join("?");
}

/** @param {string} game Its id. */
export function tableOf(game) {
  return addressOf("table", { game });
}

/**
 * Leaves for `address`. It never settles, so whatever waits for it takes no other press meanwhile.
 * @param {string} address
 * @returns {Promise<never>}
 */
export function leaveFor(address) {
  // The Back button may bring this page out of the browser's memory, still waiting.
  window.addEventListener("pageshow", () => location.reload());
  location.assign(address);
  return new Promise(() => {});
}

/**
 * Begins a game, and goes to it. What the generals have done in it is played from the start.
 * @param {string} route
 * @param {unknown} request
 */
export async function beginGame(route, request) {
  return leaveFor(`${tableOf((await post(route, request)).id)}#new`);
}

/** Begins the first game, and goes to it. */
export async function beginLesson() {
  return leaveFor(tableOf((await post("lesson", {})).id));
}

/**
 * Goes to a page with the text of a scenario.
 * @param {string} page
 * @param {string} text
 */
export function handTo(page, text) {
  try {
    sessionStorage.setItem(HANDED, text);
  } catch {
    const message = "This browser will not carry it to another page. Save it, and open the file.";
    throw new ApiError(message, 0);
  }
  return leaveFor(addressOf(page));
}

/** The text that was handed to this page, if any. It is given once. */
export function handed() {
  const text = attempt(() => sessionStorage.getItem(HANDED));
  if (text) sessionStorage.removeItem(HANDED);
  return text;
}
