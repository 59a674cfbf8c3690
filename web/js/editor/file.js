/** Saving the scenario's file. Its text keeps the file's line endings and first mark. */

import { h } from "../dom.js";

const BYTE_ORDER_MARK = "\ufeff";
/** How long a download has to begin. */
const DOWNLOAD_MS = 60_000;

/**
 * Downloads `text` as a file.
 * @param {string} text
 * @param {string} name That of the scenario.
 */
export function save(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  h("a", { href, download: fileName(name, "toml") }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @type {(title: string, extension: string) => string} */
export function fileName(title, extension) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scenario"];
  return `${words.join("-").slice(0, 60)}.${extension}`;
}

/**
 * A file's text as the server and a text box have it: with no mark, and `\n` at the end of a line.
 * @param {string} text
 */
export const plain = (text) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

/**
 * A plain `text` with the line endings and the mark of `model`.
 * @type {(text: string, model: string) => string}
 */
export const like = (text, model) =>
  (model.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "") +
  (model.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
