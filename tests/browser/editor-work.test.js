// The editor loses no work, and changes in a file only what it is told to.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  click,
  drag,
  field,
  open,
  reads,
  reports,
  saved,
  shows,
  tab,
  textBox,
  type,
} from "./editing.js";
import { SERVER_ONLY, visit } from "./harness.js";

const FORD = await readFile(join(import.meta.dirname, "scenarios/ford.toml"), "utf8");

test("comments, spellings and line endings outlast every kind of edit", async (t) => {
  const { page, folder } = await visit(t, "/editor.html");
  const asNotepad = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  await open(page, asNotepad(FORD));
  await reports(page, "No problems");
  assert.equal(await page.getByLabel("First").inputValue(), "Blue");

  await click(page, [20, 55]);
  await shows(page, "Name", "Copse");
  await drag(page, [30.5, 40], [40, 40]);
  await reads(page, "[40, 40.0], # the gate");
  await drag(page, [10, 55], [5, 55]);
  await reads(page, "[5, 55]");

  await drag(page, [90, 50], [110, 50]);
  await reads(page, '[110, "500 mm"]');
  assert.equal(await page.getByLabel("Type", { exact: true }).inputValue(), "line-infantry");
  assert.equal(await button(page, "reliable").getAttribute("aria-pressed"), "true");
  await button(page, "marauder").click();
  await reads(page, '["Reliable", "marauder"]');

  await button(page, "Recruits").click();
  await shows(page, "Name", "Recruits");
  await button(page, "Delete").click();
  await button(page, "Grenadiers").click();
  await shows(page, "Name", "Grenadiers");
  await page.getByLabel("Brigade", { exact: true }).selectOption("Red: Picket");
  await reads(page, "]] # metal");
  await tab(page, "text");
  await textBox(page).fill(`${await textBox(page).inputValue()}# The end\n`);

  const expected = FORD.replace('"12 in"', "40")
    .replace("[10, 70],\n", "[10, 70],\n  [5, 55],\n")
    .replace(
      '90, "500 mm"], traits = "Reliable"',
      '110, "500 mm"], traits = ["Reliable", "marauder"]',
    )
    .replace(/ {2}# Lent.*unpainted\n/s, "")
    .concat("\n# Lent by the club.\n[[side.brigade.unit]] # metal\n")
    .concat('name = "Grenadiers"\ntype = "line-infantry"\nat = [60, 20]\n# The end\n');
  assert.equal(await saved(page, folder), asNotepad(expected));
});

test("each of two tabs keeps its work, and that of a closed one can be taken up", async (t) => {
  const { page } = await visit(t, "/editor.html");
  await type(page, "Name", "Morning");
  await button(page, "Morning").waitFor();
  const other = await page.context().newPage();
  await other.goto("/editor.html");
  await shows(other, "Name", "Morning");
  await type(other, "Name", "Evening");
  await button(other, "Evening").waitFor();

  await page.reload();
  await shows(page, "Name", "Morning");
  await other.close();
  await page.getByText("Work from other tabs").click();
  await page.getByRole("button", { name: /^Evening/ }).click();
  await shows(page, "Name", "Evening");
  await page.getByRole("button", { name: /^Morning/ }).waitFor();
});

test("work that the first release kept is taken up", async (t) => {
  const { page } = await visit(t, "/icon.svg", { expectedErrors: /404/ });
  const past = [FORD.replace("turns = 4", "turns = 3")];
  const kept = {
    "sabretache.editor.1": { text: FORD, selection: ["side", 1], past },
    "sabretache.trial.1": { change: "tabletop", battles: "20", general: "drill", id: "7" },
  };
  await page.evaluate((kept) => {
    for (const [key, work] of Object.entries(kept)) localStorage.setItem(key, JSON.stringify(work));
  }, kept);
  await page.goto("/editor.html");
  await shows(page, "Name", "Red");
  assert.equal(await page.getByLabel("The change").inputValue(), "tabletop");
  await button(page, "Undo").click();
  await reads(page, "turns = 3");
});

test(
  "with the server stopped, what is typed is saved, kept and read later",
  SERVER_ONLY,
  async (t) => {
    const { page, server, folder } = await visit(t, "/editor.html", { expectedErrors: /ERR_/ });
    await open(page, FORD);
    await reports(page, "No problems");
    await server.kill();
    await type(page, "Turns", "6");
    await page.getByText("Your last change has not been made").waitFor();
    await server.start();
    await button(page, "Try again").click();
    await reads(page, "turns = 6");

    await server.kill();
    await tab(page, "text");
    const typed = `${FORD}# Typed in the dark\n`;
    await textBox(page).fill(typed);
    assert.equal(await saved(page, folder), typed);
    await reports(page, "has not been checked");
    assert.equal(await textBox(page).inputValue(), typed);
    await server.start();
    await page.reload();
    await reports(page, "No problems");
    assert.equal(await textBox(page).inputValue(), typed);
  },
);

test("with site data blocked it works, says so, and asks before the work is left", async (t) => {
  const { page, folder } = await visit(t, "/editor.html");
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  });
  await page.reload();
  await page.getByRole("alert").getByText("blocks site data").waitFor();
  await field(page, "Name").click();
  await type(page, "Name", "Unkept");
  await reads(page, "Unkept");

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.getByRole("link", { name: "sabretache" }).click({ noWaitAfter: true });
  await asked;
  assert.match(await saved(page, folder), /name = "Unkept"/);
});
