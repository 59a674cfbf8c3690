// One short path through the table, the umpire and the editor in a stock Firefox.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { stage } from "./harness.js";
import { BROWSERS, hands } from "./puppet.js";

test("in Firefox a UTF-16 scenario is played and edited, and the umpire answers", async (t) => {
  const { browser, watch, server, folder } = await stage(t, BROWSERS.Firefox, {
    args: ["--seed", "1"],
  });
  const page = await browser.newPage();
  watch(page);
  const go = (path) => page.goto(new URL(path, server.url).href);
  const { shows, settled, press, follow, choose } = hands(page);
  const drag = async (from, to) => {
    const { x, y, width, height } = await (await page.$("#map .cloth")).boundingBox();
    const pixel = ([east, north]) => [x + (width * east) / 180, y + height * (1 - north / 120)];
    await page.mouse.move(...pixel(from).map(Math.round));
    await page.mouse.down();
    await page.mouse.move(...pixel(to).map(Math.round), { steps: 4 });
    await page.mouse.up();
  };

  const ford = await readFile(join(import.meta.dirname, "scenarios/ford.toml"), "utf8");
  const file = join(folder, "ford.toml");
  await writeFile(file, `\ufeff${ford.replaceAll("\n", "\r\n")}`, "utf16le");
  await go("/");
  await shows("#muster", "Take the field");
  await choose(file);
  await shows("#muster", "The ford at Sègre");
  await follow("#muster .primary");
  await press("End initiative");
  await shows("#prompt", "Blue: orders");
  await settled();
  await drag([60, 20], [60, 30]);
  await press("Give the order");
  await press("Log");
  await shows("#log", "Grenadiers");

  await go("/umpire.html");
  await shows("#prompt", "8 or less");

  await go("/editor.html");
  await shows("#problems", "brigade");
  await choose(file);
  await shows("#problems", "No problems");
  await drag([60, 20], [40, 20]);
  await page.waitForSelector('#details [value="40, 20"]');
  assert.equal(await page.$eval("#toml", (box) => box.value), ford.replace("[60, 20]", "[40, 20]"));
});
