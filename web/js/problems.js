/** Saying why the engine refused something. */

import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";

/** @import {FileProblem} from "server" */

/**
 * Runs `action`, and says in `place` why it was refused, if it was.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} action
 */
export async function reporting(place, action) {
  try {
    fill(place);
    await action();
  } catch (error) {
    fill(place, refusal(error)).scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {unknown} error
 * @param {string} [chosen] The name of the file that was sent.
 */
export function refusal(error, chosen) {
  if (!(error instanceof ApiError)) throw error;
  const { message, problems } = error;
  const repeats = message.toLowerCase().includes(problems[0]?.message.toLowerCase());
  const heading = problems.length && repeats ? "That cannot be opened." : message;
  return [h("p", {}, heading), ...listed(problems, chosen)];
}

/**
 * @param {FileProblem[]} problems
 * @param {string} [chosen] The file that need not be named.
 */
export function listed(problems, chosen) {
  return problems.map(({ message, help, file, line }) => {
    const place = file === chosen ? `Line ${line}: ` : `${file}, line ${line}: `;
    return h("p", {}, line && h("b", {}, place), message, help && h("small", {}, ` (${help})`));
  });
}
