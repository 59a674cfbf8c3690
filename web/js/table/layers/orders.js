/** The overlays of a choice: who may act, where he can go, what threatens him, and the order. */

import { svg } from "../../dom.js";
import { pointBeside } from "../../map/beside.js";
import { offset, placed, through } from "../../map/geometry.js";
import { block, flag } from "../../map/symbols.js";
import {
  asked,
  gripOf,
  held,
  isPresent,
  isUmpiring,
  mayBeOrdered,
  shakenByRout,
} from "../state.js";
import { percent } from "../words.js";
import { area, around, arrow, pin, tag, tagger } from "./marks.js";

/** @import {Plan, Prompt} from "server" */
/** @import {State} from "../state.js" */

/**
 * What lies under the troops.
 * @param {State} state
 */
export function groundMarks(state) {
  const { frame, selection, survey, view } = state;
  const prompt = isUmpiring(state) ? null : asked(state);
  const [leader] = selection;
  const moving = mayBeOrdered(state) ? survey : null;
  const radius = state.spread && leader !== undefined && view.field.breaking_radius;
  return [
    moving?.reach.map((ring) => area("reach", [ring])),
    moving?.danger.map(({ ground }) => area("danger", ground)),
    radius ? around("radius", frame.units[leader], radius) : null,
    prompt?.units.map((unit) => around("ready", frame.units[unit], 1.1)),
    selection.map((unit) => around("selected", frame.units[unit], 1.1)),
  ];
}

/**
 * What lies over them.
 * @param {State} state
 * @param {number} pixel The length of a pixel.
 */
export function choiceMarks(state, pixel) {
  const { frame, survey, plan, wish } = state;
  if (!isPresent(state)) return [];
  const prompt = isUmpiring(state) ? null : asked(state);
  const moving = mayBeOrdered(state) && !wish ? survey : null;
  const label = tagger(frame, pixel);
  return [
    prompt && question(state, prompt, label),
    moving?.targets.map((unit) => around("target", frame.units[unit])),
    moving?.danger.map(({ unit, check }) =>
      tag("bad", frame.units[unit].at, `▲ ${percent(check.pass)}`),
    ),
    state.spread && !wish ? spread(state) : null,
    plan && planned(state, plan, label),
    rider(state),
    hand(state, pixel),
  ];
}

/**
 * @param {State} state
 * @param {Prompt} prompt
 * @param {ReturnType<typeof tagger>} label
 */
function question({ frame }, { kind, unit, enemy, options, commanders }, label) {
  if (kind === "commanders") {
    const places = commanders.map((commander) => frame.commanders[commander]);
    return places.map(
      (at) => at && pin(at, svg("circle", { class: "ready", cx: 4, cy: -9, r: 15 })),
    );
  }
  const targets = options.flatMap(({ target }) => target ?? []);
  const [own, other] = [unit, enemy].map((id) => (id === null ? null : frame.units[id]));
  return [
    own && around("asked", own),
    ...targets.map((target) => around("target", frame.units[target])),
    ...(own && other && enemy !== null && kind === "support-charge"
      ? [arrow("charge maybe", [own.at, other.at]), label("bad", enemy, "halted")]
      : []),
    own && other && kind === "response" && arrow("charge", [other.at, own.at]),
  ];
}

/** @param {State} state */
function spread(state) {
  return shakenByRout(state).map(({ unit, routed, eliminated, drops }) => {
    const { at } = state.frame.units[unit];
    const lost = routed + eliminated;
    return lost > 1e-9
      ? tag("bad", at, `routs ${percent(lost)}`)
      : tag("warn", at, `wavers ${percent(drops)}`);
  });
}

/**
 * @param {State} state
 * @param {Plan} plan
 * @param {ReturnType<typeof tagger>} label
 */
function planned({ frame, view, planned, selection }, { moves, threats, refusal }, label) {
  const target = planned?.charge === undefined ? null : frame.units[planned.charge];
  const paths = moves.flatMap(({ unit, steps }) => {
    const charging = steps.at(-1)?.kind === "charge";
    const ghosts = steps.map((step, index) => {
      const name = index === steps.length - 1 ? "ghost" : "ghost passing";
      const transform = placed(step.at, step.facing);
      return svg("g", { class: name, transform }, block(view.field, view.field.units[unit], step));
    });
    const numbers = unit === selection[0] && steps.length > 1 ? steps : [];
    return [
      ...ghosts,
      arrow(charging ? "charge" : "march", [frame.units[unit].at, ...steps.map(({ at }) => at)]),
      ...numbers.map((step, index) =>
        tag("", offset(step, 0, -step.width / 2 - 2), `${index + 1}`),
      ),
    ];
  });
  const ambushes = threats.flatMap(({ unit, halt, check }) => [
    around("target", halt, 0),
    arrow("charge maybe", [frame.units[unit].at, halt.at]),
    label("bad", unit, `support charge ${percent(check.pass)}`),
  ]);
  return [...paths, ...ambushes, target && around(refusal ? "refused" : "target", target)];
}

/**
 * The selected commander, and where he is being sent.
 * @param {State} state
 */
function rider({ commander, frame, view, wish, plan }) {
  const from = commander === null ? null : frame.commanders[commander];
  if (commander === null || !from) return null;
  const to = wish?.ride;
  return [
    pin(from, svg("circle", { class: "asked", cx: 4, cy: -9, r: 15 })),
    to && arrow(plan?.refusal ? "charge maybe" : "march", [from, to]),
    to && pin(to, flag(view.field, commander)),
  ];
}

/**
 * The outline that follows the pointer, and the handle that turns it.
 * @param {State} state
 * @param {number} pixel
 */
function hand(state, pixel) {
  const footprint = held(state);
  if (!footprint) return null;
  const grip = gripOf(state, footprint, pixel);
  const [foot, handle] = [0, grip.away].map((away) =>
    pointBeside(footprint, { ...grip, away }, pixel),
  );
  const turning = "M-4.5 2A5 5 0 1 1 4.5 2M1.5 0l3 2.5L7 -.5";
  return [
    state.wish?.goal && around(state.plan?.refusal ? "refused" : "goal", footprint, 0.3),
    svg("path", { class: "stalk", d: through([foot, handle]) }),
    pin(handle, [
      svg("circle", { class: "handle", r: 10 }),
      svg("path", { class: "turning", d: turning }),
    ]),
  ];
}
