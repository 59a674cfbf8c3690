// A player's hands and eyes, for the tests of the table.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const SKIRMISH = join(import.meta.dirname, "scenarios/skirmish.toml");
export const [DRAGOONS, FUSILIERS, MILITIA, VOLUNTEERS] = [0, 1, 2, 3];

/**
 * Starts the skirmish from the start page, with nothing left to wait for between prompts.
 * `changed` rewrites the scenario's text.
 */
export async function openSkirmish(
  page,
  { as = "human", against = "human", ticks = [], changed = (text) => text } = {},
) {
  await page.locator("#muster .primary").waitFor();
  const buffer = Buffer.from(changed(await readFile(SKIRMISH, "utf8")));
  await page
    .locator("#file")
    .setInputFiles({ name: "skirmish.toml", mimeType: "text/plain", buffer });
  await shows(page, "#muster", /skirmish/);
  await page.getByLabel("First side").selectOption(as);
  await page.getByLabel("Second side").selectOption(against);
  for (const name of ticks) await page.getByRole("checkbox", { name }).check();
  await page.getByRole("button", { name: "Take the field" }).click();
  await page.getByLabel("Pace").selectOption("Instant");
}

/** Leaves every choice to the general, and rolls threes. */
export async function playOut(page) {
  const prompt = page.locator("#prompt");
  while (!(await prompt.innerText()).includes("The battle is over")) {
    const dice = (await prompt.innerText()).match(/Roll (\d+)d/);
    if (dice) await type(page, "3 ".repeat(Number(dice[1])));
    else await press(page, "Let the general finish this phase");
    assert.equal(await page.locator("#problem").textContent(), "");
  }
}

export function settled(page) {
  return page.locator("body[aria-busy=false]").waitFor();
}

export function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export async function type(page, faces) {
  await page.getByLabel("The faces rolled").fill(faces);
  await page.getByLabel("The faces rolled").press("Enter");
  await settled(page);
}

export async function click(page, point) {
  await page.mouse.click(...(await pixelOf(page, point)));
}

export async function drag(page, unit, to) {
  await stroke(page, await pixelOf(page, await placeOf(page, unit)), await pixelOf(page, to));
}

export async function standsAt(page, unit, [x, y]) {
  const place = await placeOf(page, unit);
  assert.ok(Math.hypot(place[0] - x, place[1] - y) < 1, `it stands at ${place}, not ${[x, y]}`);
}

/** Where the skirmish's table is on the screen, and its pixels to the centimetre. */
export async function cloth(page) {
  const { x, y, width, height } = await page.locator("#map .cloth").boundingBox();
  return { left: x, bottom: y + height, zoom: width / 120 };
}

export async function pixelOf(page, [x, y]) {
  const { left, bottom, zoom } = await cloth(page);
  return [left + x * zoom, bottom - y * zoom];
}

/** Where a unit is drawn, as a point of the table. */
export async function placeOf(page, unit) {
  const { left, bottom, zoom } = await cloth(page);
  const { x, y, width, height } = await page.locator(`[data-unit="${unit}"] .body`).boundingBox();
  return [(x + width / 2 - left) / zoom, (bottom - y - height / 2) / zoom];
}

export function logOf(page) {
  return page.locator("#log").textContent();
}

/** Two presses, stamped a tenth of a second apart however slow the machine is. */
export async function doublePress(page, target) {
  const [x, y] = await middleOf(target);
  if (!(await page.evaluate(() => navigator.maxTouchPoints))) return page.mouse.dblclick(x, y);
  const screen = await page.context().newCDPSession(page);
  const start = Date.now();
  for (const [index, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
    const touchPoints = type === "touchStart" ? [{ x, y }] : [];
    const due = start + index * 50;
    // A touch stamped in the future would make the player's next press seem part of this one.
    await sleep(Math.max(0, due - Date.now()));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: due / 1000 });
  }
}

/** Picks a commander by his flag. */
export async function pickFlag(page, commander) {
  await page.mouse.click(...(await middleOf(page.locator(`[data-commander="${commander}"] path`))));
}

export async function middleOf(locator) {
  const box = await locator.boundingBox();
  // There is none if the element was drawn afresh as it was being measured.
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : middleOf(locator);
}

/** Drags from one pixel of the screen to another. */
export async function stroke(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up();
  await settled(page);
}

/** The skirmish with the Fusiliers close to the Hussars, so that Blue begins with initiative. */
export function atCloseQuarters(text) {
  return text.replace("at = [90, 20]", "at = [90, 55]");
}
