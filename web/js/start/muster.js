/** The form that starts a game: who plays each side, by which rules, and with whose dice. */

import { fill, h } from "../dom.js";

/** @import {Home, NewGame} from "./types.js" */

/**
 * @typedef {object} Battle
 * @property {string} name
 * @property {string} briefing
 * @property {string[]} sides
 * @property {Pick<NewGame, "scenario" | "text">} source
 */

/**
 * @param {HTMLElement} form
 * @param {Home} home
 * @param {Battle} battle
 * @param {(game: NewGame) => Promise<void>} start
 */
export function muster(form, { generals, rule_sets }, { name, briefing, sides, source }, start) {
  const players = ["human", generals.at(-1)].map((usual) => {
    const options = ["human", ...generals].map((value) =>
      h(
        "option",
        { value, selected: value === usual },
        value === "human" ? "A player" : `Computer: ${value}`,
      ),
    );
    return h("select", {}, options);
  });
  // The standard rules lie under every other set, so they are no choice.
  const rules = rule_sets
    .filter(({ id }) => id !== "standard")
    .map(({ id, summary }) => ({ id, ...tick(id, summary) }));
  const dice = tick("Real dice", "You roll them, and type what they show.");
  const umpire = tick("Umpire", "Any unit can be moved or changed, and the record says so.");
  const submit = h("button", { class: "primary" }, "Take the field");

  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await start({
      ...source,
      players: [players[0].value, players[1].value],
      rules: rules.filter(({ box }) => box.checked).map(({ id }) => id),
      typed_dice: dice.box.checked,
      umpire: umpire.box.checked,
    });
    submit.disabled = false;
  };
  form.hidden = false;
  fill(
    form,
    h("h2", {}, name),
    h("p", { class: "briefing" }, briefing),
    h(
      "div",
      { class: "players" },
      players.map((menu, side) =>
        h("label", { class: `side-${side}` }, h("b", {}, sides[side]), menu),
      ),
    ),
    h(
      "p",
      { class: "faint" },
      "Two players share this screen. Two computers fight while you watch.",
    ),
    submit,
    h(
      "fieldset",
      {},
      h("legend", {}, "Rule sets, laid over the standard rules"),
      rules.map(({ label }) => label),
    ),
    h("fieldset", {}, h("legend", {}, "Umpire mode"), dice.label, umpire.label),
  );
}

/**
 * @param {string} name
 * @param {string} meaning
 */
function tick(name, meaning) {
  const box = h("input", { type: "checkbox" });
  return {
    box,
    label: h("label", {}, box, h("span", {}, h("b", {}, name), " ", h("small", {}, meaning))),
  };
}
