// Hands an HD pack's pictures to the renderer one at a time, so that the game goes on meanwhile.

import { drawShrunk } from "../shared/draw-shrunk";
import type { Game, Rebirth } from "../shared/engine";
import { byPicture } from "./names";
import { loadPictures } from "./pack";
import { sizeOf } from "./png";

/** How many pictures are decoded ahead, on other threads. One of the largest takes 16 MiB. */
const DECODED_AHEAD = 3;
/** How long to work before the page gets a turn. */
const SLICE_MS = 8;

/** `Pack` in src/render/rebirth/sheet.rs. It holds the pixels of only one picture. */
class Pack {
  readonly widths = new Map<string, number>();
  bitmap: ImageBitmap | undefined;
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #surface = this.#canvas.getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;

  width(name: string) {
    return this.widths.get(name) ?? 0;
  }

  pixels(width: number, height: number) {
    if (!this.bitmap) return new Uint8ClampedArray();
    Object.assign(this.#canvas, { width, height });
    drawShrunk(this.#surface, this.bitmap);
    return this.#surface.getImageData(0, 0, width, height).data;
  }
}

export interface PackUpload {
  scope: string;
  /** Whether the pack has changed, so that pictures may have to be taken out. */
  changed: boolean;
  /** False once the level, the renderer or the pack is another. */
  isWanted: () => boolean;
}

/** Resolves to whether the level's pictures have changed. */
export async function uploadPack(renderer: Rebirth, game: Game, { scope, changed, isWanted }: PackUpload) {
  const stored = await loadPictures(scope);
  if (!isWanted() || (stored.size === 0 && !changed)) return false;
  const names = renderer.pictureNames().split("\n");
  const files = byPicture(stored, names);
  const pack = new Pack();
  const measure = async ([name, file]: [string, Blob]) =>
    pack.widths.set(name, (await sizeOf(file))?.width ?? 0);
  await Promise.allSettled([...files].map(measure));
  if (!isWanted() || (files.size === 0 && !changed)) return false;

  const decode = async (name = "") => {
    const file = files.get(name);
    return file && createImageBitmap(file).catch(() => undefined);
  };
  const decoding = names.slice(0, DECODED_AHEAD).map(decode);
  renderer.startUpload(game, pack);
  let restedAt = performance.now();
  for (let place = 0; place < names.length && isWanted(); place++) {
    decoding.push(decode(names[place + DECODED_AHEAD]));
    pack.bitmap = await decoding.shift();
    if (isWanted()) renderer.uploadNext(game, pack);
    pack.bitmap?.close();
    if (performance.now() - restedAt > SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      restedAt = performance.now();
    }
  }
  for (const bitmap of await Promise.all(decoding)) bitmap?.close();
  return isWanted();
}
