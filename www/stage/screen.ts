// Puts the engine's frame on the canvas, straight from wasm memory.

import type { Context } from "./context";

const HEIGHT = 240;

export function attachScreen({ options, player, canvas, afterDraw }: Context): void {
  const { memory } = options.engine;
  const surface = canvas.getContext("2d");
  let image: ImageData | undefined;
  afterDraw.push(() => {
    const width = player.frameWidth();
    // Growing the memory detaches every view of it.
    if (image?.width !== width || image.data.length === 0) {
      const bytes = new Uint8ClampedArray(memory.buffer, player.frameAddress(), 4 * width * HEIGHT);
      image = new ImageData(bytes, width, HEIGHT);
      canvas.width = width;
      canvas.height = HEIGHT;
    }
    surface?.putImageData(image, 0, 0);
  });
}

/** The picture that is showing, as a PNG file. */
export function screenshot({ canvas, underlays }: Context): Promise<Blob> {
  const layers = [...underlays.flatMap((draw) => draw() ?? []), canvas];
  const { width, height } = layers[0] ?? canvas;
  const picture = new OffscreenCanvas(width, height);
  const surface = picture.getContext("2d");
  if (surface) surface.imageSmoothingEnabled = false;
  for (const layer of layers) surface?.drawImage(layer, 0, 0, width, height);
  return picture.convertToBlob();
}
