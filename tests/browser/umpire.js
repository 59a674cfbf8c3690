// Using the pocket umpire, for its tests and those of the start page.

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const group = (page, name) => page.getByRole("group", { name });
export const unit = (page, name) => page.getByRole("checkbox", { name });
export const roll = (page, total) => button(group(page, "The roll"), `${total}`).click();
export const asks = (page, words) => page.locator("#prompt").getByText(words).waitFor();
export const tells = (page, words) => page.getByRole("log").getByText(words).waitFor();

/** Adds a unit to the breaking point. */
export async function enter(page, name, reactivity, morale) {
  if (reactivity) await button(group(page, "Reactivity"), `${reactivity}`).click();
  if (morale) await button(page, morale).click();
  await page.getByLabel("The unit's name").fill(name);
  await button(page, "Add unit").click();
  await unit(page, name).waitFor();
}

/** The names in the roster. */
export async function names(page) {
  const rows = await page.locator(".roster .unit").allInnerTexts();
  return rows.map((row) => row.split("reactivity")[0].trim());
}

/** From its next load, the page is refused its storage, as when site data is blocked. */
export function blockSiteData(page) {
  return page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, {
      localStorage: { get },
      sessionStorage: { get },
      indexedDB: { get },
    });
  });
}
