/** The form for whatever is selected, with the problems that it has. */

import { button, byId, h } from "../dom.js";
import { once } from "../taps.js";
import { duplicate, isRemovable, postings, remove, transfer } from "./actions.js";
import { Controls, chip, isTable, labelled, menu, shown } from "./controls.js";
import { wording } from "./lists.js";
import { isSame, kindOf, listOf } from "./paths.js";

/** @import {Child} from "../dom.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Edit, Vocabulary} from "server" */
/** @typedef {{showLine: (line: number) => void, addUnits: () => void}} Page */
/** @typedef {(form: Controls, desk: Desk, vocabulary: Vocabulary, page: Page) => Child[]} Form */

/**
 * @param {Desk} desk
 * @param {Page} page
 */
export function inspector(desk, page) {
  const { selection, draft } = desk;
  if (!draft.isRead) return h("p", {}, "The text has not been read yet.");
  if (!draft.vocabulary) return h("p", {}, "The file cannot be read. Mend it under Text.");
  const kind = kindOf(selection);
  const form = new Controls(desk, selection);
  const controls = isTable(desk.at(selection)) && FORMS[kind]?.(form, desk, draft.vocabulary, page);
  const strays = kind !== "scenario" && form.strays(INNER_LISTS[kind]);
  const title = h(
    "div",
    { class: "row title" },
    h("h2", {}, kind),
    kind === "unit" && command("Duplicate", () => duplicate(desk)),
    isRemovable(desk) && command("Delete", () => remove(desk)),
  );
  const problems = problemsOf(desk).map(({ line, ...problem }) =>
    h(
      "p",
      { class: problem.error ? "problem" : "problem warning" },
      wording(problem),
      line !== null && button(`Show line ${line}`, () => page.showLine(line), { class: "chip" }),
    ),
  );
  return h(
    "div",
    { class: "stack" },
    title,
    problems,
    h("div", { class: "form" }, strays, ...(controls || [])),
  );
}

/** @type {Record<string, Form>} */
const FORMS = { scenario, terrain, objective, side, brigade, unit };

/** @type {Record<string, string>} The key under which a part has further parts. */
const INNER_LISTS = { side: "brigade", brigade: "unit" };

/** @type {Form} */
function scenario(form, _, { measure, words }) {
  return [
    form.text("name"),
    form.prose("briefing"),
    form.pair("table", `table (${measure.name})`),
    form.figure("turns"),
    form.choice("first", words.first, "a die decides"),
    form.choice("holder", words.holder, "nobody"),
    form.words("tags"),
    note("The scenario's own rules are edited under Text."),
  ];
}

/** @type {Form} */
function terrain(form, desk, { words }) {
  const level = [...desk.selection, "level"];
  const outline = new Controls(desk, [...desk.selection, "outline"]);
  const corners = listOf(form.value("outline")).map((_, at) =>
    outline.pair(at, `corner ${at + 1}`),
  );
  return [
    form.text("name"),
    form.choice("kind", words.kind, undefined, () => [{ op: "remove", path: level }]),
    form.value("kind") === "trench" && form.figure("level"),
    note(
      "Drag it, a corner, or the middle of a side. Alt-click a corner, or empty its box, to take it out.",
    ),
    fold("Corners", corners, desk),
  ];
}

/** @type {Form} */
function objective(form) {
  return [form.text("name"), form.pair("at"), form.figure("worth", "1")];
}

/** @type {Form} */
function side(form, desk, { words }, page) {
  const [name, general] = [form.value("name"), form.value("general")];
  /** @type {(value: string) => Edit[]} */
  const renamed = (value) =>
    ["first", "holder"]
      .filter((key) => value && name && desk.at([key]) === name)
      .map((key) => ({ op: "set", path: [key], value }));
  const appoint = () => form.write("general", general ? undefined : { name: `${name} general` });
  return [
    form.text("name", renamed),
    form.choice("edge", words.edge),
    form.choice("colour", words.colour, "blue or red"),
    form.figure("break_point", "as the rules have it"),
    form.prose("briefing"),
    form.words("tags"),
    button("Add a brigade", page.addUnits, { class: "wide" }),
    general !== undefined && leader(form, desk, "general"),
    command(general ? "Do without a general" : "Appoint a general", appoint, "wide"),
  ];
}

/** @type {Form} */
function brigade(form, desk, { words }, page) {
  return [
    form.text("name"),
    form.choice("stance", words.stance, words.stance[0]),
    form.figure("arrives", "1"),
    form.pair("arrival_roll", "arrival_roll", "no roll"),
    form.words("tags"),
    button("Add units to it", page.addUnits, { class: "wide" }),
    newStance(form, desk, words.stance),
    leader(form, desk, "commander"),
    note("While the brigade is selected, dragging one of its units moves it all."),
  ];
}

/** @type {(owner: Controls, desk: Desk, stances: string[]) => HTMLElement[]} */
function newStance(owner, desk, stances) {
  const own = owner.value("later");
  if (own === undefined) {
    const add = () => owner.write("later", { turn: 2, stance: stances[0] });
    return [command("Change its stance later", add, "wide")];
  }
  if (!isTable(own)) return [owner.stray("later")];
  const form = new Controls(desk, [...desk.selection, "later"]);
  const controls = [form.figure("turn"), form.choice("stance", stances)];
  const drop = command("Keep one stance", () => owner.write("later", undefined), "wide");
  return [h("h3", { class: "wide" }, "later"), ...form.strays(), ...controls, drop];
}

/** @type {(owner: Controls, desk: Desk, key: string) => HTMLElement[]} */
function leader(owner, desk, key) {
  const [title, own] = [h("h3", { class: "wide" }, key), owner.value(key) ?? {}];
  if (!isTable(own)) return [title, owner.stray(key)];
  const form = new Controls(desk, [...desk.selection, key]);
  const ratings = [form.figure("staff"), form.figure("offence")];
  const place = form.pair("at", "at", "amid his units");
  const controls = [form.text("name"), ...ratings, place, form.words("tags")];
  return [title, ...form.strays(), ...controls];
}

/** @type {Form} */
function unit(form, desk, vocabulary) {
  const [{ selection }, { types, formations, words }] = [desk, vocabulary];
  const own = desk.at(selection);
  const typeOf = (/** @type {string} */ name) => (Object.hasOwn(types, name) ? types[name] : null);
  const type = typeOf(own.type);
  /** @type {(type: string) => string[]} */
  const formationsOf = (type) => formations[own.arm ?? typeOf(type)?.arm] ?? words.formation;
  /** @type {(type: string) => Edit[]} */
  const reformed = (type) =>
    formationsOf(type).includes(own.formation)
      ? []
      : [{ op: "remove", path: [...selection, "formation"] }];

  const owners = postings(desk);
  const posting = menu(
    owners.map(([, name]) => name),
    owners.find(([path]) => isSame(path, selection.slice(0, -2)))?.[1] ?? "",
    (_, index) => owners[index] && transfer(desk, selection, owners[index][0]),
    { "data-key": "brigade" },
  );
  const facing = desk.draft.sketch?.units.find(({ path }) => isSame(path, selection))?.facing;
  const figures = (type ?? Object.values(types)[0])?.figures ?? [];

  return [
    form.text("name"),
    form.choice("type", words.type, undefined, reformed),
    form.choice("formation", formationsOf(own.type), formationsOf(own.type)[0]),
    labelled("brigade", posting, "wide"),
    form.pair("at"),
    form.figure("facing", `${Math.round(facing ?? 0)}`),
    form.choice("size", words.size, "standard"),
    form.figure("men"),
    h("div", { class: "row wide" }, traits(form, desk, words.traits, type?.traits ?? [])),
    form.words("tags"),
    fold(
      "Figures",
      [
        form.choice("arm", words.arm, type?.arm ?? "its type's"),
        ...figures.map(([key, usual]) => form.figure(key, type ? usual : undefined)),
      ],
      desk,
    ),
    fold(
      "In a battle under way",
      [
        form.choice("morale", words.morale, words.morale[0]),
        form.figure("casualties", "0"),
        form.figure("cohesion_lost", "0"),
        form.toggle("disordered"),
      ],
      desk,
    ),
  ];
}

/**
 * A chip for each trait, and for each word in the unit's lists that is none.
 * @param {Controls} form
 * @param {Desk} desk
 * @param {string[]} known
 * @param {unknown[]} ofType
 */
function traits(form, desk, known, ofType) {
  const [added, removed] = [listOf(form.value("traits")), listOf(form.value("without"))];
  return [...new Set([...known, ...added, ...removed])].map((trait) => {
    const isOn =
      !known.includes(trait) || ([...ofType, ...added].includes(trait) && !removed.includes(trait));
    /** @type {(key: string, isListed: boolean) => Edit[]} */
    const list = (key, isListed) =>
      form.listing(key, (old) => (isListed ? [...old, trait] : old.filter((it) => it !== trait)));
    const isUsual = ofType.includes(trait);
    const edits = () => [...list("traits", !isOn && !isUsual), ...list("without", isOn && isUsual)];
    const label = known.includes(trait) ? trait : `${shown(trait)} ⚠`;
    return chip(label, isOn, () => desk.edit(() => ({ edits: edits() })));
  });
}

/**
 * Controls that are seldom needed. They are shown if one has a value and the part has a problem.
 * @type {(title: string, controls: HTMLElement[], desk: Desk) => HTMLElement}
 */
function fold(title, controls, desk) {
  const body = h("div", { class: "form" }, controls);
  const given = 'input:not([value=""]), option[selected]:not(:first-child)';
  const open = problemsOf(desk).length > 0 && body.querySelector(given) !== null;
  return h("details", { class: "wide", open, "data-key": title }, h("summary", {}, title), body);
}

/** @param {Desk} desk */
const problemsOf = ({ draft, selection }) =>
  selection.length ? draft.problems.filter(({ path }) => isSame(path, selection)) : [];

/** @type {(label: string, action: () => unknown, width?: string) => HTMLElement} */
const command = (label, action, width) =>
  button(label, () => once(byId("details"), action), { class: width });

/** @param {string} words */
function note(words) {
  return h("p", { class: "faint wide" }, words);
}
