/** The card that always says what is happening, and what to do next. */

import { button, h } from "../../dom.js";
import { addressOf } from "../../pages.js";
import { isHosted, isPresent, isUmpiring, latest } from "../state.js";
import { titled } from "../words.js";
import { diceForm, rolled } from "./dice.js";
import { chargeOdds, checkOdds, outcomes, rollOdds } from "./odds.js";

/** @import {Prompt} from "server" */
/** @import {Game} from "../game.js" */

/** @type {Record<Prompt["kind"], [title: string, hint?: string]>} */
const ASKING = {
  initiative: ["initiative", "Drag a glowing unit to move it, or onto an enemy to charge."],
  orders: [
    "orders",
    "Drag a glowing unit to move it, or onto an enemy to charge. Pick a flag to order its brigade together.",
  ],
  commanders: ["commanders", "Drag a ringed flag to keep a commander near his troops."],
  "support-charge": ["support charge?"],
  response: ["charged!"],
  "fire-target": ["fire"],
  "blow-target": ["melee"],
  "sweep-on": ["sweep on?"],
  rule: ["house rule?"],
  roll: ["dice"],
  watch: ["to move"],
  wait: ["to play"],
};

/** @param {Game} game */
export function promptCard(game) {
  const { state } = game;
  if (!isPresent(state) || (state.watching && state.view.prompt)) return narration(game);
  if (!state.view.prompt) return ending(game);
  if (isUmpiring(state)) {
    return card(
      null,
      "The umpire's hand",
      h(
        "p",
        {},
        "Drag any unit or flag to move it, or pick a unit to change its state. Each change is recorded.",
      ),
      h(
        "div",
        { class: "row" },
        button("Back to the game", () => game.set({ umpiring: false }), { class: "primary" }),
      ),
    );
  }
  return asking(game, state.view.prompt);
}

/**
 * @param {Game} game
 * @param {Prompt} prompt
 */
function asking(game, prompt) {
  const { state } = game;
  const { field } = state.view;
  const { kind, side, text, options, check, terms } = prompt;
  const [title, hint] = ASKING[kind];
  // The order has the player's attention, and its own buttons.
  if (state.wish && !state.wish.ride) return null;
  const weighed = kind !== "support-charge" && options.some((it) => it.odds || it.chances);
  const supporting = kind === "support-charge" && options.find(({ odds }) => odds)?.odds;
  const choices = options.map(({ label, reply, odds, chances }, index) => {
    const content = [
      h("span", {}, label),
      chances && rollOdds(chances),
      chances && odds && h("span", { class: "faint" }, "If it charges"),
      weighed && odds && outcomes(field, odds, side),
    ];
    const leading = index === 0 && (kind === "support-charge" || kind === "watch");
    return button(content, () => game.reply(reply), {
      class: leading ? "choice primary" : "choice",
    });
  });
  const playOn = () => {
    game.set({ watching: true });
    game.reply("continue");
  };
  const shortcut =
    kind === "watch"
      ? button("Play to the end", playOn)
      : !terms &&
        kind !== "wait" &&
        button("Let the general finish this phase", () => game.reply("delegate"), {
          class: "quiet",
        });
  const idle = !state.selection.length;
  return card(
    side,
    `${field.sides[side]}: ${title}`,
    idle || !hint ? h("p", {}, text) : null,
    idle && hint && h("p", { class: "faint" }, hint),
    check && checkOdds(field, check),
    supporting && chargeOdds(field, supporting),
    terms && diceForm(terms, (faces) => game.reply({ faces })),
    h(
      "div",
      { class: weighed ? "stack" : `row actions ${hint ? "commanding" : ""}` },
      choices,
      shortcut,
    ),
  );
}

/** @param {Game} game */
function narration(game) {
  const { state, playback } = game;
  const { field, prompt } = state.view;
  const now = latest(state);
  const onward = [
    button("Play from here", () => playback.play(), { class: !prompt && "primary" }),
    button(prompt ? "Back to the game" : "Go to the end", () => game.catchUp(), {
      class: prompt && "primary",
    }),
  ];
  return card(
    state.frame.side,
    now
      ? `${field.sides[state.frame.side]}: ${titled(state.frame.phase).toLowerCase()}`
      : "The set-up",
    !state.playing && !(state.watching && isPresent(state)) && h("div", { class: "row" }, onward),
    h(
      "div",
      { class: "narration" },
      h("p", {}, now ? now.entry.text : field.briefing),
      now?.rolls.slice(-3).map((roll) => h("p", { class: "faint" }, rolled(roll))),
    ),
  );
}

/** @param {Game} game */
function ending(game) {
  const { outcome, winner } = game.state.view;
  const again = () => {
    game.playback.seek(0);
    game.playback.play();
  };
  return card(
    winner,
    outcome ? "The battle is over" : "The record stops here",
    h("p", { class: "outcome" }, outcome),
    h(
      "div",
      { class: "row" },
      button("Watch it again", again, { class: "primary" }),
      game.route !== null && [
        outcome && button("Review it", () => game.review(), { disabled: !!game.state.review }),
        button("Save the record", () => game.saveRecord()),
        isHosted(game) && h("a", { class: "button", href: addressOf("index") }, "New battle"),
      ],
    ),
  );
}

/**
 * @param {number | null} side
 * @param {string} title
 * @param {import("../../dom.js").Child[]} body
 */
function card(side, title, ...body) {
  return h("div", { class: `slip stack side-${side}` }, h("h2", {}, title), ...body);
}
