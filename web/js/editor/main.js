/** The set-up editor: its panels and its keys. */

import { get } from "../api.js";
import { clubList, onClubChange } from "../club.js";
import { button, byId, h } from "../dom.js";
import { plain } from "../files.js";
import { redrawing } from "../redraw.js";
import { inForce } from "../rules.js";
import { once } from "../taps.js";
import { duplicate, remove } from "./actions.js";
import { Board } from "./board.js";
import { Commands } from "./commands.js";
import { Desk } from "./desk.js";
import { inspector } from "./inspector.js";
import { parts, problems, reasons } from "./lists.js";
import { dismiss } from "./notice.js";
import { kindOf } from "./paths.js";
import { Tools } from "./tools.js";
import { Trial } from "./trial.js";

/** @import {DraftProblem, Home} from "server" */
/** @import {Path} from "./paths.js" */

const PANELS = ["details", "text", "compare"];

/** @type {Pick<Home, "scenarios" | "generals">} */
const home = await get("home").catch(() => ({ scenarios: [], generals: [] }));
const desk = new Desk(draw);
const tools = new Tools(draw);
const board = new Board(byId("map"), desk, tools);
const commands = new Commands(desk, tools, home.scenarios);
const trial = new Trial(byId("compare"), desk, home.generals);
const text = /** @type {HTMLTextAreaElement} */ (byId("toml"));
const redraw = Object.fromEntries(
  "commands trouble rules others tools parts problems tabs details"
    .split(" ")
    .map((id) => [id, redrawing(byId(id))]),
);
let panel = PANELS.find((name) => location.hash === `#${name}`) ?? "details";

function draw() {
  dismiss();
  tools.follow(desk);
  board.draw();
  trial.draw();
  redraw.commands(commands.controls());
  redraw.trouble(trouble());
  const club = clubList(() => desk.reread());
  redraw.rules(desk.draft.rules ? inForce(desk.draft.rules, club) : club);
  redraw.tools(tools.bar(desk, () => board.finish()));
  redraw.parts(parts(desk, scrolling(showPart)));
  redraw.problems(problems(desk.draft, scrolling(showProblem)));
  redraw.details(inspector(desk, { showLine, addUnits: scrolling(addUnits) }));
  // What was typed into a form meanwhile could not be sent either.
  byId("details").inert = desk.retry !== undefined;
  redraw.tabs(
    PANELS.map((name) =>
      button(name, () => turnTo(name), {
        role: "tab",
        "aria-selected": `${name === panel}`,
        "data-key": name,
      }),
    ),
  );
  for (const name of PANELS) byId(name).hidden = name !== panel;
  if (text.value !== plain(desk.text)) text.value = plain(desk.text);
}

function trouble() {
  const { failure, retry, draft, kept } = desk;
  const unsent = draft.isRead
    ? "Your last change has not been made. Save gives all that came before it."
    : "Your text is safe, and Save gives all of it.";
  return [
    failure && h("p", { class: "problem" }, reasons(failure).join("\n"), retry && ` ${unsent}`),
    retry && button("Try again", retry),
    kept.trouble && h("p", { class: "problem warning" }, `${kept.trouble} Save it as a file.`),
  ];
}

function drawOthers() {
  const others = desk.kept.others(
    (work) => (work.text === desk.text ? "" : work.name || "A scenario"),
    (work) => desk.resume(work).then(drawOthers),
  );
  redraw.others(others);
}

/** @param {string} name */
function turnTo(name) {
  panel = name;
  history.replaceState(null, "", `#${name}`);
  draw();
}

/**
 * Turns to a panel and brings it into view, since on a phone it is below the map.
 * @param {string} name
 */
function goTo(name) {
  turnTo(name);
  byId("panels").scrollIntoView();
}

/**
 * Guards an action that may scroll the page, and so put another control under a second tap.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} action
 * @returns {(...given: Given) => unknown}
 */
function scrolling(action) {
  return (...given) => {
    const scrolls = document.documentElement.scrollHeight > window.innerHeight;
    return scrolls ? once(byId("parts"), () => action(...given)) : action(...given);
  };
}

/** @param {Path} path */
async function showPart(path) {
  await desk.select(path);
  goTo("details");
}

/** @param {DraftProblem} problem */
function showProblem({ path, line }) {
  if (path.length && panel !== "text") showPart(path);
  else if (line !== null) showLine(line);
}

/** @param {number} line */
function showLine(line) {
  goTo("text");
  const lines = text.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  text.focus({ preventScroll: true });
  text.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  text.scrollTo(0, (text.scrollHeight * (line - 4)) / lines.length);
}

function addUnits() {
  tools.choose("unit");
  byId("tools").scrollIntoView();
}

/** While drawing, it is a corner that goes. No other tool deletes more than a unit. */
function erase() {
  if (tools.tool === "terrain") tools.unmark();
  else if (tools.tool === "select" || kindOf(desk.selection) === "unit") remove(desk);
}

text.addEventListener("input", () => {
  dismiss();
  desk.type(text.value);
});
text.addEventListener("blur", () => desk.readTyped());
window.addEventListener("pagehide", () => desk.readTyped());
window.addEventListener("storage", drawOthers);
onClubChange(() => desk.reread());

document.addEventListener("keydown", (event) => {
  const key = `${event.ctrlKey || event.metaKey ? "^" : ""}${event.key?.toLowerCase()}`;
  const target = /** @type {HTMLElement} */ (event.target);
  const ownsKey = key.startsWith("^")
    ? "input, textarea"
    : "input, textarea, select, #compare, #starts";
  /** @type {Record<string, (() => unknown) | false>} */
  const actions = {
    "^z": () => (event.shiftKey ? desk.travel("redo") : commands.undo()),
    "^y": () => desk.travel("redo"),
    "^d": () => event.repeat || duplicate(desk),
    delete: erase,
    backspace: erase,
    escape: () => tools.abandon(),
    enter: tools.outline.length > 0 && !target.matches("button") && (() => board.finish()),
  };
  const action = key === "^s" ? () => commands.save() : !target.closest(ownsKey) && actions[key];
  if (!action) return;
  event.preventDefault();
  action();
});

await commands.begin();
drawOthers();
