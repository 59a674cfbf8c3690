// One short path through every page in a stock Firefox. Puppeteer drives it over WebDriver BiDi,
// since Playwright sends commands that Firefox ESR does not have.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, findBrowser, PATIENCE_MS, stage } from "./harness.js";

/** These keep a stock Firefox from calling anyone: no updates, telemetry or look-ups. */
const QUIET_FIREFOX = {
  "app.normandy.enabled": false,
  "app.update.auto": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "datareporting.healthreport.documentServerURI": "",
  "datareporting.healthreport.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.webservice.discoverURL": "",
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
};

function launch() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: QUIET_FIREFOX,
    // Without this, a released Firefox ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    defaultViewport: DESKTOP.viewport,
    timeout: PATIENCE_MS,
  });
}

test("in Firefox a UTF-16 scenario is played and edited, and the umpire answers", async (t) => {
  const { browser, watch, server, folder } = await stage(t, launch, { args: ["--seed", "1"] });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  watch(page);
  const go = (path) => page.goto(new URL(path, server.url).href);
  const shows = (selector, words) =>
    page.waitForFunction(
      (selector, words) => document.querySelector(selector)?.textContent.includes(words),
      {},
      selector,
      words,
    );
  const settled = () =>
    page.waitForSelector("[aria-busy=true], [aria-disabled=true], .tap-ring", { hidden: true });
  const press = async (words) => {
    await page.waitForSelector(`button::-p-text(${words})`);
    await settled();
    await page.locator(`button::-p-text(${words})`).click();
  };
  const choose = async (file) => (await page.$("#file")).uploadFile(file);
  const drag = async (from, to) => {
    const { x, y, width, height } = await (await page.$("#map .cloth")).boundingBox();
    const pixel = ([east, north]) => [x + (width * east) / 180, y + height * (1 - north / 120)];
    await page.mouse.move(...pixel(from).map(Math.round));
    await page.mouse.down();
    await page.mouse.move(...pixel(to).map(Math.round), { steps: 4 });
    await page.mouse.up();
  };

  const ford = await readFile(join(import.meta.dirname, "scenarios/ford.toml"), "utf8");
  const file = join(folder, "ford.toml");
  await writeFile(file, `\ufeff${ford.replaceAll("\n", "\r\n")}`, "utf16le");
  await go("/");
  await shows("#muster", "Take the field");
  await choose(file);
  await shows("#muster", "The ford at Sègre");
  await Promise.all([page.waitForNavigation(), press("Take the field")]);
  await press("End initiative");
  await shows("#prompt", "Blue: orders");
  await settled();
  await drag([60, 20], [60, 30]);
  await press("Give the order");
  await press("Log");
  await shows("#log", "Grenadiers");

  await go("/umpire.html");
  await shows("#prompt", "8 or less");

  await go("/editor.html");
  await shows("#problems", "brigade");
  await choose(file);
  await shows("#problems", "No problems");
  await drag([60, 20], [40, 20]);
  await page.waitForSelector('#details [value="40, 20"]');
  assert.equal(await page.$eval("#toml", (box) => box.value), ford.replace("[60, 20]", "[40, 20]"));
});
