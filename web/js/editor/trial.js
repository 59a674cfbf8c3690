/** Trying a change of rules on the scenario, by the laboratory's `compare`. */

import { ApiError, get, post } from "../api.js";
import { button, fill, h } from "../dom.js";
import { Kept } from "../kept.js";
import { labelled, menu } from "./controls.js";

/** @import {Desk} from "./desk.js" */
/** @import {Progress} from "./types.js" */

const KEY = "sabretache.trial.1";
const POLL_MS = 300;
const HOUSE_RULE = `[[house_rule]]
name = "Steady infantry"
roll = "break"
modifier = 1
unit = { arm = "infantry" }`;

/**
 * Fills `host` with the form, and takes up any comparison that was under way.
 * @param {HTMLElement} host
 * @param {Desk} desk
 * @param {string[]} generals
 */
export function trial(host, desk, generals) {
  const kept = new Kept(KEY, { change: "", battles: "1000", general: "drill", id: "" });
  const state = kept.recall();
  const remember = (/** @type {Partial<typeof state>} */ news) =>
    kept.keep(Object.assign(state, news));

  const change = h("textarea", { rows: 7, spellcheck: "false", required: true }, state.change);
  change.placeholder = "breaking_point.radius=30";
  change.oninput = () => remember({ change: change.value });
  const battles = h("input", { type: "number", min: 1, required: true, value: state.battles });
  battles.oninput = () => remember({ battles: battles.value });
  const general = menu(generals, state.general, (general) => remember({ general }));
  const ideas = h("select", { "aria-label": "Start from a rule", class: "wide" });
  const offerIdeas = () => {
    const settings = desk.draft.vocabulary?.settings ?? [];
    fill(
      ideas,
      h("option", { value: "" }, "Start from a rule…"),
      h("option", { value: HOUSE_RULE }, "A house rule of your own"),
      settings.map(({ setting, doc }) => h("option", { value: setting, title: doc }, setting)),
    );
  };
  offerIdeas();
  ideas.onfocus = offerIdeas;
  ideas.onchange = () => {
    // A setting after a heading would belong to that heading.
    const lines = [change.value.trim(), ideas.value].filter(Boolean);
    change.value = (ideas.value === HOUSE_RULE ? lines : lines.reverse()).join("\n");
    ideas.value = "";
    remember({ change: change.value });
  };

  const run = h("button", { class: "primary" }, "Compare");
  const cancel = button("Cancel", () => attempt(() => post(`compare/${state.id}/cancel`, {})));
  const meter = h("progress", { "aria-label": "Battles fought", class: "wide" });
  const status = h("div", { class: "stack wide", role: "status" });
  const setRunning = (/** @type {boolean} */ isRunning) => {
    run.disabled = isRunning;
    cancel.disabled = meter.hidden = !isRunning;
  };

  /** @param {() => Promise<unknown>} task */
  const attempt = (task) =>
    task().catch((error) => {
      setRunning(false);
      if (error instanceof ApiError && error.status === 404) remember({ id: "" });
      fill(status, faults(error));
    });

  const follow = async () => {
    setRunning(true);
    /** @type {Progress} */
    let progress = await get(`compare/${state.id}`);
    while (!progress.over) {
      Object.assign(meter, { max: progress.planned, value: progress.done });
      fill(status, `${Math.floor((100 * progress.done) / progress.planned)}% fought.`);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      progress = await get(`compare/${state.id}`);
    }
    setRunning(false);
    fill(status, finding(progress, state.id));
  };

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    setRunning(true);
    attempt(async () => {
      const { change, general } = state;
      const request = { text: await desk.text(), change, general, battles: battles.valueAsNumber };
      remember(await post("compare", request));
      await follow();
    });
  };

  const purpose = "Fight this scenario with and without a change, on the same dice.";
  const form = h(
    "form",
    { class: "form", onsubmit },
    h("p", { class: "faint wide" }, purpose),
    labelled("the change: key=value, or a house rule", change, "wide"),
    ideas,
    labelled("battles each way", battles),
    labelled("both generals", general),
    [run, cancel, meter, status],
  );
  fill(host, form);
  setRunning(false);
  if (state.id) attempt(follow);
}

/** @param {ApiError} error */
function faults({ message, problems }) {
  const lines = problems?.map((it) => [it.message, it.help].filter(Boolean).join(" — "));
  return (lines?.length ? lines : [message]).map((line) => h("p", { class: "problem" }, line));
}

/**
 * @param {Progress} progress
 * @param {string} id
 */
function finding({ finding, done, planned }, id) {
  if (!finding) return "Cancelled before any battle was fought.";
  const href = `/internal/compare/${id}/report`;
  return [
    done < planned && h("p", {}, "Cancelled. This is what the battles so far show."),
    h("h3", {}, finding.verdict),
    h("p", { class: "faint" }, finding.heading),
    finding.warnings.map((warning) => h("p", { class: "problem warning" }, warning)),
    h("a", { class: "button", href, target: "_blank" }, "Read the report"),
  ];
}
