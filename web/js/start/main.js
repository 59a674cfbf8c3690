/** The start page: scenarios, saved games, and opening a file. */

import { ApiError, get, post } from "../api.js";
import { button, byId, fill, h, set } from "../dom.js";
import { muster } from "./muster.js";

/** @import {Home, NewGame, SavedGame} from "./types.js" */
/** @import {Battle} from "./muster.js" */

/** The battle that a newcomer is offered. */
const FIRST_BATTLE = "meeting";

await reporting(async () => show(await get("home")));

/** @param {Home} home */
function show(home) {
  const { scenarios, games, opening } = home;
  // The game named on the command line opens once; after that, this page must be reachable.
  if (opening && "game" in opening && sessionStorage.getItem("opened") !== opening.game) {
    sessionStorage.setItem("opened", opening.game);
    return location.assign(tableOf(opening.game));
  }
  byId("saved").hidden = games.length === 0;
  fill(byId("games"), games.map(savedGame));

  /** @param {Battle} battle */
  const choose = (battle) => {
    const cards = scenarios.map((scenario) => {
      const { id, name, sides, units, turns } = scenario;
      const facts = `${sides.join(" against ")} · ${units} units · ${turns} turns`;
      const pick = () => {
        choose({ ...scenario, source: { scenario: id } });
        bringForward();
      };
      const pressed = `${battle.source.scenario === id}`;
      return h(
        "li",
        {},
        button([h("b", {}, name), h("small", {}, facts)], pick, { "aria-pressed": pressed }),
      );
    });
    fill(byId("scenarios"), cards);
    fill(byId("problem"));
    muster(byId("muster"), home, battle, start);
  };
  const named = opening && "scenario" in opening ? opening.scenario : FIRST_BATTLE;
  const first = scenarios.find(({ id }) => id === named) ?? scenarios[0];
  choose({ ...first, source: { scenario: first.id } });

  set(byId("file"), {
    onchange: async ({ target }) => {
      /** @type {File | undefined} */
      const file = target.files[0];
      if (!file) return;
      const briefing = "A scenario starts from its set-up. A record goes on from where it stops.";
      const source = { text: await file.text() };
      target.value = "";
      choose({ name: file.name, briefing, sides: ["First side", "Second side"], source });
      bringForward();
    },
  });
}

/** Moves on to the form, which on a phone is out of sight. */
function bringForward() {
  byId("muster").scrollIntoView({ block: "nearest" });
  byId("muster").querySelector("button")?.focus({ preventScroll: true });
}

/** @param {SavedGame} game */
function savedGame({ id, name, players, turn, over, saved }) {
  const when = new Date(saved * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = `${over ? "Over" : `Turn ${turn}`} · ${players.join(" against ")} · ${when}`;
  return h(
    "li",
    {},
    h("a", { class: "button", href: tableOf(id) }, h("b", {}, name), h("small", {}, facts)),
  );
}

/** @param {NewGame} game */
function start(game) {
  return reporting(async () => {
    const { id } = await post("games", game);
    location.assign(tableOf(id) + (game.scenario ? "#new" : ""));
  });
}

/** @param {string} id */
function tableOf(id) {
  return `table.html?game=${encodeURIComponent(id)}`;
}

/**
 * Runs `action`, and shows why if the server refuses it.
 * @param {() => Promise<void>} action
 */
async function reporting(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const faults = error.problems.map(({ message, help, line }) =>
      h(
        "p",
        {},
        line && h("b", {}, `Line ${line}: `),
        message,
        help && h("small", {}, ` (${help})`),
      ),
    );
    const heading = faults.length ? "That file cannot be opened." : error.message;
    fill(byId("problem"), h("p", {}, heading), faults).scrollIntoView({ block: "nearest" });
  }
}
