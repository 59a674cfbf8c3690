/** Picking a battle, and a rule to start from. */

import { clubList } from "../club.js";
import { button, byId, h } from "../dom.js";
import { deliberate } from "../menus.js";
import { inForce } from "../rules.js";
import { spend } from "../taps.js";
import { BLANK } from "./work.js";

/** @import {CookbookRule, ScenarioCard} from "server" */
/** @import {Work} from "./work.js" */

/**
 * @param {Work} work
 * @param {ScenarioCard[]} scenarios
 */
export function battleChoice(work, scenarios) {
  const { state, draft } = work;
  const chosen = "scenario" in state.battle && state.battle.scenario;
  const options = scenarios.map(({ id, name, units }) =>
    h("option", { value: id, selected: id === chosen }, `${name} (${units} units)`),
  );
  const isListed = scenarios.some(({ id }) => id === chosen);
  const own =
    !isListed && h("option", { selected: true, disabled: true }, draft?.battle ?? "Your own");
  const onchange = () => work.change({ battle: { scenario: select.value } });
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { "aria-label": "The battle", "data-key": "battle", onchange },
    own,
    options,
  );
  return [
    h(
      "div",
      { class: "row" },
      deliberate(select),
      button("Open a scenario…", () => byId("battle-file").click()),
    ),
    draft && inForce(draft.rules),
    clubList(
      () => work.change({}),
      ({ name, text }) => work.change({ text, keptAs: name }),
    ),
  ];
}

/**
 * @param {Work} work
 * @param {CookbookRule[]} cookbook
 */
export function ruleSources(work, cookbook) {
  const options = cookbook.map(({ name, summary }) =>
    h("option", { value: name }, `${name.replaceAll("-", " ")}: ${summary}`),
  );
  const onchange = () => work.change({ text: cookbook[select.selectedIndex - 1].text });
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { "aria-label": "The cookbook", "data-key": "cookbook", onchange },
    h("option", { selected: true, disabled: true }, "Pick one from the cookbook…"),
    options,
  );
  const afresh = () => {
    spend();
    work.change({ text: BLANK });
  };
  return [
    deliberate(select),
    button("Open a file…", () => byId("rule-file").click()),
    button("Start afresh", afresh, { disabled: work.state.text === BLANK }),
    button("Undo", () => work.undo(), { disabled: !work.state.past.length, "data-key": "undo" }),
  ];
}
