// The dialog in which a player adds to their HD pack, or removes it.

import styles from "../data/dialog.css";
import { takeFiles } from "../data/picker";
import type { Chosen } from "../data/read";
import { adopt, find, styleSheet } from "../stage/dom";
import { changePictures, loadPictures } from "./pack";
import markup from "./panel.html";
import { readPictures } from "./read";

const sheet = styleSheet(styles);

/** Resolves, once it closes, to whether the pack has changed. */
export async function showPackPanel(stage: HTMLElement, scope: string): Promise<boolean> {
  const dialog = document.createElement("dialog");
  dialog.className = "own-files";
  dialog.setAttribute("aria-labelledby", "pack-title");
  dialog.innerHTML = markup;
  const part = (selector: string) => find(dialog, selector);
  let [changed, isStored] = [false, true];

  async function describe() {
    const { size } = await loadPictures(scope);
    const status =
      size === 0 ? "No pack is in use." : `${size} ${size === 1 ? "picture is" : "pictures are"} in use.`;
    part("[role=status]").textContent = isStored
      ? status
      : `${status} This browser cannot remember the change.`;
    part(".remove").hidden = size === 0;
    dialog.classList.remove("busy");
  }

  // Changes take turns.
  let work = describe();
  function change(chosen: Chosen[] | null) {
    work = work.then(async () => {
      dialog.classList.add("busy");
      part("[role=status]").textContent = "Reading…";
      try {
        const found = chosen && (await readPictures(chosen));
        isStored = await changePictures(scope, found?.pictures ?? null);
        changed = true;
        part(".problem").textContent = found?.leftOut ?? "";
      } catch (error) {
        part(".problem").textContent = (error as Error).message;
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

  adopt(stage, sheet);
  stage.appendChild(dialog).showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  dialog.remove();
  await work;
  return changed;
}
