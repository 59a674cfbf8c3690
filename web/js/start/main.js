/** The start page: scenarios, saved games, and opening a file. */

import { get } from "../api.js";
import { button, byId, fill, h, set } from "../dom.js";
import { onChoosing } from "../files.js";
import { attempt } from "../kept.js";
import { beginLesson, tableOf } from "../pages.js";
import { reporting } from "../problems.js";
import { once, spend } from "../taps.js";
import { whyNoGames } from "../transport.js";
import { Muster } from "./muster.js";
import { savedGames } from "./saved.js";

/** @import {Home, ScenarioCard} from "server" */

/** The battle that a newcomer is offered. */
const FIRST_BATTLE = "meeting";

// A page that the Back button brings out of the browser's memory has an old list of games.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
await reporting(byId("problem"), async () => show(await get("home")));

/** @param {Home} home */
function show(home) {
  const { scenarios, games, opening } = home;
  const opened = games.find(({ id }) => opening && "game" in opening && opening.game === id);
  if (opened && isFirstVisit(opened.id)) return location.assign(tableOf(opened.id));
  savedGames(games);
  fill(byId("blocked"), whyNoGames() || null);

  const muster = new Muster(byId("muster"), home);
  const cards = scenarios.map((scenario) =>
    button(card(scenario), () => {
      // The form is about to move under the finger.
      spend();
      choose(scenario);
      bringForward();
    }),
  );
  /** @param {ScenarioCard} [chosen] */
  const mark = (chosen) => {
    cards.forEach(
      (it, index) => void set(it, { "aria-pressed": `${scenarios[index] === chosen}` }),
    );
  };
  /** @param {ScenarioCard} scenario */
  const choose = (scenario) => {
    mark(scenario);
    muster.offer(scenario);
  };
  fill(
    byId("scenarios"),
    cards.map((it) => h("li", {}, it)),
  );
  const named = opening && "scenario" in opening ? opening.scenario : FIRST_BATTLE;
  choose(scenarios.find(({ id }) => id === named) ?? scenarios[0]);

  onChoosing(byId("file"), ([file]) => {
    mark();
    muster.offer(file);
    bringForward();
  });
  set(byId("lesson"), {
    disabled: false,
    onclick: () => once(byId("lesson"), () => reporting(byId("problem"), beginLesson)),
  });
}

/**
 * The game named on the command line opens once; after that, this page must be reachable. A browser
 * that cannot remember the visit is left to open the game from the list.
 * @param {string} game
 */
function isFirstVisit(game) {
  return attempt(() => {
    const last = sessionStorage.getItem("opened");
    sessionStorage.setItem("opened", game);
    return last !== game;
  });
}

/** @param {ScenarioCard} scenario */
function card({ name, sides, units, turns, file }) {
  const facts = [file, sides.join(" against "), `${units} units`, `${turns} turns`];
  return [h("b", {}, name), h("small", {}, facts.filter(Boolean).join(" · "))];
}

/** Moves on to the form, which on a phone is out of sight. */
function bringForward() {
  byId("muster").scrollIntoView({ block: "nearest" });
  byId("muster").focus({ preventScroll: true });
}
