// Goes from the main menu to the level editor.

import type { Context } from "../shared/context";
import { pageAddress } from "../shared/page-address";

/** A shared level comes along, for its player to change. */
export function openEditor({ options, notify }: Context): void {
  const game = pageAddress(options);
  const editor = new URL(`editor.html${game.search}${options.levelLink?.replace(/^[^#]*/, "") ?? ""}`, game);
  // It needs a whole window, and storage that lasts.
  if (!options.embedded) location.assign(editor);
  else if (!open(editor))
    notify(`Open the editor at ${editor.origin + editor.pathname} in a tab of its own.`);
}
