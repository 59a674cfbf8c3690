/** What the forms of several pages share. */

/**
 * Makes an arrow or a letter open a closed list, where a browser would choose from it unseen.
 * @param {HTMLSelectElement} select
 */
export function deliberate(select) {
  select.addEventListener("keydown", (event) => {
    const chooses = /^(Arrow.+|Page.+|Home|End|\S)$/u.test(event.key);
    if (!chooses || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    select.showPicker?.();
  });
  return select;
}

/**
 * What was typed, as a number if it is one.
 * @param {string} typed
 */
export const figureOf = (typed) => (Number.isFinite(Number(typed)) ? Number(typed) : typed);
