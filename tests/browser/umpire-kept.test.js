// The pocket umpire's work in the browser's storage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./harness.js";
import { asks, blockSiteData, button, enter, names, roll, tells, unit } from "./umpire.js";

test("two tabs each keep their work, which a third can take up", async (t) => {
  const { page: first } = await visit(t, "/umpire.html");
  const newTab = async () => {
    const tab = await first.context().newPage();
    await tab.goto("/umpire.html");
    return tab;
  };
  await button(first, "Breaking point").click();
  await enter(first, "Levy");
  const second = await newTab();
  await enter(second, "Guard");
  await enter(first, "Line");
  await enter(second, "Guns");
  for (const [tab, expected] of [
    [first, ["Levy", "Line"]],
    [second, ["Levy", "Guard", "Guns"]],
  ]) {
    await tab.reload();
    await unit(tab, "Levy").waitFor();
    assert.deepEqual(await names(tab), expected);
    await tab.close();
  }

  const third = await newTab();
  await unit(third, "Guns").waitFor();
  for (const [work, mark] of [
    [/^Breaking point: Levy, Line/, "Line"],
    [/^Breaking point: Levy, Guard, Guns/, "Guns"],
  ]) {
    await third.locator(".others").evaluate((details) => details.setAttribute("open", ""));
    assert.equal(await third.locator(".others li").count(), 1);
    await third.getByRole("button", { name: work }).click();
    await unit(third, mark).waitFor();
  }
});

test("work kept by the first release opens whole, even under rules that it does not fit", async (t) => {
  const args = ["--set", "shock.die=6"];
  const { page } = await visit(t, "/", { args, expectedErrors: /status of 422/ });
  const sheet = { facts: {}, units: [], answers: [], picked: [], name: "" };
  const units = ["Levy", "Line", "Guard"].map((name) => ({ name, facts: { reactivity: 4 } }));
  const sheets = {
    support: { ...sheet, facts: { staff: 9 }, answers: [9] },
    shock: { ...sheet, answers: [9] },
    "breaking-point": { facts: {}, units, answers: [[0]], picked: [2], name: "Guns" },
  };
  const work = JSON.stringify({ topic: "breaking-point", rules: ["28mm"], sheets });
  await page.evaluate((work) => localStorage.setItem("sabretache.umpire.1", work), work);
  await page.goto("/umpire.html");

  await asks(page, "Who is within 13.3 in of Levy?");
  await asks(page, "That is all (2, with Guns)");
  await button(page, "Undo").click();
  await asks(page, "Who has routed?");
  assert.deepEqual(await names(page), ["Levy", "Line", "Guard"]);
  await button(page, "Support charge").click();
  await tells(page, "It charges at once");
  await button(page, "Shock").click();
  await page.getByText("must be from 1 to 6, and not 9").waitFor();
  await button(page, "Undo").click();
  await asks(page, "1d6 needs");
});

test("storage that is full or blocked is said to be, and the umpire still rules", async (t) => {
  const { page } = await visit(t, "/umpire.html");
  await asks(page, "8 or less ·");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await roll(page, 7);
  await page.getByText("storage is full").waitFor();
  await page.reload();
  await tells(page, "It charges at once");

  await blockSiteData(page);
  await page.reload();
  await page.getByText("blocks site data").waitFor();
  await roll(page, 11);
  await tells(page, "The enemy goes on");
});
