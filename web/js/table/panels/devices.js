/** The links and QR codes by which other devices take their seats. */

import { get, post, remove } from "../../api.js";
import { button, fill, h } from "../../dom.js";
import { leaveFor } from "../../pages.js";
import { reporting } from "../../problems.js";
import { once } from "../../taps.js";

/** @import {Invitation} from "server" */
/** @import {Game} from "../game.js" */

const INVITE =
  "Each player scans his own code with a phone on this network, or opens his own link.";
const NO_NETWORK = "No other device can join until sabretache is started with `play --lan`.";

/**
 * Fills `panel`. Only the host's page has one.
 * @param {Game} game
 * @param {HTMLElement} panel
 */
export function devicesPanel({ route, state }, panel) {
  const seats = `${route}/seats`;
  const problem = h("div", { class: "problem stack" });
  /** @type {(label: string, request: () => Promise<unknown>) => HTMLElement} */
  const reseat = (label, request) => {
    const act = () => request().then(() => leaveFor(location.pathname + location.search));
    return button(label, () => once(panel, () => reporting(problem, act)));
  };
  const invitation = (/** @type {Invitation} */ { side, path, address, code }) => {
    const name = side === null ? "Watchers" : state.view.field.sides[side];
    const picture = code && `data:image/svg+xml,${encodeURIComponent(code)}`;
    return h(
      "div",
      { class: `invitation stack side-${side}` },
      h("h3", {}, name),
      picture && h("img", { src: picture, alt: `The QR code for ${name}` }),
      address &&
        h("input", { readonly: true, value: address, "aria-label": `The link for ${name}` }),
      side !== null && h("a", { class: "button", href: path }, `Play ${name} on this device`),
    );
  };
  const body = h("div", { class: "stack" });
  fill(panel, problem, body);
  return reporting(problem, async () => {
    /** @type {Invitation[]} */
    const invitations = await get(seats);
    if (!invitations.length) {
      const purpose =
        "Give each player a screen of his own, with only his own questions and briefing.";
      return fill(
        body,
        h("p", {}, purpose),
        reseat("Play on several devices", () => post(seats, {})),
      );
    }
    return fill(
      body,
      h("p", {}, invitations[0].address ? INVITE : NO_NETWORK),
      invitations.map(invitation),
      reseat("Go back to one screen", () => remove(seats)),
      h("p", { class: "faint" }, "That ends these links, and the game goes on here."),
    );
  });
}
