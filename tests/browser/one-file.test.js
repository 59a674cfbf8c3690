// The file that can be mailed, opened from the disk with nothing beside it.

import assert from "node:assert/strict";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SITE_ONLY, stage } from "./harness.js";
import { SITE } from "./host.js";
import { BROWSERS, hands } from "./puppet.js";
import { SKIRMISH } from "./table.js";

const INPUTS = join(import.meta.dirname, "../fixtures/756f135/inputs");

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(
    `in ${name} the one file rules, plays across a reload and gets a verdict`,
    SITE_ONLY,
    async (t) => {
      const { browser, watch, server, folder } = await stage(t, launch);
      await server.kill();
      const file = join(folder, "from the club.html");
      await copyFile(join(SITE, "sabretache.html"), file);
      const page = await browser.newPage();
      await page.setViewport({ width: 375, height: 667 });
      watch(page);
      const { shows, press, follow, choose, pick } = hands(page);
      const home = () => page.goto(pathToFileURL(file).href);

      await home();
      await follow("a::-p-text(Pocket umpire)");
      await press("Breaking point");
      const enter = async (name) => {
        await page.locator(`[aria-label="The unit's name"]`).fill(name);
        await press("Add unit");
        await shows(".roster", name);
      };
      await enter("45e Ligne");
      await press("That is all (1)");
      await shows("#prompt", "Who is within 20 cm of 45e Ligne?");
      await enter("Militia");
      await press("That is all (1)");
      await shows("#prompt", "Militia");
      await press("6", '[aria-label="The roll"]');
      await shows("body", "The breaking point is over");
      await shows(".roster", "shaken");

      await follow('[aria-label="Start page"]');
      await shows("#muster", "Take the field");
      await choose(SKIRMISH);
      await shows("#muster", "A <b>skirmish</b>");
      await follow("#muster .primary");
      await pick("Pace", "Instant");
      await press("End orders");
      await shows("#prompt", "Blue: commanders");
      await page.reload();
      await press("End the Command phase");
      await shows("#log .is-turn ~ .is-turn", "Red");

      await follow("#home");
      await shows("#games", "A <b>skirmish</b>");
      await follow("a::-p-text(Try a house rule)");
      await pick("The cookbook", "dash");
      await shows("#reading", "Bad going");
      await page.$eval("#start [type=number]", (box) => box.setAttribute("value", "40"));
      await press("Test the rule");
      await press("Read the full report");
      assert.match(await page.$eval("#verdict h3", (it) => it.textContent), /points/);
      await page.waitForFunction(() =>
        document.querySelector("iframe").contentDocument.querySelector("h1"),
      );

      await home();
      await follow("a::-p-text(Import armies)");
      await choose(join(INPUTS, "blue.csv"), join(INPUTS, "red.csv"));
      await follow("button::-p-text(Open it in the editor)");
      await shows("#problems", "No problems");
    },
  );
}
