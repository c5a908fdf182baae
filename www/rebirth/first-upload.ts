// Hands a level's own pictures to a new renderer a few at a time. Its first frame would take them all at once.

import type { Game, Rebirth } from "../shared/engine";

/** How long to work before the page gets a turn: one tick. */
const SLICE_MS = 40;
const NO_PACK = { width: () => 0, pixels: () => new Uint8ClampedArray() };

export class FirstUpload {
  #level = -1;

  /** Does some of what is left for the level that shows, and says whether anything was. */
  goOn(renderer: Rebirth, game: Game): boolean {
    const isDone = () => renderer.pictureNames() !== "";
    if (isDone()) return false;
    const end = performance.now() + SLICE_MS;
    if (this.#level !== game.shownLevel()) renderer.startUpload(game, NO_PACK);
    this.#level = game.shownLevel();
    do renderer.uploadNext(game, NO_PACK);
    while (!isDone() && performance.now() < end);
    return true;
  }
}
