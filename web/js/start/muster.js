/** The form that starts a game: who plays each side, by which rules, and with whose dice. */

import { post, upload } from "../api.js";
import { clubList, clubRules, onClubChange } from "../club.js";
import { byId, fill, h, set } from "../dom.js";
import { wear } from "../inks.js";
import { leaveFor, tableOf } from "../pages.js";
import { listed, refusal } from "../problems.js";
import { redrawing } from "../redraw.js";
import { inForce } from "../rules.js";
import { once } from "../taps.js";

/** @import {Begun, Home, Ink, NewGame, Preview, ScenarioCard} from "server" */

/** How hard each general is to beat, the easiest first. */
const STRENGTHS = new Map([
  ["random", "very easy"],
  ["drill", "easy"],
  ["marshal", "medium"],
  ["search-quick", "hard"],
  ["search", "harder"],
  ["search-deep", "hardest"],
]);
const SIDES = ["First side", "Second side"];
/** Only a record can be as long as this, and it is previewed by its beginning. */
const PREVIEW_BYTES = 17 * 2 ** 20;

export class Muster {
  /** @type {ScenarioCard | File | undefined} */
  #battle;
  /** @type {Preview["record"]} */
  #record = null;
  /** Counts the previews asked for, since only the last may be shown. */
  #asked = 0;
  /** Whether the players have changed anything since they chose the battle. */
  #isTouched = false;

  #form;
  #title = h("h2");
  #source = h("p", { class: "faint" });
  #briefing = h("p", { class: "briefing" });
  #names = SIDES.map(() => h("b"));
  #players;
  #sets;
  #dice = tick("Real dice", "You roll them, and type what they show.");
  #umpire = tick("Umpire", "Any unit can be moved or changed, and the record says so.");
  #devices = tick("On several devices", "Each player gets a link and a QR code for his own phone.");
  #club = h("div");
  #drawClub = redrawing(this.#club);
  #submit = h("button", { class: "primary" }, "Take the field");
  /** What is asked only of a game that is still to be played, and only of one still to begin. */
  #ofUnfinished;
  #ofUnbegun;
  #drawRules;

  /**
   * @param {HTMLElement} form
   * @param {Home} home
   */
  constructor(form, { generals, rule_sets, shared }) {
    this.#form = /** @type {HTMLFormElement} */ (form);
    this.#players = ["human", generals.at(-1)].map((usual) => menu(generals, usual));
    this.#sets = rule_sets.map(({ id, summary, given }) => {
      const { box, label } = tick(id, summary);
      set(box, { checked: given, disabled: given, onchange: () => this.#preview() });
      return { id, box, label };
    });
    const seats = this.#players.map((menu, side) =>
      h("label", { class: `side-${side}` }, h("small", {}, SIDES[side]), this.#names[side], menu),
    );
    const hint = "Two players share this screen. Two computers fight while you watch.";
    const rules = h("div");
    this.#drawRules = redrawing(rules);
    this.#ofUnfinished = [
      h("div", { class: "players" }, seats),
      h("div", { class: "stack" }, h("p", { class: "faint" }, hint), shared && this.#devices.label),
      group("Umpire mode", [this.#dice, this.#umpire]),
    ];
    this.#ofUnbegun = h("div", { class: "stack" }, this.#club, group("More rule sets", this.#sets));
    onClubChange(() => this.#preview());
    // It is for two people, unless they then say otherwise.
    this.#devices.box.onchange = () => {
      for (const menu of this.#devices.box.checked ? this.#players : []) menu.value = "human";
    };
    const [players, note, mode] = this.#ofUnfinished;
    const heading = [this.#title, this.#source, this.#briefing];
    fill(form, heading, players, note, rules, byId("problem"), this.#submit, this.#ofUnbegun, mode);
    set(form, {
      hidden: false,
      onchange: () => {
        this.#isTouched = true;
      },
      onsubmit: (event) => {
        event.preventDefault();
        once(form, () => this.#start());
      },
    });
  }

  /**
   * Shows a battle. The players and the rules that were chosen for another scenario stay.
   * @param {ScenarioCard | File} battle
   */
  offer(battle) {
    if (this.#record) this.#form.reset();
    [this.#battle, this.#isTouched] = [battle, false];
    const unread = { name: battle.name, briefing: "", sides: ["", ""], inks: [] };
    this.#show({ ...(battle instanceof File ? unread : battle), record: null });
    this.#drawRules(h("p", { class: "faint" }, "Reading…"));
    this.#preview();
  }

  /** @param {Pick<Preview, "name" | "briefing" | "record"> & {sides: string[], inks: Ink[]}} battle */
  #show({ name, briefing, sides, inks, record }) {
    wear(inks);
    this.#record = record;
    const file = this.#battle instanceof File && this.#battle.name;
    const kind = record?.over
      ? "a finished battle"
      : "a record, which opens as a copy where it stops";
    const source = record ? `${file} is ${kind}.` : file !== name && file;
    fill(this.#title, name);
    fill(set(this.#source, { hidden: !source }), source);
    fill(this.#briefing, briefing);
    for (const [side, label] of this.#names.entries()) fill(label, sides[side]);
    fill(this.#submit, record?.over ? "Look through it" : "Take the field");
    for (const part of this.#ofUnfinished) part.hidden = !!record?.over;
    this.#ofUnbegun.hidden = !!record;
    if (!record || this.#isTouched) return;
    for (const [side, menu] of this.#players.entries()) {
      menu.value = record.players[side];
      menu.value ||= "human";
    }
    this.#dice.box.checked = record.typed_dice;
    this.#umpire.box.checked = record.umpire;
  }

  async #preview() {
    const asked = ++this.#asked;
    this.#drawClub(clubList(() => this.#preview()));
    try {
      /** @type {Preview} */
      const preview = await this.#send("preview", { rules: this.#ticked() }, PREVIEW_BYTES);
      if (asked !== this.#asked) return;
      this.#show(preview);
      this.#drawRules(inForce(preview.rules));
      const isCut = this.#battle instanceof File && this.#battle.size > PREVIEW_BYTES;
      this.#report(isCut ? [] : listed(preview.warnings, this.#battle?.name), "warning");
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#drawRules();
      this.#refuse(error);
    }
  }

  async #start() {
    const isFile = this.#battle instanceof File;
    try {
      /** @type {Begun} */
      const { id } = await this.#send("games", {
        players: [this.#players[0].value, this.#players[1].value],
        rules: this.#ticked(),
        typed_dice: this.#dice.box.checked,
        umpire: this.#umpire.box.checked,
        seated: this.#devices.box.checked,
      });
      await leaveFor(tableOf(id) + (isFile ? "" : "#new"));
    } catch (error) {
      this.#refuse(error);
    }
  }

  /**
   * @param {string} route
   * @param {NewGame} game
   * @param {number} [most] How much of a file to send.
   */
  #send(route, game, most) {
    const battle = this.#battle;
    if (!(battle instanceof File)) return post(route, { ...game, scenario: battle?.id });
    return upload(route, [new File([battle.slice(0, most)], battle.name)], game);
  }

  #ticked() {
    const ticked = this.#sets.filter(({ box }) => box.checked && !box.disabled);
    return this.#record ? [] : [...ticked.map(({ id }) => id), ...clubRules()];
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#report(refusal(error, this.#battle?.name), "error").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {HTMLElement[]} lines
   * @param {"error" | "warning"} kind
   */
  #report(lines, kind) {
    return fill(set(byId("problem"), { class: `problem stack ${kind}` }), lines);
  }
}

/**
 * @param {string[]} generals
 * @param {string | undefined} usual
 */
function menu(generals, usual) {
  const order = [...STRENGTHS.keys()];
  const ranked = generals.toSorted((one, other) => order.indexOf(one) - order.indexOf(other));
  const options = ["human", ...ranked].map((value) => {
    const words = value === "human" ? "A player" : `Computer: ${STRENGTHS.get(value)} (${value})`;
    return h("option", { value, selected: value === usual }, words);
  });
  return h("select", {}, options);
}

/**
 * @param {string} legend
 * @param {{label: HTMLElement}[]} ticks
 */
function group(legend, ticks) {
  const labels = ticks.map(({ label }) => label);
  return h("fieldset", {}, h("legend", {}, legend), labels);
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
