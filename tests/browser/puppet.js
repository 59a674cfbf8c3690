// Driving a browser with Puppeteer, since Playwright sends commands that Firefox ESR does not have.

import puppeteer from "puppeteer-core";
import { DESKTOP, findBrowser, findChromium, PATIENCE_MS } from "./harness.js";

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

const COMMON = { defaultViewport: DESKTOP.viewport, timeout: PATIENCE_MS };

/** What starts each. */
export const BROWSERS = {
  Chromium: () =>
    puppeteer.launch({
      ...COMMON,
      executablePath: findChromium(),
      args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    }),
  Firefox: () =>
    puppeteer.launch({
      ...COMMON,
      browser: "firefox",
      executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]),
      extraPrefsFirefox: QUIET_FIREFOX,
      // Without this, a released Firefox ignores `services.settings.server`.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    }),
};

/** A user's hands and eyes on `page`. */
export function hands(page) {
  page.setDefaultTimeout(PATIENCE_MS);
  const has = (selector, words) => document.querySelector(selector)?.textContent.includes(words);
  const shows = (selector, words) => page.waitForFunction(has, {}, selector, words);
  const settled = () =>
    page.waitForSelector("body[aria-busy=true], [aria-disabled=true], .tap-ring", { hidden: true });
  const click = async (selector) => {
    await page.waitForSelector(selector);
    await settled();
    await page.locator(selector).click();
  };
  return {
    shows,
    settled,
    press: (words, within = "body") => click(`${within} button::-p-text("${words}")`),
    follow: (selector) => Promise.all([page.waitForNavigation(), click(selector)]),
    choose: async (...files) => (await page.waitForSelector("#file:enabled")).uploadFile(...files),
    pick: (menu, value) => page.locator(`select[aria-label="${menu}"]`).fill(value),
  };
}
