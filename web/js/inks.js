/** The sides' colours, for the style sheets. */

/**
 * Has all that is of the class `side-0` or `side-1` drawn in these `inks`.
 * @param {import("server").Ink[]} inks
 */
export function wear(inks) {
  for (const [side, ink] of inks.entries()) {
    for (const [shade, colour] of Object.entries(ink)) {
      document.documentElement.style.setProperty(`--${shade}-${side}`, colour);
    }
  }
}
