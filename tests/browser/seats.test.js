// One game on several devices, each a browser with nothing but its link. All are on loopback.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, SERVER_ONLY, visit } from "./harness.js";
import { drag, FUSILIERS, logOf, openSkirmish, press, settled, shows, type } from "./table.js";
import { button } from "./umpire.js";

const withBriefings = (text) =>
  text.replace(/^edge = "(\w+)"/gm, '$&\nbriefing = "The secret of the $1."');

/** Starts the skirmish from the host's page, and opens each of its three links. */
async function seatEveryone(t, { ticks = [], expectedErrors, device } = {}) {
  const {
    page: host,
    another,
    ...rest
  } = await visit(t, "", { args: ["--lan", "--seed", "1"], expectedErrors });
  await openSkirmish(host, { ticks: ["On several devices", ...ticks], changed: withBriefings });
  const sit = async (name) => {
    await host.getByAltText(`The QR code for ${name}`).evaluate((code) => code.decode());
    const { pathname, search } = new URL(
      await host.getByLabel(`The link for ${name}`).inputValue(),
    );
    const page = await another(name === "Red" ? device : undefined);
    await page.goto(pathname + search);
    await page.getByLabel("Pace").selectOption("Instant");
    return page;
  };
  return {
    host,
    blue: await sit("Blue"),
    red: await sit("Red"),
    watcher: await sit("Watchers"),
    ...rest,
  };
}

async function savedGame(folder) {
  const [name] = (await readdir(join(folder, "games"))).filter((it) => it.endsWith(".jsonl"));
  return readFile(join(folder, "games", name), "utf8");
}

/** Sends a reply from the seat of `page`, as its own controls would not. */
function force(page, reply) {
  return page.evaluate(async (reply) => {
    const query = new URLSearchParams(location.search);
    const route = `/internal/seats/${query.get("seat")}/games/${query.get("game")}`;
    const { version } = await (await fetch(route)).json();
    const [headers, body] = [
      { "Content-Type": "application/json" },
      JSON.stringify({ version, reply }),
    ];
    return (await fetch(`${route}/reply`, { method: "POST", headers, body })).status;
  }, reply);
}

test("two browsers play to the end, and the wrong seat changes nothing", SERVER_ONLY, async (t) => {
  const { host, blue, red, watcher, folder } = await seatEveryone(t, {
    device: PHONE,
    ticks: ["Real dice"],
    expectedErrors: /status of 403/,
  });
  const everyone = [blue, red, watcher, host];
  const secrets = everyone.map(async (page) =>
    (await page.locator("#help").textContent()).match(/secret of the \w+/g),
  );
  assert.deepEqual(await Promise.all(secrets), [
    ["secret of the south"],
    ["secret of the north"],
    null,
    null,
  ]);

  await shows(red, "#prompt", "Waiting for Blue to give orders");
  assert.equal(await red.locator("#prompt button").count(), 0);
  const before = await savedGame(folder);
  for (const page of [red, watcher]) assert.equal(await force(page, { choice: "pass" }), 403);
  assert.equal(await savedGame(folder), before);

  await drag(blue, FUSILIERS, [90, 50]);
  await press(blue, "Give the order");
  await type(blue, "1 1");
  await shows(blue, "#prompt", "Waiting for Red to say whether Hussars will support charge");
  assert.equal(await force(blue, { choice: "pass" }), 403);
  await press(red, "Try the support charge");

  while (!(await watcher.getByText("The battle is over").isVisible())) {
    for (const page of [blue, red]) {
      const prompt = await page.locator("#prompt").innerText();
      const dice = prompt.match(/Roll (\d+)d/);
      if (dice) await type(page, "3 ".repeat(Number(dice[1])));
      else if (prompt.includes("Let the general"))
        await press(page, "Let the general finish this phase");
    }
  }
  for (const page of everyone) await shows(page, "#prompt", "The battle is over");
  await shows(red, "#help", "secret of the south");
  assert.equal(new Set(await Promise.all(everyone.map(logOf))).size, 1);
});

test(
  "a seat undoes only its own, a phone that slept catches up, and seats outlast a restart",
  SERVER_ONLY,
  async (t) => {
    const { blue, red, server } = await seatEveryone(t, {
      ticks: ["Real dice"],
      expectedErrors: /ERR_|status of 403/,
    });
    await drag(blue, FUSILIERS, [90, 30]);
    await press(blue, "Give the order");
    await shows(red, "#prompt", "Waiting for Blue to roll");
    assert.ok(await button(red, "Undo").isDisabled());
    assert.equal(await force(red, "undo"), 403);

    await red.context().setOffline(true);
    await shows(red, "#problem", "does not answer");
    await press(blue, "Undo");
    await server.kill();
    await server.start();
    await press(blue, "End orders");
    await press(blue, "End the Command phase");
    await red.context().setOffline(false);
    await shows(red, "#prompt", "Red: orders");
    await settled(red);
    assert.equal(await red.locator("#problem").textContent(), "");
    assert.equal(await logOf(red), await logOf(blue));
  },
);

test("a game goes back to one screen, and its links then open nothing", SERVER_ONLY, async (t) => {
  const { host, red } = await seatEveryone(t, { expectedErrors: /status of 403/ });
  await button(host, "Go back to one screen").click();
  await shows(red, "#problem", "This link opens no seat");
  await press(host, "End orders");
  await button(host, "Devices").click();
  await button(host, "Play on several devices").click();
  await host.getByRole("link", { name: "Play Blue on this device" }).click();
  await shows(host, "#tools", "You: Blue");
  await press(host, "End the Command phase");
});
