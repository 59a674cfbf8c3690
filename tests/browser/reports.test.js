// The pages that the commands write: all of each can be read, on a phone and on a desktop.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, sabretache, visit } from "./harness.js";

const SCREENS = [{ width: 390, height: 844 }, DESKTOP.viewport];
const SMALLEST_TEXT_PX = 11;
const FEW = ["-n", "12", "--seed", "1"];

/** Runs in the page. Lists the text that is too small, cut off, or beyond the edge of the screen. */
function faults(smallest) {
  const found = [];
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  for (const element of document.querySelectorAll("body *")) {
    const words = [...element.childNodes].filter((node) => node instanceof Text);
    const text = words.map((node) => node.data.trim()).join("");
    if (!text || element.closest("title")) continue;
    if (!element.checkVisibility()) {
      // Headings may move to the cells, and a printed sheet has a footer of its own.
      if (!element.closest("thead, caption, body > footer")) found.push(`hidden: ${text}`);
      continue;
    }
    const scale = element.getScreenCTM?.();
    const zoom = scale ? Math.hypot(scale.a, scale.b) : 1;
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * zoom;
    if (size < smallest) found.push(`${size.toFixed(1)} px: ${text}`);

    const range = new Range();
    range.selectNodeContents(element);
    const box = range.getBoundingClientRect();
    const frame = element.closest("figure, .wide, .card, main, body").getBoundingClientRect();
    const right = Math.min(frame.right, width);
    if (box.left < frame.left - 1 || box.right > right + 1) found.push(`cut off: ${text}`);
  }
  for (const table of document.querySelectorAll("table:has(thead)")) {
    const unlabelled = table.querySelector("tbody td:not(:first-child, [data-label], .star)");
    if (unlabelled && !table.tHead.checkVisibility())
      found.push(`no heading: ${unlabelled.textContent}`);
  }
  return found;
}

/** Writes the page of a command that ends in the option for it, and opens it. */
async function open({ page, folder }, args) {
  const file = join(folder, "report.html");
  sabretache(...args, file);
  await page.goto(pathToFileURL(file).href);
}

async function assertReadable({ page }) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    assert.deepEqual(await page.evaluate(faults, SMALLEST_TEXT_PX), [], `at ${screen.width} px`);
  }
  assert.doesNotMatch(await page.locator("body").innerText(), /[−-]0(\.0+)?(?![.\d])/);
}

test("every report can be read whole, on a phone and on a desktop", async (t) => {
  const desk = await visit(t, "about:blank");
  const wordy = join(desk.folder, "wordy.toml");
  sabretache("new", "--from", "meeting", "--out", wordy);
  const side = "The Anglo-Allied Army of the Low Countries";
  await writeFile(wordy, (await readFile(wordy, "utf8")).replaceAll("Red", side));
  const game = join(desk.folder, "game.jsonl");
  sabretache("fight", wordy, "--seed", "1", "--generals", "drill", "--record", game);
  const loosely = ["--generals", "drill", "--seed", "1", "--within", "20", "--target", "75"];
  const grid = ["--vary", "breaking_point.sources=new,all", "breaking_point.radius=0..40:20"];

  for (const [name, args] of Object.entries({
    simulate: ["simulate", "flesquieres", ...FEW, "--report"],
    compare: ["compare", "meeting", ...FEW, "--with", "support_charge.enabled=false", "--report"],
    "compare, with long names": ["compare", wordy, ...FEW, "--with", "abilities", "--report"],
    sweep: ["sweep", "meeting", ...FEW, "--vary", "melee.hit=3..5", "--report"],
    "sweep over a grid, with long names": ["sweep", wordy, ...FEW, ...grid, "--report"],
    matchup: ["matchup", "--attackers", "lancers,line-infantry", "--report"],
    "matchup by a key": ["matchup", "--attackers", "tank", "--vary", "trench=0..8", "--report"],
    balance: ["balance", wordy, ...loosely, "--report"],
    review: ["review", game, "-n", "40", "--report"],
    blog: ["blog", game, "--out"],
    pack: ["sheet", wordy, "--pack", "--out"],
    sheet: ["sheet", "derlon", "--out"],
    "sheet, with changes": [
      "sheet",
      wordy,
      "--rules",
      "abilities",
      "--set",
      "fire.close=2",
      "--out",
    ],
  })) {
    await t.test(name, async () => {
      await open(desk, args);
      await assertReadable(desk);
    });
  }
});

test("the sheet's rules print on two pages", async (t) => {
  const desk = await visit(t, "about:blank");
  for (const rules of ["standard", "abilities"]) {
    await open(desk, ["sheet", rules, "--out"]);
    for (const format of ["A4", "Letter"]) {
      const pdf = (await desk.page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, 2, `${rules} on ${format}`);
    }
  }
});

test("a pack prints its map, its rules and each army on pages of their own", async (t) => {
  const desk = await visit(t, "about:blank");
  await open(desk, ["sheet", "meeting", "--pack", "--out"]);
  for (const format of ["A4", "Letter"]) {
    const pdf = (await desk.page.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, 5, format);
  }
});
