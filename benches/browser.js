// The engine in a browser, beside the command: its size, its speed, and whether the page keeps up.
//
// Run `cargo build --release` and `cargo xtask site`, and then `npm run bench` on a quiet machine.

import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findChromium } from "../tests/browser/harness.js";
import { Host, SITE, TARGET } from "../tests/browser/host.js";
import { begin, buildPursuit, text, verdict } from "../tests/browser/laboratory.js";

const MOST_BYTES = 2_000_000;
const LEAST_SHARE_OF_SPEED = 0.5;
/** The longest that the page may leave a press unanswered. */
const LONGEST_STALL_MS = 100;
const ROUNDS = 3;
/** Each takes the command a few seconds. */
const LOADS = [
  ["meeting", "marshal", 1000],
  ["derlon", "marshal", 400],
  ["meeting", "drill", 12_000],
];

const host = new Host();
await host.start();
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();
page.setDefaultTimeout(120_000);
await page.goto(new URL("laboratory.html", host.url).href);
console.log(
  `Chromium ${browser.version()}, ${await page.evaluate(() => navigator.hardwareConcurrency)} cores`,
);

const bytes = statSync(join(SITE, "engine.bin")).size;
judge(`engine: ${bytes} bytes with gzip`, bytes < MOST_BYTES);
console.log(`the one file: ${statSync(join(SITE, "sabretache.html")).size} bytes`);
for (const load of LOADS) await raceOneCore(...load);
await raceComparison();
await browser.close();
await host.kill();

/** @type {(figure: string, isMet: boolean) => void} */
function judge(figure, isMet) {
  console.log(isMet ? figure : `${figure}: MISSED`);
  if (!isMet) process.exitCode = 1;
}

/** @param {(string | number)[]} args */
function command(...args) {
  const words = [...args.map(String), "--seed", "1", "--json"];
  return JSON.parse(execFileSync(join(TARGET, "release/sabretache"), words, { encoding: "utf8" }));
}

/**
 * The same battles on one thread and in one new worker, turn about. Each has its best time.
 * @type {(scenario: string, general: string, battles: number) => Promise<void>}
 */
async function raceOneCore(scenario, general, battles) {
  let [native, wasm] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round += 1) {
    const { seconds } = command(
      "simulate",
      scenario,
      "--generals",
      general,
      "-n",
      battles,
      "--threads",
      1,
    );
    native = Math.min(native, seconds);
    wasm = Math.min(wasm, await page.evaluate(fightInOneWorker, { scenario, general, battles }));
  }
  const [ours, theirs] = [wasm, native].map((seconds) => Math.round(battles / seconds));
  const share = `${Math.round((100 * native) / wasm)}%`;
  const figure = `${scenario}, ${general}: ${ours} battles a second against ${theirs}, or ${share}`;
  judge(figure, native / wasm >= LEAST_SHARE_OF_SPEED);
}

/** @param {{scenario: string, general: string, battles: number}} load */
async function fightInOneWorker({ scenario, general, battles }) {
  const { post, posters } = await import("./js/api.js");
  const experiment = { scenario, change: { typed: "tabletop" } };
  const { arms, work } = await post("lab/compare", { experiment, general, battles, seed: 1 });
  arms.scenarios.pop();
  const end = new AbortController();
  const [[lane], start] = [posters(end.signal), performance.now()];
  const batch = Math.min(work.most, battles / 20);
  for (let first = 1; first <= battles; first += batch)
    await lane("lab/battles", { arms, first, count: batch });
  end.abort();
  return (performance.now() - start) / 1000;
}

/** The laboratory's usual comparison on all cores, while a timer sees how long it is kept waiting. */
async function raceComparison() {
  await buildPursuit(page);
  const rule = join(TARGET, "pursuit.toml");
  writeFileSync(rule, await text(page).inputValue());
  const { seconds, battles, verdict: expected } = command("compare", "meeting", "--with", rule);
  const stalls = await page.evaluateHandle(() => {
    const stalls = { longest: 0, last: performance.now() };
    setInterval(() => {
      stalls.longest = Math.max(stalls.longest, performance.now() - stalls.last);
      stalls.last = performance.now();
    }, 5);
    return stalls;
  });
  const start = performance.now();
  await begin(page, { battles, general: "marshal", seed: 1 });
  await page.locator("#verdict h3", { hasText: /^So far: (?!too early)/ }).waitFor();
  const first = (performance.now() - start) / 1000;
  const found = await verdict(page);
  const [soonest, whole] = [first, (performance.now() - start) / 1000].map((it) => it.toFixed(1));
  console.log(
    `${battles} pairs: a first verdict in ${soonest} s, the last in ${whole} s, against ${seconds.toFixed(1)} s`,
  );
  judge(`verdict: ${found}`, found === expected);
  const { longest } = await stalls.jsonValue();
  judge(`longest stall: ${Math.round(longest)} ms`, longest < LONGEST_STALL_MS);
}
