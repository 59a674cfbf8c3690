// The pocket umpire under clumsy fingers.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, visit } from "./harness.js";
import { asks, button, enter, group, names, roll, tells, unit } from "./umpire.js";

const CLUB = join(import.meta.dirname, "scenarios/club-rules.toml");

/** A double click whose second half lands once the first has taken effect. */
async function doubleClick(page, target, effect) {
  await target.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await effect();
  }
  await page.getByText("A double tap counts once").waitFor({ state: "attached" });
}

test("a double tap answers one question, and every step can be undone", async (t) => {
  const { page } = await visit(t, "/umpire.html");
  await button(page, "Breaking point").click();
  await enter(page, "Levy");
  await button(page, "That is all (1)").click();
  await enter(page, "Line");
  await page.getByLabel("The unit's name").fill("Guard");
  await doubleClick(page, button(page, "Add unit"), () => unit(page, "Guard").waitFor());
  await button(page, "That is all (2)").click();

  await doubleClick(page, button(page, "6"), () => asks(page, "Guard tests for Levy"));
  assert.deepEqual(await page.locator(".rung").allInnerTexts(), ["routed", "shaken", "steady"]);
  await doubleClick(page, button(page, "1"), () => tells(page, "The breaking point is over"));
  await button(page, "Next breaking point").click();
  await asks(page, "Who has routed?");
  await button(page, "Start afresh").click();
  await page.locator(".roster").waitFor({ state: "detached" });

  await page.reload();
  for (const step of ["starting afresh", "the next breaking point", "the roll of 1"]) {
    await asks(page, step);
    await button(page, "Undo").click();
  }
  await roll(page, 5);
  await tells(page, "Guard tests for Levy: failed");
  assert.deepEqual(await names(page), ["Levy", "Line", "Guard"]);
});

test("changing a unit neither ticks nor loses one, and a typed unit is not skipped", async (t) => {
  const { page } = await visit(t, "/umpire.html", { device: PHONE });
  const name = page.getByLabel("The unit's name");
  await button(page, "Breaking point").tap();
  for (const each of ["Levy", "Line", "Guard"]) await enter(page, each);
  for (const each of ["Levy", "Line", "Guard"]) await unit(page, each).tap();
  await name.fill("Guns");

  await button(page, "Change or remove Levy").tap();
  await button(group(page, "Reactivity"), "1").tap();
  await name.fill("Militia");
  await button(page, "Change or remove Line").tap();
  await button(page, "Done").tap();
  await button(page, "Change or remove Guard").tap();
  await button(page, "Remove").tap();
  await button(page, "Undo").tap();
  await button(page, "Done").tap();

  await button(page, "That is all (1, with Guns)").tap();
  await asks(page, "Who is within 20 cm of Guns?");
  assert.deepEqual(await names(page), ["Militia", "Line", "Guard", "Guns"]);
  assert.match(await page.locator(".unit").first().innerText(), /reactivity 1\s+steady/);
});

test("a figure out of range is refused aloud, and a rule for once is switched off", async (t) => {
  const { page } = await visit(t, "/umpire.html", { args: ["--rules", CLUB] });
  const staff = page.getByLabel("Staff rating: another figure");
  await staff.fill("15");
  await roll(page, 7);
  await asks(page, "Staff rating must be a whole number from 0 to 12.");
  await staff.fill("4");
  await page.getByRole("switch", { name: "Old hands" }).click();
  await asks(page, "staff 4, Old hands +2");

  await roll(page, 6);
  await tells(page, "It charges at once");
  await button(page, "Next check").click();
  await asks(page, "(staff 4, held to 5)");
});

test("a passed shock stays passed, and the trench takes 00", async (t) => {
  const { page } = await visit(t, "/umpire.html", { device: PHONE });
  await button(page, "Shock").tap();
  await button(page, "Disrupt").tap();
  await roll(page, 1);
  await button(page, "No").tap();
  await button(page, "Yes").tap();
  await asks(page, "The trench");
  assert.equal(await page.locator("#facts fieldset").count(), 0);

  await page.getByLabel("The roll").fill("101");
  await button(page, "Enter").tap();
  await asks(page, "Type a roll from 1 to 100.");
  await page.getByLabel("The roll").fill("00");
  await button(page, "Enter").tap();
  await tells(page, "Rolled 100");
});

test("a rule set ticked in the middle of a ruling is pointed out, and loses nothing", async (t) => {
  const { page } = await visit(t, "/umpire.html");
  const tabletop = page.getByRole("switch", { name: "tabletop" });
  await button(page, "Breaking point").click();
  await enter(page, "Levy");
  await button(page, "That is all (1)").click();
  await page.getByText("Rules: standard").click();
  await tabletop.click();
  await page.getByText("The rules have changed since").waitFor();
  await asks(page, "This rule is switched off");
  assert.equal(await button(page, "Next breaking point").count(), 0);
  await tabletop.click();
  await asks(page, "Who is within 20 cm of Levy?");
});
