// The first game, played as its coach says.

import { test } from "node:test";
import { DESKTOP, PHONE, visit } from "./harness.js";
import { middleOf, press, settled, shows, stroke } from "./table.js";

const [FUSILIERS, CUIRASSIERS, FIRST_MILITIA] = [0, 1, 4];

for (const [name, device] of Object.entries({ DESKTOP, PHONE })) {
  test(`a newcomer moves, charges, sees a rout spread and support charges (${name})`, async (t) => {
    const { page } = await visit(t, "/", { device });
    const unit = (id) => middleOf(page.locator(`[data-unit="${id}"] .body`));
    await page.getByRole("button", { name: "Play a first game" }).click();
    await page.getByLabel("Pace").selectOption("Instant");

    await shows(page, "#coach", "Drag the Fusiliers");
    const [x, y] = await unit(FUSILIERS);
    await stroke(page, [x, y], [x, y - 40]);
    await press(page, "Give the order");

    await shows(page, "#coach", "drag the Cuirassiers");
    await page.reload();
    await settled(page);
    await stroke(page, await unit(CUIRASSIERS), await unit(FIRST_MILITIA));
    await press(page, "Charge!");

    await shows(page, "#coach", "one rout can spread");
    await press(page, "End orders");
    await press(page, "End the Command phase");
    await shows(page, "#log .is-panic", "2nd Militia");
    await shows(page, "#coach", "press “Try the support charge”");
    await press(page, "Try the support charge");
    await shows(page, "#coach", "That is the game");
  });
}

test("a newcomer who goes his own way is offered the first game again", async (t) => {
  const { page } = await visit(t, "/");
  await page.getByRole("button", { name: "Play a first game" }).click();
  await page.getByLabel("Pace").selectOption("Instant");
  for (const label of ["End orders", "End the Command phase"]) await press(page, label);
  while (!(await page.locator("#coach").innerText()).includes("gone its own way")) {
    await page.locator("#prompt .choice").last().click();
    await settled(page);
  }
  await page.getByRole("button", { name: "Start the first game again" }).click();
  await shows(page, "#coach", "Drag the Fusiliers");
});
