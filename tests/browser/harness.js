// Runs the built program and a real browser for the browser tests.
//
// SABRETACHE names the program (default: the debug build), and CHROMIUM and FIREFOX the browsers
// (default: those on PATH). With TRANSPORT=site, the pages are those of `cargo xtask site`, on a
// static host in place of `sabretache play`.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { chromium } from "playwright-core";
import { Host, TARGET } from "./host.js";

export const DESKTOP = { viewport: { width: 1400, height: 900 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

const IS_SITE = process.env.TRANSPORT === "site";
/** The options of a test that is about one of the transports. */
export const SERVER_ONLY = { skip: IS_SITE && "it is about the server" };
export const SITE_ONLY = { skip: !IS_SITE && "it is about the site" };

const PROGRAM = process.env.SABRETACHE ?? join(TARGET, "debug/sabretache");
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/**
 * Starts `sabretache play` and opens `path` in a browser of its own. Both end with the test, which
 * fails if a page threw or wrote an error to its console. `page.context().newPage()` is a second tab,
 * and `another()` gives a page on a second device.
 *
 * @param {import("node:test").TestContext} test
 * @param {string} path
 * @param {{device?: object, args?: string[], under?: string, expectedErrors?: RegExp}} [options]
 *   `args` go to `play`, and the site takes its seed and its club's rules from them. `under` is
 *   the site's folder on its host.
 *   Chromium logs every refused or failed request as an error, so a test that causes
 *   some names them in `expectedErrors`.
 */
export async function visit(test, path, { device = DESKTOP, ...options } = {}) {
  const launch = () => chromium.launch({ executablePath: findChromium() });
  const { browser, watch, server, folder } = await stage(test, launch, options);
  const another = async (device = DESKTOP) => {
    const context = await browser.newContext({ ...device, baseURL: server.url.href });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("page", watch);
    if (IS_SITE) await context.addInitScript(keepAsClubRules, rulesIn(options.args ?? []));
    return context.newPage();
  };
  const page = await another(device);
  await page.goto(path);
  return { page, another, server, folder };
}

/** The text of each `--rules FILE` and `--set KEY=VALUE` among `args`. */
function rulesIn(args) {
  const text = { "--rules": (file) => readFileSync(file, "utf8"), "--set": (setting) => setting };
  return args.flatMap((option, index) => text[option]?.(args[index + 1]) ?? []);
}

function keepAsClubRules(texts) {
  for (const [since, text] of location.protocol === "http:" ? texts.entries() : []) {
    localStorage.setItem(
      `sabretache.club.1/Rules ${since}`,
      JSON.stringify({ text, on: true, since }),
    );
  }
}

/** Presses a button that saves a file, and gives the file's text. */
export async function download(scope, name) {
  const button = scope.getByRole("button", { name, exact: true });
  const [file] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return readFile(await file.path(), "utf8");
}

/**
 * The part of `visit` that holds for any browser. `watch` makes a page's errors fail the test.
 *
 * @param {import("node:test").TestContext} test
 * @param {() => Promise<{close: () => Promise<void>}>} launch
 * @param {{args?: string[], under?: string, expectedErrors?: RegExp}} [options]
 */
export async function stage(test, launch, { args = [], under, expectedErrors } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "sabretache-"));
  const seed = args.includes("--seed") ? args[args.indexOf("--seed") + 1] : undefined;
  const server = IS_SITE
    ? new Host({ seed, folder: under })
    : new Server([...args, "--no-open", "--games", join(folder, "games")]);
  const errors = [];
  let browser;
  test.after(async () => {
    await browser?.close();
    await server.kill();
    await rm(folder, { recursive: true });
    const unexpected = errors.filter((error) => !expectedErrors?.test(error));
    assert.deepEqual(unexpected, [], "the page reported errors");
  });
  const watch = (page) => {
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
    });
  };

  await server.start();
  browser = await launch();
  return { browser, watch, server, folder };
}

/**
 * Runs a command of the program to its end, and gives what it printed.
 *
 * @param {...string} args
 */
export function sabretache(...args) {
  const { status, stdout, stderr, error } = spawnSync(PROGRAM, args, { encoding: "utf8" });
  assert.ifError(error);
  assert.equal(status, 0, stderr);
  return stdout;
}

class Server {
  /** @type {URL} */
  url;
  #args;
  #process;

  /** @param {string[]} args */
  constructor(args) {
    this.#args = args;
  }

  /** Starts it on a free port, or after `kill` on the port that it had. */
  async start() {
    assert.ok(existsSync(PROGRAM), `${PROGRAM} is missing: run \`cargo build\` first`);
    const args = ["play", ...this.#args, "--port", this.url?.port ?? "0"];
    this.#process = spawn(PROGRAM, args, { stdio: ["ignore", "pipe", "pipe"] });
    const complaints = text(this.#process.stderr);
    for await (const line of createInterface(this.#process.stdout)) {
      const address = line.match(/http:\/\/\S+/);
      if (address) {
        this.url = new URL(address[0]);
        this.#process.stdout.resume();
        return;
      }
    }
    assert.fail(`\`sabretache play\` printed no address: ${await complaints}`);
  }

  /** Ends it as a power cut would, with no chance to tidy up. */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }
}

/** The browser that the environment's `variable` names, or else the first of `names` on PATH. */
export function findBrowser(variable, names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? places.find(existsSync);
  assert.ok(found, `no ${names[0]} on PATH: install it, or set ${variable} to its path`);
  return found;
}

export function findChromium() {
  return findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
}
