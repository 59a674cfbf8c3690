/** Draws the state on table.html, each part only when what it shows has changed. */

import { button, byId, fill, h } from "../dom.js";
import { BattleMap } from "../map/map.js";
import { spend } from "../taps.js";
import { follower } from "./follow.js";
import { moment, momentMarks, ruleInPlay } from "./layers/moments.js";
import { choiceMarks, groundMarks } from "./layers/orders.js";
import { armies } from "./panels/armies.js";
import { coachCard } from "./panels/coach.js";
import { devicesPanel } from "./panels/devices.js";
import { help } from "./panels/help.js";
import { logPanel } from "./panels/log.js";
import { tools, turnTrack } from "./panels/masthead.js";
import { orderCard } from "./panels/order.js";
import { promptCard } from "./panels/prompt.js";
import { reviewPanel } from "./panels/review.js";
import { departures, rulesInForce } from "./panels/rules.js";
import { timeline } from "./panels/timeline.js";
import { unitCard } from "./panels/unit.js";
import { PACES } from "./playback.js";
import { handlers } from "./pointer.js";
import { region } from "./region.js";
import { asked, isHosted, isPresent } from "./state.js";
import { titled } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {State} from "./state.js" */

const LEAVES = ["log", "armies", "rules", "help", "review", "devices"];

const SLIDE_MS = 220;

/**
 * Sets the page up, and returns the function that brings it up to date.
 * @param {Game} game
 */
export function page(game) {
  const { state } = game;
  const { field } = state.view;
  document.title = `${field.name} – sabretache`;
  fill(byId("title"), field.name);
  fill(byId("rules"), rulesInForce(field));
  byId("home").hidden = !isHosted(game);
  const parts = [
    mapPart(game),
    noticePart(game),
    deskPart(game),
    scrollPart(game),
    timeline(game, byId("timeline")),
    leavesPart(game, () => draw()),
    logPanel(game, byId("log")),
  ];
  const draw = () => {
    document.body.ariaBusy = `${state.busy || state.playing}`;
    for (const part of parts) part();
  };
  return draw;
}

/** @param {Game} game */
function mapPart(game) {
  const { state } = game;
  // Every view brings a copy of the field, but the map knows it by identity.
  const { field } = state.view;
  const map = new BattleMap(byId("map"));
  const [under, past, over] = [map.layer("under"), map.layer("over"), map.layer("over")].map(
    region,
  );
  const ribbon = region(byId("ribbon"));
  const follow = follower(state, map);
  /** @type {State["frame"] | undefined} */
  let shown;
  const draw = () => {
    const { frame, selection, survey, wish, plan, spread, umpiring, commander, grip } = state;
    const [prompt, entry, rule] = [asked(state), moment(state), ruleInPlay(state)];
    if (shown !== frame) {
      const slide = state.playing ? SLIDE_MS * PACES[game.playback.pace] : 0;
      byId("map").style.setProperty("--slide", `${slide}ms`);
      shown = frame;
      map.show(field, frame);
    }
    const choice = [frame, prompt, selection, survey, spread, umpiring];
    under(choice, () => groundMarks(state).flat());
    over([...choice, wish, plan, commander, grip, map.pixel], () =>
      choiceMarks(state, map.pixel).flat(),
    );
    past([entry, frame, map.pixel], () => momentMarks(state, map.pixel).flat());
    ribbon([rule], () => rule && h("h2", {}, rule));
    follow();
  };
  map.handlers = { ...handlers(game, map), zoomed: draw };
  return draw;
}

/**
 * What the server has to say of the game as it was opened. It stays until it is dismissed.
 * @param {Game} game
 */
function noticePart({ state }) {
  const element = byId("notice");
  const notice = region(element);
  const dismiss = () => fill(element);
  /** @type {string | null} */
  let text = null;
  return () => {
    text = state.view.notice ?? text;
    notice([text], () => text && [h("p", {}, text), button("Understood", dismiss)]);
  };
}

/** @param {Game} game */
function deskPart(game) {
  const { state } = game;
  const ids = ["turn", "tools", "problem", "hurry", "coach", "prompt", "order", "unit"];
  const [turn, tool, problem, hurry, coach, prompt, order, unit] = ids.map((id) =>
    region(byId(id)),
  );
  // Any of these may put another button in its own place. The keys for the dice never do.
  const shifting = ":is(#desk, #armies, #notice) :is(button:not(.die), a)";
  const onclick = (/** @type {MouseEvent} */ { target, shiftKey }) =>
    target instanceof Element && target.closest(shifting) && !shiftKey && spend();
  document.addEventListener("click", onclick, true);
  return () => {
    const { view, frame, cursor, playing, selection, commander, survey, wish, plan, umpiring } =
      state;
    const present = isPresent(state);
    turn([frame.turn, frame.side, frame.phase], () => turnTrack(state));
    tool([view, umpiring, !wish], () => tools(game));
    problem([state.problem], () => state.problem || null);
    coach(
      [view, state.seen, frame.turn, frame.side],
      () => view.field.lesson && game.route !== null && coachCard(state),
    );
    // It is apart from the cards, which change too fast to be pressed.
    const haste = state.watching && view.prompt ? "Stop" : playing && "Skip";
    hurry([haste], () => haste && button(haste, () => game.catchUp()));
    const asking = [
      view,
      cursor,
      playing,
      haste,
      umpiring,
      !wish || !!wish.ride,
      !selection.length,
      !state.review,
    ];
    if (prompt(asking, () => promptCard(game))) {
      // On a phone the keys for the faces serve, and a keyboard would hide the map.
      if (matchMedia("(pointer: fine)").matches) byId("prompt").querySelector("input")?.focus();
    }
    order([plan, present], () => present && orderCard(game));
    const wished = [!wish, wish?.form, wish?.charge];
    // A survey that comes late must not clear what the umpire has typed.
    const surveyed = !umpiring && survey;
    unit([frame, present, selection, commander, surveyed, umpiring, state.spread, ...wished], () =>
      unitCard(game),
    );
  };
}

/**
 * Scrolls to the top card when there is something new to answer. A phone scrolls the whole side.
 * @param {Game} game
 */
function scrollPart({ state }) {
  /** @type {unknown[]} */
  let last = [];
  return () => {
    if (!isPresent(state) && last[0] === state.view) {
      last = [state.view];
      return;
    }
    const subject = [state.view, state.selection[0], state.commander, !state.plan, state.umpiring];
    if (state.watching || subject.every((it, index) => index < last.length && it === last[index]))
      return;
    last = subject;
    for (const id of ["side", "desk"]) byId(id).scrollTop = 0;
  };
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
function leavesPart(game, redraw) {
  const [tabs, army, guide, story] = ["tabs", "armies", "help", "review"].map((id) =>
    region(byId(id)),
  );
  const { state } = game;
  // The first turn has more to explain than to tell.
  let open = state.view.prompt && state.view.frame.turn === 1 ? "help" : "log";
  const { version, shared, seat } = state.view;
  let [chosen, isReviewed] = [false, false];
  const hasDevices = shared && isHosted(game);
  if (hasDevices) devicesPanel(game, byId("devices"));
  if (seat === "host") open = "devices";
  const isOffered = (/** @type {string} */ leaf) =>
    ({ review: isReviewed, devices: hasDevices })[leaf] ?? true;
  const tab = (/** @type {string} */ leaf) => {
    const choose = () => {
      [open, chosen] = [leaf, true];
      redraw();
    };
    const count = leaf === "rules" && departures(state.view.field);
    const label = [
      `${titled(leaf)} `,
      count ? h("b", { title: "Changes to the standard rules" }, count) : null,
    ];
    return button(label, choose, { "aria-current": leaf === open && "true" });
  };
  return () => {
    if (!chosen && state.view.version !== version && seat !== "host") open = "log";
    if (isReviewed !== !!state.review) {
      isReviewed = !isReviewed;
      [open, chosen] = [isReviewed ? "review" : "log", true];
    }
    for (const leaf of LEAVES) byId(leaf).hidden = leaf !== open;
    tabs([open, isReviewed], () => LEAVES.filter(isOffered).map(tab));
    guide(state.view.briefings, () => help(state.view));
    story([state.review], () => reviewPanel(game));
    if (open === "armies") army([state.frame, state.selection], () => armies(game));
  };
}
