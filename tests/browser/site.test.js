// The pages with no server: with no network, in two tabs, short of storage, and across an update.

import assert from "node:assert/strict";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { download, PHONE, SITE_ONLY, sabretache, visit } from "./harness.js";
import { begin, buildPursuit, verdict } from "./laboratory.js";
import { logOf, openSkirmish, playOut, press, settled, shows } from "./table.js";
import { asks, blockSiteData, button, enter, roll, tells } from "./umpire.js";

const FIXTURES = join(import.meta.dirname, "../fixtures");

const isKept = (page) => shows(page, "#offline", "now work with no network");

test(
  "after one visit, a phone with no network rules, plays and gets a verdict",
  SITE_ONLY,
  async (t) => {
    const { page, server } = await visit(t, "", { device: PHONE, under: "/our/club/" });
    await isKept(page);
    const browser = await page.context().newCDPSession(page);
    assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter((it) => it.errorId !== "in-incognito"),
      [],
    );
    await server.kill();
    await page.context().setOffline(true);

    await page.getByRole("link", { name: "Pocket umpire" }).tap();
    await button(page, "Breaking point").tap();
    await enter(page, "45e Ligne", 3);
    await button(page, "That is all (1)").tap();
    await enter(page, "105e Ligne", 3, "retreating");
    await button(page, "That is all (1)").tap();
    await roll(page, 6);
    await asks(page, "Who is within 20 cm of 105e Ligne?");
    await enter(page, "Militia", 2);
    await button(page, "That is all (1)").tap();
    await roll(page, 6);
    await tells(page, "The breaking point is over");
    assert.deepEqual(await page.locator(".rung").allTextContents(), ["routed", "routed", "shaken"]);

    await page.getByRole("link", { name: "Start page" }).tap();
    await openSkirmish(page, { against: "drill" });
    await press(page, "Let the general finish this phase");
    const log = await logOf(page);
    await page.reload();
    await settled(page);
    assert.equal(await logOf(page), log);
    await playOut(page);

    await page.getByRole("link", { name: "New battle" }).tap();
    await page.getByRole("link", { name: "Try a house rule" }).tap();
    await buildPursuit(page);
    await begin(page, { battles: 20, general: "marshal" });
    assert.match(await verdict(page), /points/);
  },
);

test(
  "one seed gives the command's record, in every battle and under every general",
  SITE_ONLY,
  async (t) => {
    const { page, folder } = await visit(t, "/import.html");
    const names = (await readdir(join(FIXTURES, "../../crates/engine/assets/scenarios"))).map(
      (it) => it.slice(0, -5),
    );
    const cases = [
      ...names.flatMap((name) => [
        [name, "drill"],
        [name, "marshal"],
      ]),
      ["meeting", "random"],
      ["guard", "search-quick"],
    ];
    const file = join(folder, "battle.jsonl");
    for (const [scenario, general] of cases) {
      const fought = page.evaluate(
        async ([scenario, general]) => {
          const { get, post } = await import("./js/api.js");
          const experiment = { scenario, change: { typed: "shock.reach=1" } };
          const { arms } = await post("lab/compare", {
            experiment,
            general,
            battles: 1,
            seed: 1815,
          });
          const { id } = await post("lab/watch", { arms, arm: 0, battle: 3 });
          return (await get(`games/${id}/record`)).text;
        },
        [scenario, general],
      );
      sabretache(
        "fight",
        scenario,
        "--generals",
        general,
        "--seed",
        "1815",
        "--battle",
        "3",
        "--record",
        file,
      );
      assert.ok((await fought) === (await readFile(file, "utf8")), `${scenario} under ${general}`);
    }
  },
);

test(
  "of two tabs that answer at once, one is taken and the other is told",
  SITE_ONLY,
  async (t) => {
    const { page } = await visit(t, "/");
    await openSkirmish(page);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await settled(other);
    // Neither may store its answer until both have one.
    const hold = () => {
      const [channel, post] = [new BroadcastChannel("ready"), Worker.prototype.postMessage];
      const ready = new Promise((go) => channel.addEventListener("message", go));
      Worker.prototype.postMessage = function (...message) {
        channel.postMessage("");
        ready.then(() => post.apply(this, message));
      };
    };
    const tabs = [page, other];
    for (const tab of tabs) await tab.evaluate(hold);
    await Promise.all([
      press(page, "End orders"),
      press(other, "Let the general finish this phase"),
    ]);
    const problems = await Promise.all(tabs.map((tab) => tab.locator("#problem").textContent()));
    assert.deepEqual(problems.map((it) => it.includes("had moved on")).sort(), [false, true]);
    assert.equal(await logOf(page), await logOf(other));
  },
);

test(
  "an answer that there is no room for is not shown, and deleting a game makes room",
  SITE_ONLY,
  async (t) => {
    const { page } = await visit(t, "/");
    await openSkirmish(page);
    await page.goto("/");
    await openSkirmish(page);
    const table = page.url();
    // There is no room for anything until something has been dropped.
    const cramp = () => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (value, key) {
        if (!localStorage.hasRoom) throw new DOMException("", "QuotaExceededError");
        return put.call(this, value, key);
      };
      const drop = IDBObjectStore.prototype.delete;
      IDBObjectStore.prototype.delete = function (key) {
        localStorage.hasRoom = true;
        return drop.call(this, key);
      };
    };
    await page.addInitScript(cramp);
    for (let tries = 0; tries < 2; tries += 1) {
      await page.reload();
      await press(page, "End orders");
      await shows(page, "#problem", "storage is full, so that was not taken");
      await shows(page, "#prompt", "Blue: orders");
    }
    await page.goto("/");
    await page
      .getByRole("button", { name: /^Delete/ })
      .last()
      .click();
    await page.getByText("Deleted:").waitFor();
    await page.goto(table);
    await press(page, "End orders");
    await page.reload();
    await shows(page, "#prompt", "Blue: commanders");
  },
);

test(
  "with site data blocked, it says that no game can be kept, and the umpire still rules",
  SITE_ONLY,
  async (t) => {
    const { page } = await visit(t, "/umpire.html");
    await blockSiteData(page);
    await page.reload();
    await asks(page, "What did you roll?");
    await page.goto("/");
    await shows(page, "#blocked", "blocks site data");
    await button(page, "Take the field").click();
    await shows(page, "#problem", "blocks site data, so it cannot keep");
  },
);

test(
  "an update waits until every tab is closed, and the game goes on under it",
  SITE_ONLY,
  async (t) => {
    const { page, server } = await visit(t, "/");
    await isKept(page);
    await openSkirmish(page);
    const table = page.url();
    server.changes = {
      "service-worker.js": (text) => text.replace('"version":"', "$&new"),
      "table.html": (text) => text.replace("<body", "<body data-new"),
    };
    const start = await page.context().newPage();
    await start.goto("/");
    await start.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await shows(start, "#offline", "A new version is ready");
    await start.close();
    await press(page, "End orders");
    await page.reload();
    await shows(page, "#prompt", "Blue: commanders");
    assert.equal(await page.locator("[data-new]").count(), 0);

    await server.kill();
    while (!(await page.locator("[data-new]").count())) {
      await page.goto("about:blank");
      await page.waitForTimeout(500);
      await page.goto(table);
    }
    await shows(page, "#prompt", "Blue: commanders");
    assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
  },
);

test("a game goes to the command line as a file, and one comes from it", async (t) => {
  const { page, folder } = await visit(t, "/");
  await openSkirmish(page);
  await press(page, "Let the general finish this phase");
  const log = await logOf(page);
  await page.goto("/");
  const file = join(folder, "half.jsonl");
  await writeFile(file, await download(page, /^Save .* as a file/));
  assert.match(sabretache("replay", file, "--verify"), /Verified/);

  await page.locator("#file:enabled").setInputFiles(file);
  await shows(page, "#muster", "half.jsonl is a record");
  await button(page, "Take the field").click();
  await settled(page);
  assert.equal(await logOf(page), log);
});

test(
  "a game and club rules that a browser has kept in format 1 still open",
  SITE_ONLY,
  async (t) => {
    const { page } = await visit(t, "/umpire.html");
    await asks(page, "What did you roll?");
    const kept = JSON.parse(await readFile(join(FIXTURES, "format-1/browser.json"), "utf8"));
    const record = await readFile(join(FIXTURES, "756f135/records/unfinished.jsonl"), "utf8");
    await page.evaluate(
      async ([{ game, storage }, record]) => {
        for (const [key, value] of Object.entries(storage))
          localStorage.setItem(key, JSON.stringify(value));
        const opening = indexedDB.open("sabretache");
        await new Promise((done) => opening.addEventListener("success", done));
        const writing = opening.result.transaction(["games", "records"], "readwrite");
        writing.objectStore("games").put(game, game.id);
        writing.objectStore("records").put(record, game.id);
        await new Promise((done) => writing.addEventListener("complete", done));
      },
      [kept, record],
    );
    await page.goto("/laboratory.html");
    await shows(page, "#reading", "reach is 3");
    await page.goto("/");
    await shows(page, "#muster", "Rules: Tuesday night");
    await page.locator("#games a").click();
    await press(page, "Let the general finish this phase");
    assert.equal(await page.locator("#problem").textContent(), "");
  },
);
