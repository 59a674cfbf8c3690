/** The list of saved games: finding one, saving it as a file, deleting one, and bringing it back. */

import { get, post, remove } from "../api.js";
import { button, byId, fill, h, set } from "../dom.js";
import { save } from "../files.js";
import { tableOf } from "../pages.js";
import { reporting } from "../problems.js";
import { once, spend } from "../taps.js";

/** @import {SavedGame} from "server" */

/** How many games are listed at first, and how many more at each press. */
const [FIRST, MORE] = [4, 25];
const WHEN = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @param {SavedGame[]} games */
export function savedGames(games) {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const rows = games.map(row);
  let most = FIRST;
  const draw = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = rows.filter(({ text }) => words.every((word) => text.includes(word)));
    const items = found.slice(0, most).map(({ item }) => item);
    fill(
      byId("games"),
      items.length ? items : h("li", { class: "faint" }, "No game has those words."),
    );
    const left = found.length - items.length;
    fill(set(byId("more"), { hidden: left === 0 }), `Show more (${left})`);
  };
  set(search, { hidden: games.length <= FIRST, oninput: draw });
  set(byId("more"), {
    onclick: () => {
      spend();
      most += MORE;
      draw();
    },
  });
  byId("saved").hidden = games.length === 0;
  draw();
}

/**
 * A game's item in the list, which stays in its place when the game is deleted, and its words.
 * @param {SavedGame} game
 */
function row(game) {
  const { id, name } = game;
  const lines = describe(game);
  const words = (/** @type {string} */ title) => [
    h("b", {}, title),
    ...lines.map((line) => h("small", {}, line)),
  ];
  const item = h("li");
  const route = `games/${encodeURIComponent(id)}`;
  const download = () =>
    reporting(byId("unsaved"), async () => {
      const { name, text } = await get(`${route}/record`);
      save(text, name);
    });
  /** @param {boolean} isDeleted */
  const draw = (isDeleted) => {
    const flip = () =>
      reporting(byId("unsaved"), async () => {
        await (isDeleted ? post(`${route}/restore`, {}) : remove(route));
        draw(!isDeleted);
        item.querySelector("button")?.focus({ preventScroll: true });
      });
    const label = { "aria-label": `${isDeleted ? "Undo deleting" : "Delete"} ${name}` };
    fill(
      item,
      isDeleted
        ? h("div", { class: "deleted" }, words(`Deleted: ${name}`))
        : h("a", { class: "button", href: tableOf(id) }, words(name)),
      button(isDeleted ? "Undo" : "Delete", () => once(item, flip), label),
      !isDeleted &&
        button("Save", () => once(item, download), { "aria-label": `Save ${name} as a file` }),
    );
  };
  draw(false);
  return { item, text: [name, id, ...lines].join(" ").toLowerCase() };
}

/** @param {SavedGame} game */
function describe({ id, sides, players, turn, turns, result, typed_dice, umpire, saved }) {
  const seats = sides.map(
    (side, at) => `${side} (${players[at] === "human" ? "player" : players[at]})`,
  );
  // The end of its file's name tells apart two games that are alike in all else.
  const notes = [
    WHEN.format(saved * 1000),
    typed_dice && "real dice",
    umpire && "umpire",
    `#${id.slice(-4)}`,
  ];
  return [
    seats.join(" against "),
    result ?? `Turn ${turn} of ${turns}`,
    notes.filter(Boolean).join(" · "),
  ];
}
