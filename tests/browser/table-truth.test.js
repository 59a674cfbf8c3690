// What the table says is true, and what a player needs can be found.

import assert from "node:assert/strict";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, SERVER_ONLY, visit } from "./harness.js";
import {
  atCloseQuarters,
  click,
  DRAGOONS,
  drag,
  FUSILIERS,
  MILITIA,
  middleOf,
  openSkirmish,
  pickFlag,
  pixelOf,
  press,
  settled,
  shows,
  stroke,
  type,
  VOLUNTEERS,
} from "./table.js";

const [BRIGADIER, GENERAL] = [0, 1];
const FAILED_REQUESTS = /ERR_CONNECTION|ERR_EMPTY_RESPONSE|status of 40[49]/;

test("a flag picks the units that can share an order, and says who is left out", async (t) => {
  const { page } = await visit(t, "/");
  const second = '{ name = "Voltigeurs", type = "line-infantry", at = [105, 20] },\n';
  await openSkirmish(page, { changed: (text) => text.replace('{ name = "Fus', `${second}$&`) });
  await pickFlag(page, BRIGADIER);
  await shows(page, "#unit", /Voltigeurs and 1 more.*Left out: Dragoons is more than 9 cm/s);
  await drag(page, 1, [105, 30]);
  await shows(page, "#order", /orders 2 units to move/);
});

test("at Initiative a flag answers, a unit can rally, and a square is promised no move", async (t) => {
  const { page } = await visit(t, "/");
  const inSquare = (text) => atCloseQuarters(text).replace("[90, 55]", '$&, formation = "square"');
  await openSkirmish(page, { ticks: ["Umpire"], changed: inSquare });
  await shows(page, "#prompt", /Blue: initiative/);
  await press(page, "Umpire");
  await click(page, [30, 25]);
  await page.getByLabel("Casualties").fill("2");
  await press(page, "Record the change");
  await press(page, "Umpire");

  await pickFlag(page, GENERAL);
  await shows(page, "#unit", /He can order any brigade/);
  await pickFlag(page, BRIGADIER);
  await press(page, "Rally");
  await shows(page, "#order", /tries to rally Dragoons.*ends initiative/s);
  await press(page, "Cancel");

  await drag(page, FUSILIERS, [90, 45]);
  await press(page, "Line");
  await shows(page, "#order", /to form line on its own.*Fusiliers will not move/s);
});

test("the umpire moves a commander", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { ticks: ["Umpire"] });
  await press(page, "Umpire");
  const flag = page.locator('[data-commander="2"]');
  const goal = await pixelOf(page, [70, 45]);
  await stroke(page, await middleOf(flag.locator("path")), goal);
  await shows(page, "#log .is-edit", /The umpire moved Red brigadier/);
  const [x, y] = await middleOf(flag.locator("circle"));
  assert.ok(Math.hypot(x - goal[0], y - goal[1]) < 3, "he stands where he was dropped");
});

test("a failed break test is shown by the loser, and the routed are not like the awaited", async (t) => {
  const { page } = await visit(t, "/");
  const reserve = `
    [[side.brigade]]
    name = "Reserve"
    arrives = 2
    commander = { name = "Latecomer", staff = 8, at = [110, 87] }
    unit = [{ name = "Guards", type = "militia", at = [110, 85] }]`;
  const changed = (text) => text.replace("turns = 1", "turns = 2") + reserve;
  await openSkirmish(page, { ticks: ["Real dice", "Umpire"], changed });
  await press(page, "Umpire");
  await click(page, [14, 68]);
  await page.getByLabel("Morale").selectOption("routed");
  await press(page, "Record the change");
  const look = (unit) =>
    page.locator(`[data-unit="${unit}"] .body`).evaluate((body) => {
      const { fill, strokeDasharray } = getComputedStyle(body);
      return { fill, strokeDasharray };
    });
  const [routed, awaited] = [await look(VOLUNTEERS), await look(5)];
  for (const key of Object.keys(routed)) assert.notEqual(routed[key], awaited[key]);
  await press(page, "Undo");
  await press(page, "Umpire");

  // The Dragoons charge from the south. Every blow hits, and only the Militia save.
  await click(page, [30, 25]);
  await click(page, [30, 60]);
  await press(page, "Charge!");
  await type(page, "1 1");
  for (const name of [/^Stand/, "End orders", "End the Command phase"]) await press(page, name);
  while (!(await page.locator("#log .is-break").count())) {
    const prompt = await page.locator("#prompt").innerText();
    const isLucky = /Roll for Militia/.test(prompt);
    const [, dice, sides] = prompt.match(/Roll (\d+)d(\d+)/);
    await type(page, `${isLucky || sides === "10" ? sides : 1} `.repeat(Number(dice)));
  }
  await page.locator("#log .is-break button").click();
  const [, tag] = await middleOf(page.locator("#map .tag", { hasText: "✗ fails" }));
  const [, loser] = await middleOf(page.locator(`[data-unit="${DRAGOONS}"] .body`));
  const [, winner] = await middleOf(page.locator(`[data-unit="${MILITIA}"] .body`));
  assert.ok(winner < loser && loser < tag, `from the top: ${[winner, loser, tag]}`);
});

test("sampled odds show their margin", SERVER_ONLY, async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page);
  await page.route("**/plan", async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, odds: { ...json.odds, margin: 0.0155 } } });
  });
  await click(page, [30, 25]);
  await click(page, [30, 60]);
  await shows(page, "#order", /±1\.6%.*Sampled odds/s);
});

test(
  "a restart, another window and a deleted file are each called what they are",
  SERVER_ONLY,
  async (t) => {
    const { page, server, folder } = await visit(t, "/", { expectedErrors: FAILED_REQUESTS });
    await openSkirmish(page);
    await shows(page, "#prompt", /Blue: orders/);
    const problem = page.locator("#problem");
    await server.kill();
    await server.start();
    await drag(page, DRAGOONS, [40, 30]);
    await shows(page, "#order", /orders Dragoons/);
    assert.equal(await problem.textContent(), "");

    const other = await page.context().browser().newPage();
    await other.goto(page.url());
    await press(other, "End orders");
    await drag(page, FUSILIERS, [90, 30]);
    await shows(page, "#problem", /had moved on/);
    await shows(page, "#prompt", /Blue: commanders/);
    await settled(page);

    await server.kill();
    await page.getByRole("button", { name: "End the Command phase" }).click();
    await shows(page, "#problem", /does not answer/);
    await rm(await savedGame(folder));
    await server.start();
    await shows(page, "#problem", /is not among the saved games/);
    await page.reload();
    await shows(page, "#problem", /is not among the saved games/);
  },
);

test(
  "play that had to be redone is announced until the players dismiss it",
  SERVER_ONLY,
  async (t) => {
    const { page, server, folder } = await visit(t, "/");
    await openSkirmish(page, { ticks: ["Real dice"] });
    await drag(page, DRAGOONS, [40, 30]);
    await press(page, "Give the order");
    await type(page, "1 1");
    await server.kill();
    const file = await savedGame(folder);
    await writeFile(file, (await readFile(file, "utf8")).replace('"base":8', '"base":7'));
    await server.start();
    await page.reload();
    await page.locator("#notice p").waitFor();
    await press(page, "Understood");
    await page.locator("#notice").waitFor({ state: "hidden" });
  },
);

test("the rules in force and the help are shown, with site data blocked", async (t) => {
  const { page } = await visit(t, "/");
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  });
  const rules = `rules.command.rally_range = 7
    rules.house_rule = [{ name = "<i>Stout</i> hearts", roll = "break", modifier = 1 }]\n`;
  await openSkirmish(page, {
    changed: (text) => rules + text.replace("[30, 25]", '$&, tags = ["picked"]'),
  });
  await press(page, "Rules 2");
  const shown = await page.locator("#rules").innerText();
  assert.match(shown, /<i>Stout<\/i> hearts\. .*break tests/);
  assert.match(shown, /command\.rally_range is 7 cm, in place of 18 cm/);

  await click(page, [30, 25]);
  await shows(page, "#unit", /“picked”/);

  await press(page, "Help");
  const help = await page.locator("#help").innerText();
  const topics = [/Rallying\..*within 7 cm/, /Formations\./, /Shock\./, /Victory\./, /◆\s+Shock/];
  for (const topic of topics) assert.match(help, topic);
  await press(page, "End orders");
  await shows(page, "#prompt", /Blue: commanders/);
});

test("on a phone each prompt starts at the top of the desk", async (t) => {
  const { page } = await visit(t, "/", { device: PHONE });
  await openSkirmish(page);
  await shows(page, "#prompt", /Blue: orders/);
  const side = page.locator("#side");
  await side.evaluate((it) => it.scrollTo(0, 40));
  await press(page, "End orders");
  assert.equal(await side.evaluate((it) => it.scrollTop), 0);

  await press(page, "Armies");
  await press(page, /^Hussars/);
  assert.equal(await side.evaluate((it) => it.scrollTop), 0, "so does a unit's card");
});

test(
  "generals can be stopped at the Instant pace, and no mark covers another",
  SERVER_ONLY,
  async (t) => {
    const { page } = await visit(t, "/", { device: PHONE, args: ["--seed", "1"] });
    await page.locator("#muster .primary").waitFor();
    await page.getByText("Waterloo", { exact: true }).click();
    await shows(page, "#muster h2", /^Waterloo$/);
    for (const menu of await page.locator("#muster select").all()) await menu.selectOption("drill");
    await page.getByRole("button", { name: "Take the field" }).click();
    await page.getByLabel("Pace").selectOption("Instant");

    // The server is held back, so that the battle cannot be over before Stop is pressed.
    const held = page.waitForRequest("**/reply");
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await page.route("**/reply", (route) => released.then(() => route.continue()));
    await page.getByRole("button", { name: "Play to the end" }).click();
    await held;
    await page.getByRole("button", { name: "Stop" }).click();
    release();
    await settled(page);
    await shows(page, "#prompt", /ready to play on/);

    await press(page, "Play to the end");
    await shows(page, "#prompt", /The battle is over/);
    const boxes = await page
      .locator(".signs span")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length > 8, `${boxes.length} marks`);
    for (const [index, one] of boxes.entries()) {
      for (const other of boxes.slice(0, index)) {
        const isApart = one.top !== other.top || one.left >= other.right || other.left >= one.right;
        assert.ok(isApart, `two marks at ${one.left} and ${other.left}`);
      }
    }
  },
);

async function savedGame(folder) {
  const names = await readdir(join(folder, "games"));
  return join(
    folder,
    "games",
    names.find((name) => name.endsWith(".jsonl")),
  );
}
