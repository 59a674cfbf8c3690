// The page and the `map` command draw the same picture.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { sabretache, visit } from "./harness.js";
import { openSkirmish } from "./table.js";

const EVERY_SIGN = join(import.meta.dirname, "scenarios/every-sign.toml");

/** Runs in the page. Gives the size and paint of each shape, wherever it has been put. */
function shapes(map) {
  const drawn = map.querySelectorAll(
    ":is(.terrain, .symbol, .badge) :is(path, rect, circle, text)",
  );
  // A set-up shows faintly where a commander will arrive, and a game has no place for him yet.
  const present = [...drawn].filter((shape) => !shape.closest('.commander [opacity="0.55"]'));
  const described = present.map((shape) => {
    const { width, height } = shape.getBBox();
    const { fill, stroke, strokeWidth, strokeDasharray } = getComputedStyle(shape);
    const size = shape.textContent || [width, height].map((length) => length.toFixed(1));
    return [shape.tagName, size, fill, stroke, strokeWidth, strokeDasharray].join(" ");
  });
  return described.sort();
}

test("the table and `map` draw every sign alike", async (t) => {
  const { page, folder } = await visit(t, "/");
  const text = await readFile(EVERY_SIGN, "utf8");
  await openSkirmish(page, { changed: () => text });
  const onTable = await page.locator("#map .sheet").evaluate(shapes);
  assert.ok(onTable.length > 60, `only ${onTable.length} shapes`);

  const inks = await page.evaluate(() =>
    [0, 1].flatMap((side) => {
      const style = getComputedStyle(document.querySelector(`.names .side-${side}`));
      return ["--dark", "--full", "--pale"].map((shade) => style.getPropertyValue(shade));
    }),
  );
  for (const ink of inks) {
    assert.ok(await page.locator(`#map .symbol [fill="${ink}"]`).count(), `no block has ${ink}`);
  }

  const file = join(folder, "map.svg");
  sabretache("map", EVERY_SIGN, "--out", file);
  await page.goto(pathToFileURL(file).href);
  assert.deepEqual(onTable, await page.locator("svg svg").evaluate(shapes));
});
