// js/taps.js by itself, on a panel that asks one question after another in the same place.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, visit } from "./harness.js";
import { doublePress } from "./table.js";

for (const [name, device] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  test(`one press of a ${name} gives one answer`, async (t) => {
    const { page } = await visit(t, "/umpire.html", { device });
    await page.evaluate(askForEver);
    const yes = page.locator("#quiz button");
    const press = () => (device.hasTouch ? yes.tap() : yes.click());
    const answers = () => page.evaluate(() => window.answers);

    await doublePress(page, yes);
    await page.locator(".tap-note", { hasText: "counts once" }).waitFor();
    assert.equal(await answers(), 1);

    for (let times = 0; times < 3; times += 1) await press();
    assert.equal(await answers(), 4, "whoever waits for each question is heard each time");

    await yes.focus();
    for (let times = 0; times < 5; times += 1) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    assert.equal(await answers(), 5, "a held key");
    await page.keyboard.press("Enter");
    assert.equal(await answers(), 6);

    await page.evaluate(() => Object.assign(window, { server: new Promise(() => {}) }));
    await press();
    await page.keyboard.press("Enter");
    await page.locator(".tap-note", { hasText: "Still busy" }).waitFor();
    assert.equal(await answers(), 7, "the server has yet to answer");
  });
}

async function askForEver() {
  const { button, fill, h } = await import("/js/dom.js");
  const { once } = await import("/js/taps.js");
  const panel = h("div", { id: "quiz" });
  Object.assign(panel.style, { position: "fixed", inset: 0, zIndex: 50, padding: "100px" });
  const answer = async () => {
    window.answers += 1;
    await window.server;
    ask();
  };
  const ask = () =>
    fill(
      panel,
      button("Yes", () => once(panel, answer)),
    ).firstChild.focus();
  window.answers = 0;
  document.body.append(panel);
  ask();
}
