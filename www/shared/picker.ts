// A dialog's ways of taking files: its pickers, and drops.

import { find } from "./dom";
import type { Chosen } from "./chosen-files";

/** Phones had `webkitdirectory` for years before it did anything, so only their versions tell. */
function canChooseFolder(input: HTMLInputElement): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  const version = (pattern: RegExp) => Number(pattern.exec(userAgent)?.[1]?.replace("_", ".") ?? 0);
  if (typeof input.webkitdirectory !== "boolean") return false;
  if (userAgent.includes("Android"))
    return version(/Chrome\/(\d+)/) >= 132 || version(/Firefox\/(\d+)/) >= 142;
  // An iPad calls itself a Mac.
  const isIos = /iPhone|iPad/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
  return !isIos || Math.max(version(/ OS (\d+_\d+)/), version(/Version\/(\d+\.\d+)/)) >= 18.4;
}

/** Each file input is opened by the button whose `data-pick` is its name. */
export function takeFiles(dialog: HTMLElement, take: (chosen: Chosen[]) => void): void {
  for (const input of dialog.querySelectorAll("input")) {
    const button = find(dialog, `[data-pick=${input.name}]`);
    button.hidden = input.hasAttribute("webkitdirectory") && !canChooseFolder(input);
    button.onclick = () => input.click();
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
