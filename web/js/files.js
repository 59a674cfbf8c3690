/** The user's files, on their way in and out. */

import { h } from "./dom.js";

/** How long a download has to begin. */
const DOWNLOAD_MS = 60_000;

/**
 * Downloads `text` as a file.
 * @param {string} text
 * @param {string} name The file's.
 */
export function save(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @type {(title: string, extension: string) => string} */
export function fileName(title, extension) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scenario"];
  return `${words.join("-").slice(0, 60)}.${extension}`;
}

/**
 * Asks for files, and passes on any that are chosen. The same ones can then be chosen again.
 * @param {HTMLElement} input
 * @param {(files: File[]) => unknown} take
 */
export function onChoosing(input, take) {
  const chooser = /** @type {HTMLInputElement} */ (input);
  chooser.disabled = false;
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length) take(files);
  });
}

/**
 * A file's text as the engine and a text box have it: with no mark, and `\n` at the end of a line.
 * @param {string} text
 */
export const plain = (text) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
