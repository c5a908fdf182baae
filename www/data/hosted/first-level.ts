// Starts a site's map, or lets the visitor choose among its maps, when they have no script to lead to them.

import type { Context } from "../../shared/context";
import styles from "../../shared/files-dialog.css";
import { add, find, sentence, styleSheet } from "../../shared/dom";
import { addDialog, openDialog } from "../../shared/open-dialog";
import { levelsOf } from "../bundles";
import { hostedBundles } from "../selections";
import markup from "./maps.html";

const sheet = styleSheet(styles);

function offerMaps(context: Context, levels: string[], start: (level: string) => void): void {
  const { root } = context;
  const dialog = addDialog(root, sheet, "own-files", markup);
  for (const level of levels) {
    const button = add(find(dialog, ".row"), "button", "");
    button.textContent = level;
    button.onclick = () => dialog.close(level);
  }
  find(dialog, "footer button").onclick = () => dialog.close();
  dialog.onclose = () => {
    dialog.remove();
    try {
      if (dialog.returnValue) start(dialog.returnValue);
    } catch (error) {
      context.notify(sentence(error));
    }
    root.focus({ preventScroll: true });
    context.wake();
  };
  openDialog(dialog, { unasked: true });
}

/** The menus lead only to Gloom's campaign, so the maps are offered whenever the visitor has left a level. */
function offerAfterLevels(context: Context, levels: string[], isDue: boolean): void {
  const { game, options, root, signal } = context;
  let screenNumber: number | undefined;
  context.afterFrame.push(() => {
    if (screenNumber === game.screenNumber()) return;
    screenNumber = game.screenNumber();
    const { screen, demo } = game.state();
    if (demo) return;
    if (screen === "level") isDue = !game.isLinked();
    // Without the focus, a dialog would take the keyboard from an embed's host.
    if (!isDue || !["logo", "title", "menu"].includes(screen) || !root.matches(":focus")) return;
    isDue = false;
    offerMaps(context, levels, (level) => game.startLevel(level, options.mode ?? "single"));
  });
  const lookAgain = () => {
    screenNumber = undefined;
    context.wake();
  };
  root.addEventListener("focus", lookAgain, { signal });
}

/** Call it before the game's first screen is chosen. */
export function chooseFirstLevel(context: Context, hasRecordings: boolean): void {
  const { options } = context;
  const bundles = hostedBundles.get(options.scope) ?? [];
  const levels = bundles
    .map(levelsOf)
    .filter(({ length }) => length > 0)
    .at(-1);
  if (!levels) return;
  const isChosen = hasRecordings || Boolean(options.level ?? options.replay ?? options.invitation);
  if (!isChosen && levels.length === 1) options.level = levels[0];
  offerAfterLevels(context, levels, !isChosen && levels.length > 1);
}
