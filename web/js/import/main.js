/** The import page: rosters and AGE's files, made into a battle or into troop types. */

import { upload } from "../api.js";
import { clubRules, keepRules } from "../club.js";
import { button, byId, fill, h, set } from "../dom.js";
import { fileName, onChoosing, save } from "../files.js";
import { beginGame, handTo } from "../pages.js";
import { listed, reporting } from "../problems.js";
import { once, spend } from "../taps.js";

/** @import {Imported, ImportOptions} from "server" */

const types = /** @type {HTMLInputElement} */ (byId("types"));
const [problem, result] = [byId("problem"), byId("result")];
/** @type {File[]} */
let files = [];

onChoosing(byId("file"), (chosen) => {
  const isReplaced = (/** @type {File} */ old) => chosen.some(({ name }) => name === old.name);
  read([...files.filter((it) => !isReplaced(it)), ...chosen]);
});
byId("add").addEventListener("click", () => byId("file").click());
types.addEventListener("change", () => read([...files]));

/** @param {File[]} chosen */
function read(chosen) {
  files = chosen;
  const item = (/** @type {File} */ file) => {
    const remove = () => {
      spend();
      read(files.filter((it) => it !== file));
    };
    return h(
      "li",
      { class: "row" },
      h("b", {}, file.name),
      button("Take out", remove, { "aria-label": `Take out ${file.name}` }),
    );
  };
  fill(byId("files"), files.map(item));
  result.hidden = true;
  return reporting(problem, async () => {
    if (!files.length) return;
    /** @type {ImportOptions} */
    const options = { types: types.checked, rules: clubRules() };
    // Only the answer about the latest list is shown.
    const imported = await upload("import", files, options).catch(
      (error) => files === chosen && Promise.reject(error),
    );
    if (files === chosen) show(imported);
  });
}

/** @param {Imported} imported */
function show({ text, scenario, summary, accounts, warnings }) {
  const name = scenario ?? files[0].name.replace(/\.\w+$/, "");
  const said = h("p", { role: "status" });
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const action = (label, action) =>
    button(label, () => once(result, () => reporting(problem, async () => action())));
  const play = () => beginGame("games", { text, rules: clubRules() });
  const uses = scenario
    ? [
        action("Play it", play),
        action("Open it in the editor", () => handTo("editor", text)),
        action("Take it to the laboratory", () => handTo("laboratory", text)),
      ]
    : [action("Keep them as club rules", () => fill(said, keepRules(name, text)))];
  fill(
    set(result, { hidden: false }),
    h("h2", {}, summary),
    h(
      "div",
      { class: "row" },
      uses,
      action("Save the file", () => save(text, fileName(name, "toml"))),
    ),
    said,
    warnings.length > 0 && h("div", { class: "problem warning stack" }, listed(warnings)),
    accounts.map((account) => h("p", { class: "account" }, account.trim())),
  );
}
