// What the editor's tests do on its page.

import { readFile } from "node:fs/promises";
import { join } from "node:path";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const reports = (page, words) =>
  page.locator("#problems").getByText(words).first().waitFor();
export const shows = (page, name, value) =>
  field(page, name)
    .and(page.locator(`[value="${value}"]`))
    .waitFor();

/** The pixel that shows a place on a table of 180 by 120. */
export async function pixel(page, [east, north]) {
  const { x, y, width, height } = await page.locator(".cloth").boundingBox();
  return [x + (width * east) / 180, y + height * (1 - north / 120)];
}

export async function click(page, place) {
  await page.mouse.click(...(await pixel(page, place)));
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await pixel(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, to)), { steps: 4 });
  await page.mouse.up();
}

export async function type(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

export async function save(page, folder) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save").click(),
  ]);
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

export async function startFrom(page, name) {
  await button(page, "Start from…").click();
  await button(page.locator("#starts"), name).click();
}

export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const textBox = (page) => page.locator("#toml");
export const saved = async (page, folder) => readFile(await save(page, folder), "utf8");

/** Opens a file of these `contents`, once the page is ready for it. */
export async function open(page, contents) {
  await page.locator("#parts button").first().waitFor();
  const file = { name: "ours.toml", mimeType: "text/plain", buffer: Buffer.from(contents) };
  await page.locator("#file").setInputFiles(file);
}

/** Waits until the scenario's text has `words` in it, or until it has not. */
export function reads(page, words, has = true) {
  const isSo = ([words, has]) => document.getElementById("toml").value.includes(words) === has;
  return page.waitForFunction(isSo, [words, has]);
}
