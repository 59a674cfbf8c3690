/** Opening and saving the scenario's file. Its text keeps the file's line endings and first mark. */

import { readText } from "../api.js";
import { h } from "../dom.js";

const BYTE_ORDER_MARK = "\ufeff";
/** How long a download has to begin. */
const DOWNLOAD_MS = 60_000;

/** @param {File} file */
export async function open(file) {
  const { text, crlf } = await readText(file);
  const [first, second, third] = new Uint8Array(await file.slice(0, 3).arrayBuffer());
  return dressed(text, crlf, first === 0xef && second === 0xbb && third === 0xbf);
}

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
  dressed(text, model.includes("\r\n"), model.startsWith(BYTE_ORDER_MARK));

/** @type {(text: string, crlf: boolean, isMarked: boolean) => string} */
const dressed = (text, crlf, isMarked) =>
  (isMarked ? BYTE_ORDER_MARK : "") + (crlf ? text.replaceAll("\n", "\r\n") : text);
