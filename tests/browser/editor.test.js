import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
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
  save,
  shows,
  startFrom,
  type,
} from "./editing.js";
import { SERVER_ONLY, sabretache, visit } from "./harness.js";

test("a scenario is made on an empty table, saved and played", async (t) => {
  const { page, folder } = await visit(t, "/editor.html");
  await type(page, "Name", "Affair at the mill");
  await button(page, "Add units").click();
  await click(page, [60, 30]);
  await button(page, "Blue line infantry 1").waitFor();
  await page.getByLabel("Type of new units").selectOption("lancers");
  await page.getByLabel("Brigade of new units").selectOption("Red: a new brigade");
  await click(page, [60, 90]);
  await reports(page, "No problems");

  await button(page, "Select").click();
  await page.locator(".turner").hover({ force: true });
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, [100, 90])), { steps: 4 });
  await page.mouse.up();
  await shows(page, "Facing", "90");

  await button(page, "Draw terrain").click();
  await page.getByLabel("Kind of new terrain").selectOption("water");
  for (const corner of [
    [50, 20],
    [70, 20],
    [70, 40],
    [50, 40],
    [50, 20],
  ])
    await click(page, corner);
  await reports(page, "stands in `water` terrain");
  assert.ok(await button(page, "Play").isDisabled());
  await drag(page, [55, 24], [115, 54]);
  await reports(page, "No problems");

  await button(page, "Add an objective").click();
  await click(page, [90, 60]);
  await shows(page, "Name", "Objective 1");
  await type(page, "Name", "The mill");
  await button(page, "The mill").waitFor();
  await page.reload();
  await button(page, "The mill").waitFor();

  const file = await save(page, folder);
  assert.match(file, /affair-at-the-mill\.toml$/);
  const { units } = JSON.parse(sabretache("check", file, "--json"));
  assert.deepEqual(
    units.map(({ arm }) => arm),
    ["infantry", "cavalry"],
  );
  assert.match(await readFile(file, "utf8"), /outline = \[\[110, 50\], \[130, 50\]/);

  await button(page, "Play").click();
  await page.waitForURL(/table\.html\?game=/);
  await page.getByText("Affair at the mill").first().waitFor();
});

test("an opened file keeps all that was not changed", async (t) => {
  const { page, folder } = await visit(t, "/editor.html");
  const meeting = join(import.meta.dirname, "../../crates/engine/assets/scenarios/meeting.toml");
  await reports(page, "brigade");
  await page.locator("#file").setInputFiles(meeting);
  await reports(page, "No problems");

  await drag(page, [36, 28], [51, 28]);
  await reports(page, "`Blue 2nd Line` overlaps `Blue 1st Line`");
  await button(page, "Undo").click();
  await reports(page, "No problems");
  await drag(page, [36, 28], [36, 38]);
  await shows(page, "At", "36, 38");
  await button(page, "reliable").click();
  await button(page, "Blue Militia").click();
  await shows(page, "Name", "Blue Militia");
  await button(page, "Delete").click();

  const file = await save(page, folder);
  sabretache("check", file);
  const expected = (await readFile(meeting, "utf8"))
    .replace("at = [36, 28] }", 'at = [36, 38], traits = ["reliable"] }')
    .replace(/ {2}\{ name = "Blue Militia".*\n/, "");
  assert.equal(await readFile(file, "utf8"), expected);
});

test("a comparison gives its report, and a long one can be cancelled", async (t) => {
  const { page } = await visit(t, "/editor.html#compare");
  await startFrom(page, "A meeting engagement");
  await button(page, "Blue 1st Line").waitFor();
  await page.getByLabel("The change").fill("breaking_point.radius=40");
  await page.getByLabel("Battles each way").fill("4");
  await button(page, "Compare").click();
  const read = button(page, "Read the report");
  await read.click();
  await page
    .frameLocator("iframe")
    .getByRole("heading", { name: "with breaking_point.radius=40" })
    .waitFor();
  await button(page, "Close").click();

  await page.getByLabel("Start from a rule").selectOption("A house rule of your own");
  await page.getByLabel("Battles each way").fill("100000");
  await button(page, "Compare").click();
  await page.waitForFunction(() => document.querySelector("progress")?.value > 2);
  await button(page, "Cancel").click();
  await page.getByText("Cancelled. This is what the battles so far show.").waitFor();
  await read.waitFor();
});

test("a comparison goes on after a reload", SERVER_ONLY, async (t) => {
  const { page } = await visit(t, "/editor.html#compare");
  await startFrom(page, "A meeting engagement");
  await button(page, "Blue 1st Line").waitFor();
  await page.getByLabel("The change").fill("tabletop");
  await button(page, "Compare").click();
  const passes = async (battles) => {
    const done = (battles) =>
      [document.querySelector("progress")?.value].find((it) => it > battles);
    return (await page.waitForFunction(done, battles)).jsonValue();
  };
  const before = await passes(10);
  await page.reload();
  assert.ok((await passes(0)) >= before);
  await passes(before + 20);
});

test("the forms set a side's colour, a diced arrival, a later stance and a worth", async (t) => {
  const { page } = await visit(t, "/editor.html");
  await open(page, await readFile(join(import.meta.dirname, "../fixtures/format-1/devices.toml")));
  const pick = (name) => page.locator("#parts button").filter({ hasText: name }).first().click();

  await pick("Russian");
  await page.getByLabel("Colour").selectOption("purple");
  await reads(page, 'colour = "purple"');
  await page.locator('[fill="#7d42a6"]').first().waitFor();

  await pick("Light Brigade");
  await type(page, "Arrival roll", "4, 2, 1");
  await reads(page, "arrival_roll = [4, 2, 1]");
  await pick("Anson's horse");
  await button(page, "Change its stance later").click();
  await reads(page, 'later = { turn = 2, stance = "attack" }');

  await button(page, "The ford").click();
  await type(page, "Worth", "5");
  await reads(page, "worth = 5");
});
