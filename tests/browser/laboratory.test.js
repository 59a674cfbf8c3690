// The laboratory, the club's rules that it keeps, and the import page.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { download, PHONE, sabretache, visit } from "./harness.js";
import { begin, buildPursuit, pick, reads, text, verdict } from "./laboratory.js";
import { SKIRMISH } from "./table.js";
import { blockSiteData, button } from "./umpire.js";

const INPUTS = join(import.meta.dirname, "../fixtures/756f135/inputs");
const WIDE = "breaking_point.radius = 40\n";

const says = (page, words) => page.getByText(words).first().waitFor();
const paper = (page) => page.frameLocator("dialog iframe");

async function type(page, rule, words) {
  await page.getByRole("button", { name: "When something happens" }).waitFor();
  await text(page).fill(rule);
  await reads(page, words);
}

test("a rule made with menus gets the command's verdict, and its battle is watched", async (t) => {
  const { page, folder } = await visit(t, "/", { device: PHONE });
  await page.locator("main a").first().tap();
  await buildPursuit(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await begin(page, { battles: 150, seed: 5 });
  const found = await verdict(page);

  const [rule, record] = ["rule.toml", "battle.jsonl"].map((name) => join(folder, name));
  await writeFile(rule, await download(page, "Save it as a file"));
  const terms = ["--generals", "drill", "--seed", "5"];
  const compared = JSON.parse(
    sabretache("compare", "meeting", "--with", rule, "-n", "150", "--json", ...terms),
  );
  assert.equal(found, compared.verdict);

  const [, battle] = (await page.locator("#verdict").innerText()).match(/Battle (\d+) is one/);
  await button(page, "Watch a battle that it turned").tap();
  await button(page, "Skip").tap();
  await page.locator(".signs .is-rule").first().waitFor();
  sabretache("fight", "meeting", "--rules", rule, "--battle", battle, "--record", record, ...terms);
  assert.equal(await download(page, "Save the record"), await readFile(record, "utf8"));

  await page.goBack();
  await button(page, "Read the full report").tap();
  await paper(page).getByRole("heading", { name: "with “My rule”" }).waitFor();
});

test("the verdict sharpens as battles come in, and Cancel keeps what they show", async (t) => {
  const { page } = await visit(t, "/laboratory.html");
  await type(page, WIDE, "radius is 40 cm");
  await begin(page, { battles: 1_000_000 });
  const after = async (battles) => {
    const width = (battles) => {
      const bar =
        document.querySelector("progress")?.value > battles && document.querySelector(".span");
      const reach = bar && Number(document.querySelector(".axis").textContent.match(/\d+/)[0]);
      return (
        bar &&
        reach *
          (Number.parseFloat(bar.getAttribute("x2")) - Number.parseFloat(bar.getAttribute("x1")))
      );
    };
    return (await page.waitForFunction(width, battles)).jsonValue();
  };
  assert.ok((await after(20)) > (await after(1500)));
  await says(page, "So far:");
  await button(page, "Cancel").click();
  await verdict(page);
  await says(page, "stopped short of 1,000,000");

  await text(page).fill("breaking_point.radius = 5");
  await says(page, "as they were before your last change");
  await button(page, "Undo").click();
  await page.getByText("before your last change").waitFor({ state: "detached" });
});

test("a cookbook rule for tagged troops says so, and is given to others in the form", async (t) => {
  const { page } = await visit(t, "/laboratory.html");
  await page.getByLabel("The cookbook").selectOption("bloodthirsty");
  await reads(page, "can never apply in this battle");
  await button(page, "Take out tag").dblclick();
  await pick(page, "Which troops", "that are cavalry");
  await reads(page, "for cavalry");
  assert.match(await text(page).inputValue(), /^# Misses are rolled again.*round = 1/s);

  await page.getByLabel("round", { exact: true }).fill("soon");
  await page.keyboard.press("Enter");
  await page.locator("#reading .problem").getByText("soon").waitFor();
  assert.ok(await button(page, "Test the rule").isDisabled());
  await page.reload();
  await button(page, "Undo").click();
  await reads(page, "for cavalry");
});

test("the rule is printed, put in the matchup grid, balanced and played", async (t) => {
  const { page } = await visit(t, "/laboratory.html");
  await buildPursuit(page);
  const buffer = Buffer.from((await readFile(SKIRMISH, "utf8")).replace("turns = 1", "turns = 4"));
  await page
    .locator("#battle-file")
    .setInputFiles({ name: "ours.toml", mimeType: "text/plain", buffer });
  await page.getByRole("option", { name: "A <b>skirmish</b>" }).waitFor({ state: "attached" });
  for (const [label, words] of [
    ["Print it", "My rule"],
    ["See the matchup grid", "dragoons"],
  ]) {
    await button(page, label).click();
    await paper(page).getByText(words).first().waitFor();
    assert.match(await download(page, "Save"), new RegExp(words));
    await button(page, "Close").click();
  }
  await begin(page, { battles: 1, seed: 3 });
  await verdict(page);
  await button(page, "Balance the battle").click();
  assert.match(await download(page, "Save it, with its rules"), /My rule/);
  await page.locator("#balance").getByText("of the decided battles").first().waitFor();

  await button(page, "Play under it").click();
  await page.locator("#rules").getByText("My rule.").waitFor({ state: "attached" });
});

test("a link carries the rule as data, and leaves the work that was there", async (t) => {
  const { page } = await visit(t, "/laboratory.html");
  const name = "<img src=x onerror=alert(1)> & #50%";
  const rule = `[[house_rule]]\nname = "${name}"\nroll = "break"\nmodifier = 1\n`;
  await type(page, rule, name);
  await page.getByLabel("The battle").selectOption("guard");
  await button(page, "Copy a link to it").click();
  const link = await page.getByLabel("The link").inputValue();
  assert.equal(new URL(link).search, "");

  await text(page).fill(WIDE);
  await page.getByLabel("The battle").selectOption("meeting");
  await reads(page, "radius");
  await page.goto("/umpire.html");
  await page.goto(link);
  await reads(page, name);
  assert.equal(await page.getByLabel("The battle").inputValue(), "guard");
  await says(page, "Work from other tabs");

  await page.goto(
    `${link.split("#")[0]}#${new URLSearchParams({ rule: 'extends = "Cargo.toml"' })}`,
  );
  await reads(page, "cannot find the rules");
});

test("a rule kept by name applies in a battle, the editor and the pocket umpire", async (t) => {
  const { page } = await visit(t, "/laboratory.html");
  const umpire = await page.context().newPage();
  await umpire.goto("/umpire.html");
  await says(umpire, "Rules: standard");
  await buildPursuit(page);
  await page.getByLabel("The name to keep it under").fill("Tuesday night");
  await button(page, "Keep it as a club rule").click();
  await says(page, "now applies in every new battle");
  await reads(page, "untick it above");
  await button(page, "Start afresh").click();
  await page.getByRole("button", { name: "Troops may not" }).click();
  await button(page, "Keep it as a club rule").click();
  await button(page, "Edit My rule 2").click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete My rule 2").click();

  await says(umpire, "Rules: Tuesday night");
  await button(umpire, "House rule").click();
  await umpire.locator("#facts").getByText("My rule").first().waitFor();
  await page.goto("/editor.html");
  await says(page, "Rules: Tuesday night");
  await page.goto("/");
  await says(page, "Rules: Tuesday night");
  await button(page, "Take the field").click();
  await page.locator("#rules").getByText("My rule.").waitFor({ state: "attached" });

  await page.goto("/");
  await page.getByRole("checkbox", { name: "Tuesday night" }).uncheck();
  for (const tab of [page, umpire]) await says(tab, "Rules: standard");
});

test("with site data blocked there is still a verdict, and it says what cannot be kept", async (t) => {
  const { page } = await visit(t, "/");
  await blockSiteData(page);
  await page.goto("/laboratory.html");
  await type(page, WIDE, "radius");
  await says(page, "your work is lost if you reload");
  await begin(page, { battles: 4 });
  await verdict(page);
  await button(page, "Keep it as a club rule").click();
  await says(page, "cannot be kept. Save it as a file.");
});

test("two rosters are imported as the command would, and go on to the other pages", async (t) => {
  const { page } = await visit(t, "/import.html", {
    device: PHONE,
    expectedErrors: /status of 422/,
  });
  const [blue, red] = ["blue.csv", "red.csv"].map((name) => join(INPUTS, name));
  const add = (files) => page.locator("#file:enabled").setInputFiles(files);
  await add(blue);
  await button(page, "Keep them as club rules").waitFor();
  await add({ name: "shopping.csv", mimeType: "text/csv", buffer: Buffer.from("milk\neggs") });
  await page.locator("#problem").getByText("shopping.csv").first().waitFor();
  await button(page, "Take out shopping.csv").tap();
  await add(red);
  await says(page, "A scenario:");
  const scenario = sabretache("import", blue, red);
  assert.equal(await download(page, "Save the file"), scenario);

  await button(page, "Open it in the editor").tap();
  await says(page, "No problems");
  assert.equal(await page.locator("#toml").inputValue(), scenario);
  await page.getByRole("tab", { name: "compare" }).tap();
  await page.getByRole("button", { name: "in the laboratory" }).tap();
  await page
    .getByRole("option", { name: "against", selected: true })
    .waitFor({ state: "attached" });
});
