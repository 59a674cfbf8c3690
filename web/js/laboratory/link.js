/** A link that carries a rule. It is in the fragment, which a browser sends to no host. */

/** @import {State} from "./work.js" */

/** @param {State} state */
export function linkTo({ battle, text }) {
  const link = new URL(location.href);
  link.hash = `${new URLSearchParams({ ...("scenario" in battle && { battle: battle.scenario }), rule: text })}`;
  return link.href;
}

/**
 * What the page's address carries, if anything. It is taken out, so that a reload keeps later work.
 * @param {string[]} scenarios The battles that a link may name.
 * @returns {Partial<State> | undefined}
 */
export function fromLink(scenarios) {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [text, scenario] = [parts.get("rule"), scenarios.find((id) => id === parts.get("battle"))];
  if (text === null) return undefined;
  history.replaceState(null, "", location.href.split("#")[0]);
  return { text, ...(scenario && { battle: { scenario } }) };
}
