// The start page, the table and the replay viewer, used as a player would use them.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, SERVER_ONLY, sabretache, visit } from "./harness.js";
import {
  click,
  cloth,
  DRAGOONS,
  drag,
  FUSILIERS,
  logOf,
  MILITIA,
  openSkirmish,
  pixelOf,
  placeOf,
  playOut,
  press,
  SKIRMISH,
  settled,
  shows,
  standsAt,
  type,
} from "./table.js";

test("a game is played to its end, with a dragged order and a charge", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { against: "drill", ticks: ["Real dice"] });
  assert.equal(await page.locator("h1").textContent(), "A <b>skirmish</b>");

  await drag(page, FUSILIERS, [90, 30]);
  await shows(page, "#order", /needs \d+ or less/);
  await press(page, "Give the order");
  await type(page, "1 1");
  await standsAt(page, FUSILIERS, [90, 30]);

  await click(page, [30, 25]);
  await click(page, [30, 60]);
  await shows(page, "#order", /Exact odds/);
  await shows(page, "#order", /you win \d+%/);
  await press(page, "Charge!");
  await type(page, "1 1");
  await playOut(page);
  await shows(page, "#log .is-charge", /Dragoons.*Militia/);

  const roll = page.locator("#log details").first();
  await roll.locator("summary").click();
  assert.match(await roll.innerText(), /staff\D*8/);
});

test("an advance shows its danger, halts, and is support charged", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { ticks: ["Real dice"] });
  await click(page, [90, 20]);
  await page.locator("#map .danger").waitFor();
  await drag(page, FUSILIERS, [90, 48]);
  await shows(page, "#order", /Hussars may support charge Fusiliers/);
  await press(page, "Give the order");
  await type(page, "1 1");

  await shows(page, "#ribbon", /Support charge/);
  await shows(page, "#prompt", /Red.*or less.*you win/s);
  assert.ok((await placeOf(page, FUSILIERS))[1] < 45, "the mover halts short of its goal");
  await page.locator("#prompt .choice.primary").click();
  await type(page, "7 7");
  await shows(page, "#prompt .problem", /2 faces, from 1 to 6/);
  await type(page, "1 2");
  await press(page, "Log");
  await shows(page, "#log .is-support", /Hussars/);
  await shows(page, "#prompt", /Blue: charged!/);
});

test("a refused order says why, and can be taken back", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page);
  await click(page, [90, 20]);
  await click(page, [14, 68]);
  await shows(page, "#order .problem", /\w+ \w+/);
  assert.equal(await page.getByRole("button", { name: "Charge!" }).count(), 0);
  await page.keyboard.press("Escape");
  await shows(page, "#prompt", /Blue: orders/);
});

test("the umpire moves a unit and changes its state, and undo takes that back", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { ticks: ["Umpire"] });
  await press(page, "Umpire");
  await drag(page, MILITIA, [55, 55]);
  await shows(page, "#log .is-edit", /Militia/);
  await standsAt(page, MILITIA, [55, 55]);

  await page.getByLabel("Morale").selectOption("shaken");
  await page.getByLabel("Casualties").fill("3");
  await press(page, "Record the change");
  await shows(page, "#map .badge.shaken", /S/);
  await shows(page, "#map .badge.casualties", /3/);

  await press(page, "Undo");
  assert.equal(await page.locator("#map .badge").count(), 0);
  await press(page, "Undo");
  await standsAt(page, MILITIA, [30, 60]);
});

test("a game goes on after its server is killed, and after a reload", SERVER_ONLY, async (t) => {
  const { page, server } = await visit(t, "/", { expectedErrors: /ERR_CONNECTION/ });
  await openSkirmish(page);
  await drag(page, DRAGOONS, [45, 30]);
  await press(page, "Give the order");
  const log = await logOf(page);
  const place = await placeOf(page, DRAGOONS);

  await server.kill();
  await page.getByRole("button", { name: "Let the general" }).click();
  await shows(page, "#problem", /does not answer/);
  await server.start();
  await page.locator("#problem").waitFor({ state: "hidden" });
  assert.equal(await logOf(page), log);

  await page.goto("/");
  await page.locator("#games a").click();
  await settled(page);
  assert.equal(await logOf(page), log);
  await standsAt(page, DRAGOONS, place);
  await playOut(page);
});

test("an order is given by touch on a phone", async (t) => {
  const { page } = await visit(t, "/", { device: PHONE });
  await openSkirmish(page, { ticks: ["Real dice"] });
  await page.touchscreen.tap(...(await pixelOf(page, [30, 25])));
  await shows(page, "#unit", /Dragoons/);
  await page.touchscreen.tap(...(await pixelOf(page, [55, 35])));
  await press(page, "Give the order");
  for (const face of ["1", "2", "Enter"]) await press(page, face);
  await standsAt(page, DRAGOONS, [55, 35]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("two fingers zoom the map, and one drags a unit", async (t) => {
  const { page } = await visit(t, "/", { device: PHONE });
  await openSkirmish(page);
  const screen = await page.context().newCDPSession(page);
  const touch = async (...moments) => {
    for (const [index, fingers] of [...moments, []].entries()) {
      const type = !fingers.length ? "touchEnd" : index ? "touchMove" : "touchStart";
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  const pixels = (...points) => Promise.all(points.map((point) => pixelOf(page, point)));

  await touch(await pixels([30, 25]), await pixels([35, 30]), await pixels([40, 35]));
  await shows(page, "#order", /orders Dragoons/);
  const { zoom } = await cloth(page);
  await touch(await pixels([50, 45], [70, 45]), await pixels([40, 45], [80, 45]));
  assert.ok(
    Math.abs((await cloth(page)).zoom / zoom - 2) < 0.1,
    "twice the spread is twice the zoom",
  );
});

test("a file that is wrong is refused with its problems", async (t) => {
  const { page, folder } = await visit(t, "/", { expectedErrors: /status of 4\d\d/ });
  const file = join(folder, "wrong.toml");
  await writeFile(file, (await readFile(SKIRMISH, "utf8")).replace("table =", "tabel ="));
  await page.locator("#muster .primary").waitFor();
  await page.locator("#file").setInputFiles(file);
  await shows(page, "#muster", /wrong.toml/);
  await page.getByRole("button", { name: "Take the field" }).click();
  await shows(page, "#problem", /Line 6: .*tabel/);
});

test("two generals are watched to the end", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { as: "random", against: "drill" });
  await press(page, "Play to the end");
  await shows(page, "#prompt", /The battle is over/);
});

test("search is the usual opponent, and all of Waterloo can be watched", async (t) => {
  const { page } = await visit(t, "/");
  await page.locator("#muster .primary").waitFor();
  await page.getByText("Waterloo", { exact: true }).click();
  await shows(page, "#muster h2", /^Waterloo$/);
  const menus = await page.locator("#muster select").all();
  assert.deepEqual(await Promise.all(menus.map((it) => it.inputValue())), ["human", "search"]);

  for (const menu of menus) await menu.selectOption("drill");
  await page.getByRole("button", { name: "Take the field" }).click();
  await page.getByLabel("Pace").selectOption("Instant");
  await press(page, "Play to the end");
  await shows(page, "#prompt", /The battle is over/);
});

test("a replay opens from its file with no server, and shows the three rules", async (t) => {
  const { page, server, folder } = await visit(t, "/");
  await page.locator("#muster .primary").waitFor();
  await server.kill();
  const [record, html] = [join(folder, "battle.jsonl"), join(folder, "battle.html")];
  sabretache("fight", "derlon", "--seed", "1", "--record", record);
  sabretache("replay", record, "--html", html);
  await page.goto(pathToFileURL(html).href);
  await shows(page, "#prompt", /The set-up/);

  const rules = { support: "Support charge", shock: "Shock", panic: "Breaking point" };
  for (const [kind, name] of Object.entries(rules)) {
    await page.locator(`.signs .is-${kind}`).first().dispatchEvent("click");
    await shows(page, "#ribbon", new RegExp(name));
  }
  await page.locator("#map .radius").first().waitFor();
  await page.getByLabel("Timeline").press("End");
  await shows(page, "#prompt", /The battle is over/);
});

test("a finished game is reviewed, and a remark leads to its turn", async (t) => {
  const { page } = await visit(t, "/", { device: PHONE, args: ["--seed", "1"] });
  const changed = (text) => text.replace("turns = 1", "turns = 4");
  await openSkirmish(page, { as: "random", against: "marshal", changed });
  await press(page, "Play to the end");
  await page.getByRole("button", { name: "Review it" }).dblclick();
  await shows(page, "#review", /The costliest decisions/);
  assert.equal(await page.locator("#problem").textContent(), "");
  assert.equal(await page.getByRole("img", { name: /The chance of/ }).count(), 1);

  const slider = page.getByRole("slider");
  const end = await slider.inputValue();
  await page.locator("#review .remark").first().click();
  assert.notEqual(await slider.inputValue(), end);
});

test("a side has its own colour, and a player sees no briefing but his own", async (t) => {
  const { page } = await visit(t, "/");
  const keys = ['colour = "green"\nbriefing = "Mine"', 'briefing = "Theirs"'];
  const changed = (text) => text.replaceAll("[[side]]", (heading) => `${heading}\n${keys.shift()}`);
  await openSkirmish(page, { against: "drill", changed });
  await page.locator('#map [fill="#23794a"]').first().waitFor();
  await page.locator("#tabs").getByText("Help").click();
  await shows(page, "#help", /Mine/);
  assert.doesNotMatch(await page.locator("body").textContent(), /Theirs/);
});
