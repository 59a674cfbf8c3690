/** The scenario's parts and its problems, each a click away from its form. */

import { ApiError } from "../api.js";
import { button, h } from "../dom.js";
import { isSame, kindOf } from "./paths.js";

/** @import {Desk} from "./desk.js" */
/** @import {DraftProblem} from "server" */
/** @import {Path} from "./paths.js" */

/**
 * @param {Desk} desk
 * @param {(path: Path) => void} show
 */
export function parts(desk, show) {
  const faulty = new Set(desk.draft.problems.map(({ path }) => `${path}`));
  const entry = (/** @type {Path} */ path) => {
    const { name, kind } = desk.at(path) ?? {};
    const tint = path[0] === "side" ? `side-${path[1]}` : "";
    const label = [`${name ?? kind ?? kindOf(path)}`, faulty.has(`${path}`) && " ⚠"];
    return button(label, () => show(path), {
      class: `is-${kindOf(path)} ${tint}`,
      "aria-current": isSame(path, desk.selection) && "true",
      "data-key": `part ${path}`,
    });
  };
  const brigade = (/** @type {Path} */ path) => [path, ...desk.items([...path, "unit"])];
  const side = (/** @type {Path} */ path) => [
    path,
    ...desk.items([...path, "brigade"]).flatMap(brigade),
  ];
  /** @type {(title: string, key: string) => HTMLElement[]} */
  const section = (title, key) => {
    const paths = desk.items([key]);
    return paths.length ? [h("h3", {}, title), ...paths.map(entry)] : [];
  };
  return [
    entry([]),
    ...desk.items(["side"]).flatMap(side).map(entry),
    ...section("Objectives", "objective"),
    ...section("Terrain", "terrain"),
  ];
}

/**
 * @param {Desk["draft"]} draft
 * @param {(problem: DraftProblem) => void} show
 */
export function problems(draft, show) {
  if (!draft.isRead) return h("p", {}, "The text has not been checked.");
  if (!draft.problems.length) return h("p", { class: "sound" }, "✓ No problems.");
  return draft.problems.map((problem) => {
    const { file, line, error } = problem;
    const place = line !== null && (file ? `${file}, line ${line}: ` : `Line ${line}: `);
    const look = { class: error ? "problem" : "problem warning" };
    const words = [place, ...wording(problem)];
    return line === null || file ? h("p", look, words) : button(words, () => show(problem), look);
  });
}

/** @param {Pick<DraftProblem, "message" | "help">} problem */
export const wording = ({ message, help }) => [h("strong", {}, message), help && ` — ${help}`];

/**
 * Why a request failed, with any advice.
 * @param {Error} error
 */
export function reasons(error) {
  const problems = error instanceof ApiError ? error.problems : [];
  const lines = problems.map(({ message, help }) => (help ? `${message} — ${help}` : message));
  return lines.length ? [...new Set(lines)] : [error.message];
}
