/** Opens the table: on the record that the page holds, if it has one, and else on a saved game. */

import { ApiError, get } from "../api.js";
import { byId, fill } from "../dom.js";
import { addressOf } from "../pages.js";
import { once } from "../taps.js";
import { explain, Game } from "./game.js";
import { page } from "./page.js";
import { begin, isPresent } from "./state.js";

/** @import {Replay, View} from "server" */

const embedded = document.getElementById("replay")?.textContent;
if (embedded) openReplay(JSON.parse(embedded));
else await openGame(new URLSearchParams(location.search));

/** @param {Replay} replay */
function openReplay(replay) {
  const idle = { typed_dice: false, umpire: false, can_undo: false, can_edit: false };
  open(
    {
      ...replay,
      ...idle,
      seat: "all",
      shared: false,
      version: 0,
      from: 0,
      prompt: null,
      notice: null,
    },
    null,
    0,
  );
}

/** @param {URLSearchParams} query */
async function openGame(query) {
  const [id, seat] = ["game", "seat"].map((key) => encodeURIComponent(query.get(key) ?? ""));
  if (!id) return location.replace(addressOf("index"));
  const route = seat ? `seats/${seat}/games/${id}` : `games/${id}`;
  try {
    /** @type {View} */
    const view = await get(route);
    // A computer that has the first move has made it already, so that is played to the newcomer.
    const isNew = location.hash === "#new";
    history.replaceState(null, "", location.search);
    const game = open(view, route, isNew ? 0 : view.log.length);
    if (isNew) game.playback.play();
    if (view.seat !== "all") game.followOthers();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(byId("problem"), explain(error));
  }
}

/**
 * @param {View} view
 * @param {string | null} route
 * @param {number} cursor
 */
function open(view, route, cursor) {
  const game = new Game(
    begin(view, cursor),
    route,
    () => draw(),
    (action) => once(byId("cards"), action),
  );
  const draw = page(game);
  draw();
  document.addEventListener("keydown", (event) => press(game, event));
  return game;
}

/**
 * @param {Game} game
 * @param {KeyboardEvent} event
 */
function press(game, event) {
  const { key, ctrlKey, metaKey, target } = event;
  const { state, playback } = game;
  const within = (/** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector);
  // The box for the dice has the focus at each roll, and while it is empty has nothing to undo.
  const isTyping = within("form") && !(target instanceof HTMLInputElement && !target.value);
  if (key === "z" && (ctrlKey || metaKey) && !isTyping) {
    event.preventDefault();
    game.undo();
  }
  if (within("form")) return;
  if (key === "Enter" && !within("button, a, summary, select")) game.commit();
  if (key === "," || key === ".") playback.step(key === "." ? 1 : -1);
  if (key !== "Escape") return;
  if (state.watching || !isPresent(state)) game.catchUp();
  else if (state.wish) game.wish(null);
  else game.select([]);
}
