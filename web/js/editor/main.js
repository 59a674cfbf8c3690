/** The set-up editor: its bars, its panels and its keys. */

import { get, post } from "../api.js";
import { button, byId, fill, h } from "../dom.js";
import { redrawing } from "../redraw.js";
import { duplicate, remove } from "./actions.js";
import { Board } from "./board.js";
import { menu } from "./controls.js";
import { Desk } from "./desk.js";
import { inspector } from "./inspector.js";
import { parts, problems } from "./lists.js";
import { Tools } from "./tools.js";
import { trial } from "./trial.js";

/** @import {Home} from "../start/types.js" */

const PANELS = ["details", "text", "compare"];
const EMPTY = { id: "empty", name: "An empty table" };
/** How long typing in the text must rest before it is read. */
const TYPING_MS = 400;

const desk = new Desk(draw);
const tools = new Tools(draw);
const board = new Board(byId("map"), desk, tools);
const text = /** @type {HTMLTextAreaElement} */ (byId("toml"));
const redraw = Object.fromEntries(
  ["commands", "tools", "parts", "problems", "tabs", "details"].map((id) => [
    id,
    redrawing(byId(id)),
  ]),
);
/** @type {Pick<Home, "scenarios" | "generals">} */
const home = await get("home").catch(() => ({ scenarios: [], generals: [] }));
let panel = PANELS.find((name) => location.hash === `#${name}`) ?? "details";
let typing = 0;

function draw() {
  tools.follow(desk);
  board.draw();
  redraw.commands(commands());
  redraw.tools(tools.bar(desk, () => board.finish()));
  redraw.parts(parts(desk));
  redraw.problems(problems(desk.draft, showProblem));
  redraw.details(inspector(desk));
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
  fill(byId("trouble"), desk.trouble);
  if (document.activeElement !== text && !typing) text.value = desk.draft.text;
}

function commands() {
  const starts = [EMPTY, ...home.scenarios];
  const start = menu(
    ["Start from…", ...starts.map(({ name }) => name)],
    "Start from…",
    (_, index) => desk.open(() => textOf(starts[index - 1]?.id ?? EMPTY.id)),
    { "aria-label": "Start from" },
  );
  const isSound = !desk.draft.problems.some(({ error }) => error);
  return [
    start,
    button("Open…", () => byId("file").click()),
    button("Undo", () => desk.travel("undo"), { disabled: !desk.past.length, "data-key": "undo" }),
    button("Redo", () => desk.travel("redo"), {
      disabled: !desk.future.length,
      "data-key": "redo",
    }),
    button("Save", save, { title: "Download it as TOML" }),
    button("Play", play, { disabled: !isSound, title: !isSound && "Mend its problems first" }),
  ];
}

/** @param {string} name */
function turnTo(name) {
  panel = name;
  history.replaceState(null, "", `#${name}`);
  draw();
}

/** @param {import("./types.js").Draft["problems"][number]} problem */
function showProblem({ path, line }) {
  if (line === null) return;
  if (path.length && panel !== "text") return desk.select(path).then(() => turnTo("details"));
  turnTo("text");
  const lines = text.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  text.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  text.scrollTop = (text.scrollHeight * (line - 4)) / lines.length;
  return text.focus();
}

/** @type {(id: string) => Promise<string>} */
async function textOf(id) {
  return (await get(`editor/start/${encodeURIComponent(id)}`)).text;
}

async function save() {
  const href = URL.createObjectURL(new Blob([await desk.text()], { type: "application/toml" }));
  const words = `${desk.at(["name"]) ?? ""}`.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  h("a", { href, download: `${words?.join("-") ?? "scenario"}.toml` }).click();
  URL.revokeObjectURL(href);
}

async function play() {
  try {
    const { id } = await post("games", { text: await desk.text() });
    location.assign(`table.html?game=${encodeURIComponent(id)}`);
  } catch (error) {
    fill(byId("trouble"), /** @type {Error} */ (error).message);
  }
}

function readTyped() {
  if (!typing) return;
  clearTimeout(typing);
  typing = 0;
  desk.open(text.value);
}

/**
 * A file's text, in any encoding that the command line takes.
 * @param {File} file
 */
async function decode(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not text in UTF-8.`);
  }
}

text.addEventListener("input", () => {
  clearTimeout(typing);
  typing = window.setTimeout(readTyped, TYPING_MS);
});
text.addEventListener("blur", readTyped);

byId("file").addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const file = input.files?.[0];
  if (file) desk.open(() => decode(file));
  input.value = "";
});

document.addEventListener("keydown", (event) => {
  const key = `${event.ctrlKey || event.metaKey ? "^" : ""}${event.key.toLowerCase()}`;
  const target = /** @type {HTMLElement} */ (event.target);
  /** @type {Record<string, (() => unknown) | false>} */
  const actions = {
    "^z": () => desk.travel(event.shiftKey ? "redo" : "undo"),
    "^d": () => duplicate(desk),
    delete: () => remove(desk),
    backspace: () => remove(desk),
    escape: () => tools.choose("select"),
    enter: tools.corners.length > 0 && (() => board.finish()),
  };
  const action = !target.matches("input, textarea, select") && actions[key];
  if (!action) return;
  event.preventDefault();
  action();
});

await desk.resume(() => textOf(EMPTY.id));
trial(byId("compare"), desk, home.generals);
