/** The laboratory: a battle, a rule, a verdict, and what comes after. */

import { get, readText } from "../api.js";
import { clubRules, onClubChange } from "../club.js";
import { button, byId, fill, h } from "../dom.js";
import { onChoosing, plain } from "../files.js";
import { handed } from "../pages.js";
import { listed, refusal, reporting } from "../problems.js";
import { redrawing } from "../redraw.js";
import { battleChoice, ruleSources } from "./choices.js";
import { ruleForm } from "./form.js";
import { fromLink } from "./link.js";
import { Trial } from "./trial.js";
import { Uses } from "./uses.js";
import { BLANK, Work } from "./work.js";

/** @import {Home, CookbookRule, RuleDraft} from "server" */
/** @import {State} from "./work.js" */

const IDLE =
  "Take that condition out with its ×. You can then give the rule to other troops, such as all cavalry.";
const IN_FORCE = "The rules in force say this already. To test a club rule, untick it above.";

await reporting(byId("trouble"), async () =>
  open(...(await Promise.all([get("home"), get("lab/cookbook")]))),
);

/**
 * @param {Home} home
 * @param {CookbookRule[]} cookbook
 */
async function open({ scenarios, generals }, cookbook) {
  const work = new Work(draw);
  const trial = new Trial(work, generals);
  const uses = new Uses(work, trial);
  const text = /** @type {HTMLTextAreaElement} */ (byId("toml"));
  const [battle, sources, form, others] = ["battle", "sources", "form", "others"].map((id) =>
    redrawing(byId(id)),
  );

  function draw() {
    const { state, draft, failure, kept } = work;
    fill(
      byId("trouble"),
      failure &&
        h(
          "div",
          { class: "problem stack" },
          refusal(failure),
          failure.status === 0 && button("Try again", () => work.change({})),
        ),
      kept.trouble && h("p", { class: "problem warning" }, `${kept.trouble} Save it as a file.`),
    );
    battle(...battleChoice(work, scenarios));
    sources(ruleSources(work, cookbook));
    form(
      ...(draft?.form
        ? ruleForm(draft.form, byId("form"), (edits) => work.edit(edits, draft))
        : []),
    );
    fill(byId("reading"), ...(draft ? reading(draft) : []));
    if (text.value !== plain(state.text)) text.value = state.text;
    trial.draw();
    uses.draw();
    const describe = (/** @type {State} */ it) =>
      "text" in it.battle
        ? `${it.name || "No rule"}, in a battle of your own`
        : it.text === BLANK
          ? ""
          : it.name || "A rule";
    others(kept.others(describe, (other) => work.change(other)));
  }

  /**
   * Takes up what has come from elsewhere, and leaves this tab's work among that of other tabs.
   * @param {Partial<State> | undefined} news
   */
  const receive = (news) => {
    if (news) work.kept.branch();
    return work.change(news ?? {});
  };
  const linked = () => fromLink(scenarios.map(({ id }) => id));
  /** @type {(id: string, news: (text: string) => Partial<State>) => void} */
  const opening = (id, news) =>
    onChoosing(byId(id), ([file]) =>
      reporting(byId("trouble"), async () => work.change(news(await readText(file)))),
    );

  opening("battle-file", (text) => ({ battle: { text } }));
  opening("rule-file", (text) => ({ text }));
  text.addEventListener("input", () => work.type(text.value));
  window.addEventListener("hashchange", () => receive(linked()));
  onClubChange(() => work.change({}));
  const scenario = handed();
  await receive(scenario ? { battle: { text: scenario } } : linked());
}

/**
 * What the engine makes of the rule.
 * @param {RuleDraft} draft
 */
function reading({ form, errors, warnings, differences, idle, changes }) {
  if (form?.unfinished)
    return [h("p", { class: "faint" }, "Finish the sentence where it is marked.")];
  if (errors.length) return [h("div", { class: "problem stack" }, listed(errors, "the rule"))];
  const isInForce = !changes && !form?.empty;
  return [
    differences.length > 0 &&
      h(
        "div",
        { class: "words stack" },
        h("h3", {}, "In words"),
        differences.map((it) => h("p", {}, it)),
      ),
    isInForce &&
      h(
        "p",
        { class: "problem warning" },
        clubRules().length ? IN_FORCE : "So far, that is just as the rules stand.",
      ),
    idle.map((words) => h("p", { class: "problem warning" }, `${words} ${IDLE}`)),
    warnings.length > 0 &&
      h("div", { class: "problem warning stack" }, listed(warnings, "the rule")),
  ];
}
