import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visit } from "./harness.js";
import { asks, button, enter, group, roll, tells, unit } from "./umpire.js";

test("a support charge with every published modifier takes six taps and no scrolling", async (t) => {
  const { page } = await visit(t, "/umpire.html", { device: PHONE });
  let taps = 0;
  const tap = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    assert.ok(width >= 40 && height >= 40, "too small for a thumb");
    // By its place on the screen, which fails if it has to be scrolled to.
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    taps += 1;
  };

  await asks(page, "8 or less · 72.2%");
  await tap(button(group(page, "Staff rating"), "9"));
  await asks(page, "9 or less ·");
  await tap(button(page, "≤ 36"));
  await asks(page, "7 or less ·");
  await tap(button(page, "Opportunist cavalry"));
  await asks(page, "9 or less ·");
  await tap(page.getByRole("switch", { name: "enemy within 18 cm" }));
  await asks(page, "8 or less ·");
  await tap(page.getByRole("switch", { name: "outside the front arc" }));
  await asks(page, "7 or less · 58.3%");
  await tap(button(group(page, "The roll"), "7"));
  await tells(page, "It charges at once");
  assert.equal(taps, 6);
});

test("a shock is countered, under the rules given to play", async (t) => {
  const args = ["--set", "cbtCounterChargeDmgIncCoeff=250"];
  const { page } = await visit(t, "/umpire.html", { device: PHONE, args });
  await button(page, "Shock").tap();
  await button(group(page, "offence"), "2").tap();
  await asks(page, "6 or less · 60.0%");
  await roll(page, 6);
  await button(page, "Yes").tap();
  await button(group(page, "The mark's discipline"), "9").tap();
  await asks(page, "9 or less · 90.0%");
  await roll(page, 9);
  await tells(page, "The mark strikes the attacker at 250%");
});

test("a cascade of two waves is settled through an undo and a reload", async (t) => {
  const { page } = await visit(t, "/umpire.html", { device: PHONE });
  await button(page, "Breaking point").tap();
  await enter(page, "45e Ligne", 3);
  await button(page, "That is all (1)").tap();
  await asks(page, "Who is within 20 cm of 45e Ligne?");
  await enter(page, "<b>105e</b>", 3, "retreating");
  await enter(page, "Militia", 2);
  await enter(page, "Guard", 5);
  await button(page, "That is all (3)").tap();

  await asks(page, "Next to test: Militia.");
  await roll(page, 1);
  await tells(page, "<b>105e</b> tests for 45e Ligne: passed");
  await button(page, "Undo").tap();
  await asks(page, "Next to test: Militia.");
  await roll(page, 4);
  await asks(page, "Routs still to test for: <b>105e</b>.");
  await page.reload();
  await roll(page, 3);

  await asks(page, "Who is within 20 cm of <b>105e</b>?");
  await unit(page, "Militia").tap();
  await button(page, "That is all (1)").tap();
  await roll(page, 6);
  await tells(page, "Fall back half a move: Militia");
  await button(page, "Nobody").tap();
  await tells(page, "The breaking point is over");
  const rungs = () => page.locator(".rung").allTextContents();
  assert.deepEqual(await rungs(), ["routed", "routed", "retreating", "steady"]);

  await button(page, "Next breaking point").tap();
  await asks(page, "Who has routed?");
  assert.deepEqual(await rungs(), ["retreating", "steady"]);
});

test("long names leave room for the roster and the dice", async (t) => {
  const { page } = await visit(t, "/umpire.html", { device: PHONE });
  const name = (number) =>
    `${number}e Régiment d'Infanterie de Ligne, premier bataillon de guerre`.slice(0, 60);
  await button(page, "Breaking point").tap();
  await enter(page, name(1));
  await button(page, "That is all (1)").tap();
  for (const number of [2, 3, 4, 5, 6]) await enter(page, name(number));
  await button(page, "That is all (5)").tap();
  await asks(page, "Next to test");

  const [roster, dice] = [page.locator("#facts"), group(page, "The roll")];
  assert.ok((await roster.boundingBox()).height > 180);
  const { y, height } = await dice.boundingBox();
  assert.ok(y + height <= PHONE.viewport.height);
  assert.equal(await page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
});
