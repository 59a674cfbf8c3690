// The start page: the rules in force, files of one's own, and saved games.

import assert from "node:assert/strict";
import { copyFile, mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, SERVER_ONLY, sabretache, visit } from "./harness.js";
import { blockSiteData, button } from "./umpire.js";

const CLUB = join(import.meta.dirname, "scenarios/club-rules.toml");
const SKIRMISH = join(import.meta.dirname, "scenarios/skirmish.toml");

const says = (page, words) => page.getByText(words).first().waitFor();
const gamesIn = async (folder) =>
  (await readdir(join(folder, "games"))).filter((name) => name.endsWith(".jsonl"));

async function open(page, file) {
  await page.locator("#file:enabled").setInputFiles(file);
}

/** Starts the chosen battle, and gives what the table is told of it. */
async function takeTheField(page) {
  await button(page, "Take the field").click();
  await page.waitForURL(/table/);
  const id = new URL(page.url()).searchParams.get("game");
  return page.evaluate(async (id) => (await import("./js/api.js")).get(`games/${id}`), id);
}

test(
  "a club's rules are shown, and lie on every battle and on the umpire",
  SERVER_ONLY,
  async (t) => {
    const { page } = await visit(t, "/", { args: ["--rules", "abilities", "--rules", CLUB] });
    const club = "abilities + club-rules.toml";
    await says(page, `Rules: ${club}`);
    const cards = await page.locator("#scenarios b").allInnerTexts();
    assert.equal(new Set(cards).size, cards.length);
    assert.ok(await page.getByRole("checkbox", { name: /^abilities/ }).isDisabled());

    await page.getByRole("checkbox", { name: "28mm" }).check();
    await page.getByRole("button", { name: "Quatre Bras" }).click();
    await page.getByText(`Rules: 28mm + ${club}`).click();
    await says(page, "breaking_point.radius is 10 in");
    assert.equal((await takeTheField(page)).field.breaking_radius, 25.4);

    await page.goto("/");
    await open(page, SKIRMISH);
    assert.equal((await takeTheField(page)).field.breaking_radius, 25.4);

    await page.goto("/umpire.html");
    await page.getByText(`Rules: ${club}`).click();
    await page.getByRole("switch", { name: "28mm" }).click();
    await says(page, `Rules: 28mm + ${club}`);
    await page.getByRole("switch", { name: "enemy within 12 in" }).waitFor();
    await page.getByRole("switch", { name: "Old hands" }).waitFor();
  },
);

test("a file is read as `check` reads it, and a record keeps its players and rules", async (t) => {
  const { page, folder } = await visit(t, "/", { device: PHONE, expectedErrors: /status of 422/ });
  const text = (await readFile(SKIRMISH, "utf8")).replace(/^name = .*/m, 'name = "Café à Liège"');
  for (const [name, bytes] of [
    ["utf16.toml", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["ansi.toml", Buffer.from(text, "latin1")],
  ]) {
    await open(page, { name, mimeType: "text/plain", buffer: bytes });
    await says(page, new RegExp(`^${name}$`));
    await page.getByRole("heading", { name: "Café à Liège" }).waitFor();
  }
  assert.equal(await page.locator("#file").getAttribute("accept"), null);
  await page.getByRole("checkbox", { name: "28mm" }).check();

  const record = join(folder, "battle.jsonl");
  sabretache("fight", SKIRMISH, "--rules", CLUB, "--seed", "7", "--record", record);
  await open(page, record);
  await button(page, "Look through it").waitFor();
  const [header] = (await readFile(record, "utf8")).split("\n");
  await open(page, { name: "begun.jsonl", mimeType: "text/plain", buffer: Buffer.from(header) });
  await says(page, "begun.jsonl is a record");
  await says(page, "Rules: those of the record");
  const { players, field } = await takeTheField(page);
  assert.deepEqual([players, field.breaking_radius], [["marshal", "marshal"], 25.4]);
});

test("the easy opponent is marked, and two presses make one game", SERVER_ONLY, async (t) => {
  const { page, folder } = await visit(t, "/");
  await page.getByLabel("Second side").selectOption({ label: "Computer: easy (drill)" });
  await says(page, "Rules: standard");
  // One more press comes between the server's answer and the table.
  const pressAgain = () => {
    const form = document.querySelector("#muster");
    new PerformanceObserver(() => setTimeout(() => form.requestSubmit())).observe({
      type: "resource",
    });
  };
  await page.evaluate(pressAgain);
  await button(page, "Take the field").dblclick();
  await page.waitForURL(/table/);
  assert.equal((await gamesIn(folder)).length, 1);
});

test(
  "with site data blocked, the page still lists the game that play was given",
  SERVER_ONLY,
  async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "sabretache-"));
    t.after(() => rm(folder, { recursive: true }));
    const record = join(folder, "battle.jsonl");
    sabretache("fight", SKIRMISH, "--rules", CLUB, "--seed", "7", "--record", record);
    const { page } = await visit(t, "/umpire.html", { args: [record] });
    await says(page, "Rules: those of the record");
    await page.getByRole("switch", { name: "Old hands" }).waitFor();

    await blockSiteData(page);
    await page.goto("/");
    await says(page, "Rules: standard");
    await page.locator("#games a").click();
    await page.locator("#prompt").getByText("The battle is over").waitFor();
  },
);

test(
  "saved games are told apart, found among many, and deleted with an Undo",
  SERVER_ONLY,
  async (t) => {
    const { page, folder } = await visit(t, "/", { device: PHONE });
    await page.getByRole("checkbox", { name: "Real dice" }).check();
    await takeTheField(page);
    const over = join(folder, "over.jsonl");
    sabretache("fight", SKIRMISH, "--seed", "7", "--record", over);
    for (let copy = 1000; copy < 1500; copy += 1) {
      await copyFile(over, join(folder, "games", `skirmish-${copy}.jsonl`));
    }

    await page.goto("/");
    await button(page, "Show more (497)").tap();
    const entries = await page.locator("#games a").allInnerTexts();
    assert.equal(new Set(entries).size, 29);
    await page.getByLabel("Find a game").fill("real dice");
    assert.match(await page.locator("#games a").innerText(), /Blue \(player\).*\s+Turn 1 of \d+/);

    await page.getByRole("button", { name: /^Delete/ }).tap();
    await says(page, "Deleted:");
    assert.equal((await gamesIn(folder)).length, 500);
    await page.getByRole("button", { name: /^Undo/ }).tap();
    await page.locator("#games a").tap();
    await page.getByLabel("Pace", { exact: true }).waitFor();
  },
);
