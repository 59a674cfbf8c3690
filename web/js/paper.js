/** Showing a report or a sheet over the page, to be read, printed or saved. */

import { button, h } from "./dom.js";
import { fileName, save } from "./files.js";

/** @param {import("server").Paper} paper */
export function showPaper({ title, html }) {
  const frame = h("iframe", { title, srcdoc: html, sandbox: "allow-same-origin allow-modals" });
  const bar = h(
    "header",
    { class: "masthead" },
    h("h2", {}, title),
    button("Print", () => frame.contentWindow?.print()),
    button("Save", () => save(html, fileName(title, "html"))),
    button("Close", () => dialog.close(), { autofocus: true }),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "paper", onclose: () => dialog.remove() }, bar, frame);
  document.body.append(dialog);
  dialog.showModal();
}
