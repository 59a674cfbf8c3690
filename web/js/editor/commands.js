/** The bar that opens, saves and plays the scenario, and undoes changes to it. */

import { get, post, readText } from "../api.js";
import { clubRules } from "../club.js";
import { button, byId, fill, h } from "../dom.js";
import { fileName, onChoosing, save } from "../files.js";
import { handed, tableOf } from "../pages.js";
import { once } from "../taps.js";
import { announce } from "./notice.js";

/** @import {Desk} from "./desk.js" */
/** @import {Tools} from "./tools.js" */
/** @typedef {{id: string, name: string, file?: string | null}} Start */

/** @type {Start} */
const EMPTY = { id: "empty", name: "An empty table" };
const REPLACED = "This has taken the place of your scenario.";

export class Commands {
  #desk;
  #tools;
  #starts = byId("starts");
  #bar = byId("commands");
  #chooser = byId("file");
  /** The text as it was last opened or saved. */
  #unchanged = "";
  /** @type {{text: string, id: string} | undefined} The game that this page is leaving for. */
  #begun;

  /**
   * @param {Desk} desk
   * @param {Tools} tools
   * @param {Start[]} scenarios
   */
  constructor(desk, tools, scenarios) {
    this.#desk = desk;
    this.#tools = tools;
    const offer = (/** @type {Start} */ start) =>
      button([start.name, start.file && ` (${start.file})`], () => {
        this.#starts.hidePopover();
        once(this.#starts, () => this.#open(() => textOf(start)));
      });
    fill(this.#starts, h("h2", {}, "Start from"), [EMPTY, ...scenarios].map(offer));
    onChoosing(this.#chooser, ([file]) => this.#open(() => readText(file)));
    window.addEventListener("pageshow", () => {
      this.#begun = undefined;
    });
    window.addEventListener("beforeunload", (event) => {
      const isUnkept = desk.kept.trouble && desk.text !== this.#unchanged;
      if (isUnkept || halfTyped()) event.preventDefault();
    });
  }

  /** Takes up the work that this browser kept, or else an empty table. What another page has handed over comes first. */
  begin() {
    const [work, text] = [this.#desk.kept.recall(), handed()];
    if (text) {
      this.#desk.kept.branch();
      return this.#open(async () => text);
    }
    return work.text ? this.#desk.resume(work) : this.#open(() => textOf(EMPTY));
  }

  /** Takes back the last corner of an outline that is being drawn, or else the last change. */
  undo() {
    return this.#tools.outline.length ? this.#tools.unmark() : this.#desk.travel("undo");
  }

  save() {
    // On some phones a tap on a button leaves the focus in a field, which has yet to be read.
    halfTyped()?.blur();
    return once(this.#bar, async () => {
      this.#unchanged = await this.#desk.finalText();
      save(this.#unchanged, fileName(this.#desk.name, "toml"));
    });
  }

  controls() {
    const { draft, past, future } = this.#desk;
    const isFaulty = draft.problems.some(({ error }) => error);
    return [
      button("Start from…", () => once(this.#bar, () => this.#starts.showPopover()), {
        "data-key": "start",
      }),
      button("Open…", () => this.#chooser.click()),
      button("Undo", () => this.undo(), {
        disabled: !past.length && !this.#tools.outline.length,
        "data-key": "undo",
      }),
      button("Redo", () => this.#desk.travel("redo"), {
        disabled: !future.length,
        "data-key": "redo",
      }),
      button("Save", () => this.save(), { title: "Download it as TOML", "data-key": "save" }),
      button("Play", () => this.#play(), {
        disabled: isFaulty,
        title: isFaulty && "Mend its problems first",
      }),
    ];
  }

  /** @param {() => Promise<string>} fetch */
  #open(fetch) {
    const [desk, hasWork] = [this.#desk, this.#desk.text !== this.#unchanged];
    const opened = desk.open(async () => {
      this.#unchanged = await fetch();
      return this.#unchanged;
    });
    return hasWork ? announce(desk, REPLACED, opened) : opened;
  }

  #play() {
    const play = async (/** @type {string} */ text) => {
      const { id } =
        this.#begun?.text === text
          ? this.#begun
          : await post("games", { text, rules: clubRules() });
      this.#begun = { text, id };
      location.assign(tableOf(id));
    };
    return once(this.#bar, () => this.#desk.use(play));
  }
}

/** The box of a form that is being typed in, if any. The text has it once the box is left. */
function halfTyped() {
  const box = document.activeElement;
  const isBox = box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement;
  return isBox && box.closest("#details") && box.value !== box.defaultValue ? box : undefined;
}

/** @type {(start: Start) => Promise<string>} */
async function textOf({ id }) {
  return (await get(`editor/start/${encodeURIComponent(id)}`)).text;
}
