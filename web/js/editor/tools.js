/** What a click on the map does, and the bar that chooses it. */

import { button, h } from "../dom.js";
import { postings } from "./actions.js";
import { menu } from "./controls.js";
import { isSame } from "./paths.js";

/** @import {Point} from "../map/geometry.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Path} from "./paths.js" */
/** @typedef {"select" | "unit" | "terrain" | "objective"} Tool */

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ["select", "Select", "Drag to move, and drag the handle to turn. A flag selects its brigade."],
  ["unit", "Add units", "Click where each should stand."],
  ["terrain", "Draw terrain", "Click each corner, then the first again. Undo takes one back."],
  ["objective", "Add an objective", "Click where it should be."],
];

export class Tools {
  /** @type {Tool} */
  tool = "select";
  type = "line-infantry";
  kind = "woods";
  /** @type {Point[]} Of the terrain being drawn. They wait while another tool is in use. */
  #corners = [];
  /** @type {Path} The brigade that new units join, or the side that gets a new one. */
  owner = ["side", 0];
  /** @type {Path} */
  #followed = [];
  #onchange;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
  }

  /** The corners that are being drawn. */
  get outline() {
    return this.tool === "terrain" ? this.#corners : [];
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = tool;
    this.#onchange();
  }

  /** Goes back to selecting, and forgets the corners that were being drawn. */
  abandon() {
    if (this.tool === "terrain") this.#corners = [];
    this.choose("select");
  }

  /** @param {Point} corner */
  mark(corner) {
    this.#corners = [...this.#corners, corner];
    this.#onchange();
  }

  /** Takes back the last corner. */
  unmark() {
    this.#corners = this.#corners.slice(0, -1);
    this.#onchange();
  }

  /**
   * New units join the brigade that was last selected.
   * @param {Desk} desk
   */
  follow(desk) {
    const { selection } = desk;
    if (selection !== this.#followed && selection[0] === "side") this.owner = selection.slice(0, 4);
    if (desk.draft.document && !desk.at(this.owner)) this.owner = ["side", 0];
    this.#followed = selection;
  }

  /**
   * @param {Desk} desk
   * @param {() => void} finish
   */
  bar(desk, finish) {
    const { words } = desk.draft.vocabulary ?? {};
    const owners = postings(desk);
    /** @type {(key: "type" | "kind", label: string, options: string[]) => HTMLElement} */
    const word = (key, label, options) =>
      menu(options, this[key], (value) => Object.assign(this, { [key]: value }), {
        "aria-label": label,
        "data-key": key,
      });
    const options = {
      select: [],
      objective: [],
      unit: [
        word("type", "Type of new units", words?.type ?? []),
        menu(
          owners.map(([, name]) => name),
          owners.find(([path]) => isSame(path, this.owner))?.[1] ?? "",
          (_, index) => Object.assign(this, { owner: owners[index]?.[0] }),
          { "aria-label": "Brigade of new units", "data-key": "owner" },
        ),
      ],
      terrain: [
        word("kind", "Kind of new terrain", words?.kind ?? []),
        button("Finish", finish, { disabled: this.outline.length < 3 }),
      ],
    };
    const choices = TOOLS.map(([tool, name]) =>
      button(name, () => this.choose(tool), {
        "aria-pressed": `${tool === this.tool}`,
        "data-key": tool,
      }),
    );
    const hint = TOOLS.find(([tool]) => tool === this.tool)?.[2];
    return [
      h("div", { class: "row" }, choices),
      h("div", { class: "row options" }, options[this.tool], h("span", { class: "faint" }, hint)),
    ];
  }
}
