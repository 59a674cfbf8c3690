// Using the laboratory, for its tests and those of the site.

import { button } from "./umpire.js";

export const text = (page) => page.getByLabel("The rule's text");
export const reads = (page, words) => page.locator("#reading").getByText(words).first().waitFor();

/** Picks from a menu of the sentence, and waits for the rule's text to follow. */
export async function pick(page, menu, label) {
  const before = await text(page).inputValue();
  await page.getByLabel(menu, { exact: true }).selectOption({ label });
  await page.waitForFunction((before) => document.getElementById("toml").value !== before, before);
}

/** "Cavalry that wins a melee must pass a reactivity test or pursue." */
export async function buildPursuit(page) {
  await page.getByRole("button", { name: "When something happens" }).click();
  await reads(page, "Finish the sentence");
  await pick(page, "Which troops", "that are cavalry");
  await pick(page, "when", "have won a round of melee");
  await pick(page, "The test", "take a reactivity test");
  await pick(page, "If they fail", "they pursue for … move(s)");
  await reads(page, "If they fail, they pursue");
}

/** Starts a comparison with these terms. */
export async function begin(page, { battles, general = "drill", seed = "" }) {
  await page.locator("#start details").evaluate((it) => it.setAttribute("open", ""));
  await page.getByLabel("Battles each way").fill(`${battles}`);
  await page.getByLabel("Both generals").selectOption(general);
  await page.getByLabel("Seed of the dice").fill(`${seed}`);
  await button(page, "Test the rule").click();
}

/** The verdict of a comparison that has ended. */
export async function verdict(page) {
  await button(page, "Read the full report").waitFor();
  return page.locator("#verdict h3").innerText();
}
