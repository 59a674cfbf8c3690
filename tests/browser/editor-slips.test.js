// In the editor a slip is not final, and what the page says is true.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  click,
  drag,
  open,
  pixel,
  reads,
  reports,
  shows,
  startFrom,
  tab,
  textBox,
  type,
} from "./editing.js";
import { download, PHONE, SERVER_ONLY, visit } from "./harness.js";

const FORD = await readFile(join(import.meta.dirname, "scenarios/ford.toml"), "utf8");

async function openFord(t, options, text = FORD) {
  const visited = await visit(t, "/editor.html", options);
  await open(visited.page, text);
  await button(visited.page, "The ford at Sègre")
    .or(button(visited.page, "The ford at Sègre ⚠"))
    .waitFor();
  return visited;
}

test("a double tap on Play begins one game", SERVER_ONLY, async (t) => {
  const { page, folder } = await openFord(t, { device: PHONE });
  // The server is slow to answer, so the button is still there for the second tap.
  const { x, y } = await button(page, "Play").boundingBox();
  const tap = () => page.touchscreen.tap(x + 9, y + 9);
  await page.route(/internal\/games$/, (route) => tap().then(() => route.continue()), { times: 1 });
  await tap();
  await page.waitForURL(/table\.html\?game=/);
  const games = await readdir(join(folder, "games"));
  assert.equal(games.filter((name) => name.endsWith(".jsonl")).length, 1);
});

test("a stray key or drag changes nothing else, and what goes can be put back", async (t) => {
  const { page } = await openFord(t);
  await button(page, "Vanguard").click();
  await shows(page, "Name", "Vanguard");
  await button(page, "Draw terrain").click();
  for (const east of [140, 170, 100]) await click(page, [east, east === 100 ? 10 : 80]);
  await page.keyboard.press("Backspace");
  await click(page, [170, 110]);
  await page.keyboard.press("Enter");
  await reads(page, "outline = [[140, 80], [170, 80], [170, 110]]");
  await reads(page, "Vanguard");
  await button(page, "Undo").click();
  await reads(page, "[140, 80]", false);

  await button(page, "Start from…").press("ArrowDown");
  for (const key of ["Enter", "ArrowDown", "Backspace", "Escape"]) await page.keyboard.press(key);
  await page.locator("#starts").waitFor({ state: "hidden" });

  // The Rangers stand where the Fusiliers' handle would be.
  await button(page, "Fusiliers").click();
  await shows(page, "Name", "Fusiliers");
  await drag(page, [90, 58], [130, 58]);
  await shows(page, "Name", "Rangers");
  await reads(page, "[130, 58]");
  const moved = FORD.replace("[90, 58]", "[130, 58]");
  assert.equal(await textBox(page).inputValue(), moved);

  await page.keyboard.press("Delete");
  await page.getByText("Deleted the unit Rangers.").waitFor();
  await button(page, "Put it back").click();
  await reads(page, "Rangers");
  await startFrom(page, "An empty table");
  await button(page, "Put it back").click();
  await reads(page, moved);

  await button(page, "Add units").click();
  await page.mouse.dblclick(...(await pixel(page, [150, 100])));
  await shows(page, "At", "150, 100");
  await reports(page, "No problems");
});

test("on a phone each problem shows its line, and leads to where it can be mended", async (t) => {
  const faulty = FORD.replace('"Vanguard"', '"Vanguard"\ncommander = { at = [5, -5] }')
    .replace('"Reliable"', '["Reliable", "maruder"]')
    .replace("at = [60, 20]", 'at = [60, 20], sise = "large"')
    .replace("[30, 70]", "[30]")
    .replace("turns = 4", "turns = 0");
  const { page } = await openFord(t, { device: PHONE }, faulty);
  assert.equal(await page.locator("#file").getAttribute("accept"), null);
  const follow = async (words, control) => {
    await page.locator("#problems").getByRole("button", { name: words }).tap();
    await control.waitFor();
    const { y } = await page.locator("#tabs").boundingBox();
    assert.ok(y > -1 && y < PHONE.viewport.height / 2, `the panel is at ${y}`);
  };

  await follow(/^Line 25: .*`maruder`/, button(page, "maruder ⚠"));
  await button(page, "maruder ⚠").tap();
  await follow(/^Line 27: .*`sise`/, button(page, "Take out sise"));
  await button(page, "Take out sise").tap();
  await follow(/^Line 23: .*off the table/, button(page, "Show line 23"));
  await type(page, "At", "5, 5");
  await follow(/^Line 10: .*`outline`/, page.getByLabel("Corner 3"));
  await type(page, "Corner 3", "30, 70");
  await reads(page, "[30, 70]");
  await follow(/^Line 4: .*`turns`/, textBox(page));
  await page.keyboard.insertText("turns = 4");
  await reports(page, "No problems");

  await textBox(page).fill("name = ");
  await reports(page, "not valid TOML");
  await page.getByText("There is no map until the text is mended.").waitFor();
  assert.ok(await page.locator("#map .cloth").isHidden());
});

test(
  "the club's rules are shown, and reach the checks, Compare and Play",
  SERVER_ONLY,
  async (t) => {
    const args = ["--set", "types.jaegers.based_on=rifles", "--set", "breaking_point.radius=10"];
    const { page, folder } = await openFord(t, { args }, FORD.replace("militia", "jaegers"));
    await reports(page, "No problems");
    await page.getByText(/^Rules: .*breaking_point.radius = 10/).waitFor();

    await tab(page, "compare");
    await page.getByLabel("The change").fill('measure = "in"');
    await page.getByLabel("Start from a rule").selectOption("A house rule of your own");
    const change = await page.getByLabel("The change").inputValue();
    await page.getByLabel("The change").fill(`${change}\nbreaking_point.radius=20`);
    await page.getByLabel("Battles each way").fill("2");
    await button(page, "Compare").click();
    await page.getByText("breaking_point.radius is 50.8 cm, in place of 10 cm").waitFor();
    await button(page, "Read the report").click();
    assert.match(await download(page.locator("dialog"), "Save"), /The ford at Sègre, with/);
    await button(page, "Close").click();

    const verdict = page.locator("#compare h3");
    await drag(page, [60, 20], [40, 20]);
    await page.getByText("The scenario has changed since the last comparison").waitFor();
    assert.equal(await verdict.count(), 0);
    await button(page, "Undo").click();
    await verdict.waitFor();

    await button(page, "Play").click();
    await page.waitForURL(/table\.html\?game=/);
    const game = (await readdir(join(folder, "games"))).find((name) => name.endsWith(".jsonl"));
    assert.match(await readFile(join(folder, "games", game), "utf8"), /radius\W+10\b/);
  },
);
