// A game's picture as one image.

import type { Engine, Game } from "./engine";

/** Classic's frame at its own size, with the HUD and the menus over it. */
export function composedFrame({ memory }: Engine, game: Game): OffscreenCanvas {
  const [address, width, height] = [game.composeFrame(), game.composedWidth(), game.composedHeight()];
  const pixels = new Uint8ClampedArray(memory.buffer, address, 4 * width * height);
  const frame = new OffscreenCanvas(width, height);
  frame.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  return frame;
}
