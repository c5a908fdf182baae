// A dialog's ways of taking files: its pickers, and drops.

import { find } from "./dom";
import type { Chosen } from "./chosen-files";

/** Each file input is opened by the button whose `data-pick` is its name. */
export function takeFiles(dialog: HTMLElement, take: (chosen: Chosen[]) => void): void {
  for (const input of dialog.querySelectorAll("input")) {
    find(dialog, `[data-pick=${input.name}]`).onclick = () => input.click();
    input.onchange = () => {
      take([...(input.files ?? [])]);
      // Choosing the same file again, after editing it, must count as a change.
      input.value = "";
    };
  }
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
    dialog.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      dialog.classList.toggle("dragging", type === "dragover");
      const items = type === "drop" ? event.dataTransfer?.items : undefined;
      if (items) take(Array.from(items, (item) => item.webkitGetAsEntry() ?? item.getAsFile()));
    });
  }
  // The game behind must not take these as its own.
  for (const type of ["keydown", "pointerdown", "click"]) {
    dialog.addEventListener(type, (event) => event.stopPropagation());
  }
}
