// Shrinks a picture so that all of its pixels count.

/**
 * Fills a canvas with a picture. Firefox has no `imageSmoothingQuality` and blends only neighbouring pixels, so there
 * the picture is halved until that is enough.
 */
export function drawShrunk(surface: OffscreenCanvasRenderingContext2D, picture: ImageBitmap): void {
  const { width, height } = surface.canvas;
  const hasQuality = "imageSmoothingQuality" in surface;
  if (hasQuality) surface.imageSmoothingQuality = "high";
  let source: ImageBitmap | OffscreenCanvas = picture;
  while (!hasQuality && (source.width > 2 * width || source.height > 2 * height)) {
    const half: OffscreenCanvas = new OffscreenCanvas(
      Math.max(width, Math.ceil(source.width / 2)),
      Math.max(height, Math.ceil(source.height / 2)),
    );
    half.getContext("2d", { willReadFrequently: true })?.drawImage(source, 0, 0, half.width, half.height);
    source = half;
  }
  surface.drawImage(source, 0, 0, width, height);
}
