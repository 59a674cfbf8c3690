/** Dice that have been rolled, and the form for typing real ones. */

import { button, fill, h } from "../../dom.js";
import { working } from "./odds.js";

/** @import {RollMade, Terms} from "server" */

/** The largest die whose faces each get a key. */
const KEYED = 12;

/**
 * A roll in a line: its purpose, faces and result.
 * @param {RollMade} roll
 */
export function rolled({ purpose, faces, result }) {
  const dice = faces.map((face) => h("span", { class: "die" }, face));
  return h("span", { class: "rolled" }, `${purpose} `, dice, ` ${result}`);
}

/**
 * Asks for the faces of a roll, by keyboard or by a key for each face.
 * @param {Terms} terms
 * @param {(faces: number[]) => void} send
 */
export function diceForm(terms, send) {
  const { dice, sides, need } = terms;
  const input = h("input", {
    name: "faces",
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": "The faces rolled",
    placeholder: dice === 1 ? `1 to ${sides}` : `${dice} faces`,
    oninput: () => show(),
  });
  const slots = h("span", { class: "slots", "aria-hidden": "true" });
  const problem = h("p", { class: "problem", role: "alert" });
  const show = () => {
    const faces = isTotal(input.value, terms) ? [] : facesIn(input.value, terms);
    const slot = (/** @type {unknown} */ _, /** @type {number} */ index) =>
      h("span", { class: faces[index] ? "die" : "die empty" }, faces[index] || "");
    fill(slots, Array.from({ length: dice }, slot));
    fill(problem);
  };
  const write = (/** @type {number[]} */ faces) => {
    input.value = faces.join(" ");
    show();
  };
  const written = () => facesIn(input.value, terms).filter(Boolean);
  const keys = Array.from({ length: sides <= KEYED ? sides : 0 }, (_, index) => {
    const press = () => {
      if (written().length < dice) return write([...written(), index + 1]);
      fill(problem, "Every die has its face. To change the last, press ⌫.");
    };
    return button(index + 1, press, { class: "die" });
  });
  const back = button("⌫", () => write(written().slice(0, -1)), {
    class: "die",
    "aria-label": "Delete the last face",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const fault = faultIn(input.value, terms);
    if (fault) fill(problem, fault);
    else send(written());
  };
  show();
  const roll = () =>
    send(Array.from({ length: dice }, () => Math.floor(Math.random() * sides) + 1));
  return h(
    "form",
    { class: "stack dice", onsubmit },
    h(
      "p",
      {},
      "Roll ",
      h("b", {}, `${dice}d${sides}`),
      need && [", needing ", h("b", {}, need)],
      " ",
      slots,
    ),
    working(terms),
    keys.length > 0 && h("div", { class: "row keypad" }, keys, back),
    problem,
    h(
      "div",
      { class: "row" },
      input,
      h("button", { class: "primary" }, "Enter"),
      button("Roll for me", roll),
    ),
  );
}

/**
 * The faces that `text` gives, with NaN for whatever is no number.
 * @param {string} text
 * @param {Terms} terms
 */
function facesIn(text, { dice, sides }) {
  const words = text.match(/[^\s,+]+/g) ?? [];
  // Dice of up to nine sides need no spaces between them.
  const faces = dice > 1 && sides < 10 ? words.flatMap((word) => [...word]) : words;
  // The highest face of a d10 is marked 0, and that of a d100 00.
  const zero = sides === 10 || sides === 100 ? sides : 0;
  return faces.map((face) => (/^\d+$/.test(face) ? Number(face) || zero : Number.NaN));
}

/**
 * Whether `text` could be the total of the dice, as 11 could of 2d6.
 * @param {string} text
 * @param {Terms} terms
 */
function isTotal(text, { dice, sides }) {
  const number = /^\s*\d\d+\s*$/.test(text) ? Number(text) : 0;
  return dice > 1 && number >= dice && number <= dice * sides;
}

/**
 * Why `text` is not the faces of the roll, if it is not.
 * @param {string} text
 * @param {Terms} terms
 */
function faultIn(text, terms) {
  const { dice, sides } = terms;
  const wanted = `That takes ${dice === 1 ? "one face" : `${dice} faces`}, from 1 to ${sides}.`;
  if (isTotal(text, terms)) {
    return `${text.trim()} could be a total. Give each die's face, with its key or with a space between.`;
  }
  const faces = facesIn(text, terms);
  const fits = faces.length === dice && faces.every((face) => face >= 1 && face <= sides);
  if (fits) return null;
  return dice > 1 && faces.length === 1 ? `${wanted} Give each die's, not their total.` : wanted;
}
