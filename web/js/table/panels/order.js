/** The card of an order that has yet to be given: all that the player should know first. */

import { button, h } from "../../dom.js";
import { percent } from "../words.js";
import { chargeOdds, checkOdds } from "./odds.js";

/** @import {Plan} from "server" */
/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function orderCard(game) {
  const { plan, planned, view } = game.state;
  if (!plan || !planned) return null;
  const { field } = view;
  const refusal = plan.refusal && h("p", { class: "problem" }, plan.refusal);
  if (planned.ride) return refusal && h("div", { class: "slip" }, refusal);
  const hindrances = plan.moves.flatMap(({ unit, hindrance }) =>
    hindrance ? `${field.units[unit].name}: ${hindrance}` : [],
  );
  const threats = plan.threats.map(({ unit, mover, check }) => {
    const [rider, prey] = [field.units[unit].name, field.units[mover].name];
    return `${rider} may support charge ${prey}: ${check.need}, ${percent(check.pass)}.`;
  });
  const verb = planned.rally
    ? "Rally"
    : planned.charge === undefined
      ? "Give the order"
      : "Charge!";
  return h(
    "div",
    { class: `slip stack side-${view.prompt?.side}` },
    h("h2", {}, plan.refusal ? "That cannot be done" : plan.text),
    refusal,
    threats.map((text) => h("p", { class: "problem" }, text)),
    [...hindrances, ...plan.notes].map((text) => h("p", { class: "caution" }, text)),
    plan.initiative && !refusal && h("p", { class: "faint" }, "On initiative: it needs no check."),
    plan.check &&
      checkOdds(field, plan.check, Math.max(1, ...plan.moves.map(({ steps }) => steps.length))),
    plan.odds && chargeOdds(field, plan.odds),
    commanders(game, plan),
    h(
      "div",
      { class: "row actions" },
      plan.reply && button(verb, () => game.commit(), { class: "primary" }),
      button("Cancel", () => game.wish(null)),
    ),
  );
}

/**
 * The choice between the brigade's commander and the general, while both can give orders.
 * @param {Game} game
 * @param {Plan} plan
 */
function commanders(game, plan) {
  const { view, selection, wish, commander: chosen } = game.state;
  const { brigade } = view.field.units[selection[0]];
  const able = view.prompt?.kind === "orders" ? view.prompt.commanders : [];
  const own = able.filter((id) => [brigade, null].includes(view.field.commanders[id].brigade));
  if (own.length < 2 || (plan.refusal && chosen === null)) return null;
  const choices = own.map((commander) => {
    const choose = () => {
      game.set({ commander });
      game.wish({ ...wish });
    };
    const pressed = commander === (chosen ?? plan.check?.commander);
    return button(view.field.commanders[commander].name, choose, { "aria-pressed": `${pressed}` });
  });
  return h("div", { class: "row small" }, "Given by", choices);
}
