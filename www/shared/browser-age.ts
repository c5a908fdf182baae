// The oldest browsers that run the game.

export const OLDEST_BROWSERS = "Chrome 108, Firefox 121 or Safari 16.4";

/** Tries the feature that came last to each: `dvh` to Chrome, `:has()` to Firefox and adopted style sheets to Safari. */
export function requireRecentBrowser(): void {
  if (!("adoptedStyleSheets" in document && CSS.supports("(top: 1dvh) and selector(:has(a))")))
    throw new Error(`This browser is too old for the game, which needs at least ${OLDEST_BROWSERS}.`);
}
