// The dialog in which a player adds to their HD pack, or removes it.

import styles from "../shared/files-dialog.css";
import { takeFiles } from "../shared/picker";
import type { Chosen } from "../shared/chosen-files";
import { listUnused } from "../shared/unused-list";
import { find, styleSheet } from "../shared/dom";
import { addDialog, openDialog } from "../shared/open-dialog";
import { write } from "../shared/words";
import { byPicture } from "./names";
import { changePictures, loadPictures } from "./pack";
import markup from "./panel.html";
import { readPictures } from "./read";

const sheet = styleSheet(styles);

/** `names` are the pictures that the game has. Resolves, once it closes, to whether the pack has changed. */
export async function showPackPanel(stage: HTMLElement, scope: string, names: string[]): Promise<boolean> {
  const dialog = addDialog(stage, sheet, "own-files", markup);
  const part = (selector: string) => find(dialog, selector);
  const unused = part("details") as HTMLDetailsElement;
  let [changed, isStored] = [false, true];

  async function describe() {
    const stored = await loadPictures(scope);
    const { size } = byPicture(stored, names);
    let status = size === 1 ? "1 picture is in use." : `${size} pictures are in use.`;
    if (stored.size === 0) status = "No pack is in use.";
    if (stored.size > size) status += ` Nothing in this game is replaced by the other ${stored.size - size}.`;
    write(part("[role=status]"), isStored ? status : `${status} This browser cannot remember the change.`);
    part(".remove").hidden = stored.size === 0;
    dialog.classList.remove("busy");
  }

  // Changes take turns.
  let work = describe();
  function change(chosen: Chosen[] | null) {
    work = work.then(async () => {
      dialog.classList.add("busy");
      write(part("[role=status]"), "Reading…");
      try {
        const found = chosen && (await readPictures(chosen, names));
        const isUseless = found?.pictures.size === 0;
        listUnused(unused, found?.unused ?? []);
        write(part(".problem"), isUseless ? "There is no picture there that can be used." : "");
        if (!isUseless) {
          isStored = await changePictures(scope, found?.pictures ?? null);
          changed = true;
        }
      } catch (error) {
        listUnused(unused, []);
        write(part(".problem"), (error as Error).message);
      }
      await describe();
    });
  }

  part(".done").onclick = () => dialog.close();
  part(".remove").onclick = () => {
    part(".done").focus();
    change(null);
  };
  takeFiles(dialog, change);

  openDialog(dialog);
  await new Promise((resolve) => (dialog.onclose = resolve));
  dialog.remove();
  await work;
  return changed;
}
