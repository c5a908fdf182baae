// Takes what `hide` names out of a running game. The cover and index.html leave out their own buttons.

import type { Context } from "../shared/context";
import { adopt, styleSheet } from "../shared/dom";

/** These are not in the game's menus. */
const OUTSIDE_THE_GAME = ["builtin", "install"];

/** The page's own buttons for what the menus offer too. */
const BUTTONS = new Map([
  ["copylink", "[data-request=copylink]"],
  ["video", "[data-request=video], [data-action^=video]"],
]);

export async function hideFromGame({ game, options, root }: Context, names: string[]): Promise<void> {
  await options.engine.loadDeferred();
  for (const name of names) {
    if (!game.hide(name) && !OUTSIDE_THE_GAME.includes(name))
      console.warn(`Gloom: "${name}" cannot be hidden.`);
  }
  if (names.includes("link")) options.invitation = undefined;
  // It applies only within this stage, since the element's next game may hide less.
  root.dataset.hide = names.join(" ");
  adopt(root, sheet);
}

const sheet = styleSheet(
  [...BUTTONS]
    .map(([name, buttons]) => `[data-hide~=${name}] :is(${buttons}) { display: none !important }`)
    .join(""),
);
