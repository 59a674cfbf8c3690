// A slip at the table is not final, and an answer belongs to the question on the screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, SERVER_ONLY, visit } from "./harness.js";
import {
  atCloseQuarters,
  click,
  DRAGOONS,
  doublePress,
  drag,
  FUSILIERS,
  logOf,
  MILITIA,
  middleOf,
  openSkirmish,
  pixelOf,
  placeOf,
  press,
  settled,
  shows,
  standsAt,
  stroke,
  type,
} from "./table.js";

for (const [name, device] of Object.entries({ click: DESKTOP, tap: PHONE })) {
  test(
    `a double ${name} on End orders leaves the commanders their move`,
    SERVER_ONLY,
    async (t) => {
      const { page } = await visit(t, "/", { device });
      await openSkirmish(page);
      const endOrders = page.getByRole("button", { name: "End orders" });
      let replies = 0;
      let server = Promise.resolve();
      await page.route("**/reply", async (route) => {
        replies += 1;
        await server;
        await route.continue();
      });

      await doublePress(page, endOrders);
      await shows(page, ".tap-note", /counts once/);
      await shows(page, "#prompt", /Blue: commanders/);
      assert.equal(replies, 1);

      await press(page, "Undo");
      let answer;
      server = new Promise((resolve) => {
        answer = resolve;
      });
      await doublePress(page, endOrders);
      await page.keyboard.press("Enter");
      answer();
      await shows(page, "#prompt", /Blue: commanders/);
      await settled(page);
      assert.equal(replies, 3, "nor does a slow server take two");
    },
  );
}

test("a held key undoes one thing, and Cancel is not doubled into End orders", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page);
  await drag(page, DRAGOONS, [40, 25]);
  await shows(page, "#order", /orders Dragoons/);
  await doublePress(page, page.getByRole("button", { name: "Cancel" }));
  await shows(page, ".tap-note", /counts once/);

  await press(page, "End orders");
  await press(page, "End the Command phase");
  await shows(page, "#prompt", /Red: orders/);
  await page.keyboard.down("Control");
  for (let repeats = 0; repeats < 3; repeats += 1) {
    await page.keyboard.down("z");
    await settled(page);
  }
  assert.match(await page.locator("#prompt").innerText(), /Blue: commanders/);
});

test("real dice are checked as they are typed, and a wrong one is taken back", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { ticks: ["Real dice"] });
  await drag(page, DRAGOONS, [40, 30]);
  await press(page, "Give the order");
  const box = page.getByLabel("The faces rolled");
  const refusals = {
    11: /could be a total/,
    12: /could be a total/,
    7: /not their total/,
    "-1 2": /2 faces/,
    3.5: /2 faces/,
    "": /2 faces/,
  };
  for (const [text, refusal] of Object.entries(refusals)) {
    await type(page, text);
    assert.match(await page.locator("#prompt .problem").innerText(), refusal, text);
  }

  await box.fill("");
  await page.getByRole("button", { name: "5", exact: true }).dblclick();
  await press(page, "3");
  assert.equal(await box.inputValue(), "5 5", "equal dice count, and an extra tap drops nothing");
  for (const key of ["Delete the last face", "6", "Enter"]) await press(page, key);
  assert.match(await logOf(page), /the order fails/);

  await press(page, "Undo");
  assert.doesNotMatch(await logOf(page), /the order fails/);
  await type(page, "21");
  await standsAt(page, DRAGOONS, [40, 30]);
  await drag(page, FUSILIERS, [90, 25]);
  await shows(page, "#order", /orders Fusiliers/);
  await press(page, "Undo");
  await shows(page, "#prompt", /Blue: orders/);
  assert.match(await logOf(page), /up to 3 steps/, "an order not yet given is taken back first");
  await page.keyboard.press("Control+z");
  await box.waitFor();
  await page.keyboard.press("Control+z");
  await shows(page, "#prompt", /Blue: orders/);
  await standsAt(page, DRAGOONS, [30, 25]);
});

test("Enter gives no order while the timeline shows the past", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { ticks: ["Real dice"] });
  await drag(page, DRAGOONS, [40, 30]);
  await shows(page, "#order", /orders Dragoons/);
  await page.getByLabel("Timeline").press("Home");
  await page.keyboard.press("Enter");
  await settled(page);
  await press(page, "Back to the game");
  await shows(page, "#order", /orders Dragoons/);
  await page.getByLabel("The map").press("Enter");
  await shows(page, "#prompt", /Blue: dice/);
});

test("the general who finishes Initiative leaves the orders to the player", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { changed: atCloseQuarters });
  await shows(page, "#prompt", /Blue: initiative/);
  await press(page, "Let the general finish this phase");
  assert.match(await page.locator("#prompt").innerText(), /Blue: orders/);
});

test("the turning handle keeps clear of the unit opposite", async (t) => {
  const { page } = await visit(t, "/");
  await openSkirmish(page, { ticks: ["Umpire"] });
  await press(page, "Umpire");
  await click(page, [90, 20]);
  const handle = page.locator("#map .handle");
  const [ahead, militia] = [await middleOf(handle), await pixelOf(page, [30, 60])];
  await stroke(page, militia, ahead);
  await shows(page, "#log .is-edit", /Militia/);
  const opposite = await placeOf(page, MILITIA);

  await click(page, [90, 20]);
  await shows(page, "#unit h2", /Fusiliers/);
  const [x, y] = await pixelOf(page, [90, 20]);
  assert.ok((await middleOf(handle))[1] > y, "the handle has gone behind");
  await drag(page, MILITIA, [60, 50]);
  await standsAt(page, MILITIA, [60, 50]);

  await drag(page, MILITIA, [opposite[0], opposite[1] + 1.5]);
  await click(page, [90, 20]);
  await shows(page, "#unit h2", /Fusiliers/);
  await stroke(page, await middleOf(handle), [x + 20, y + 200]);
  const turned = await page.locator(`[data-unit="${FUSILIERS}"]`).getAttribute("style");
  assert.match(turned, /rotate\(-5deg\)/, "it turns by as much as the handle was swung");
});
