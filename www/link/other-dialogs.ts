// Watches the dialogs that are not the link's. Neither its panel nor a game may come up while one is open.

import type { Context } from "../shared/context";
import { treeOf } from "../shared/dom";

export class OtherDialogs {
  #areOpen = false;

  constructor({ root, signal }: Context, changed: () => void) {
    const tree = treeOf(root);
    const look = () => tree.querySelector("dialog[open]:not(.link-panel)") !== null;
    const observer = new MutationObserver(() => {
      if (look() === this.#areOpen) return;
      this.#areOpen = look();
      changed();
    });
    this.#areOpen = look();
    observer.observe(tree, { subtree: true, childList: true, attributeFilter: ["open"] });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  get areOpen(): boolean {
    return this.#areOpen;
  }
}
