// Puts the engine's frame on the canvas, straight from wasm memory, and scales it to the stage.

import type { Context } from "../shared/context";
import { add } from "../shared/dom";

/** A whole multiple that would shrink the picture to less than this part of its room is not worth it. */
const LEAST_FILL = 0.85;
/** Past this, a larger copy looks no sharper. */
const LARGEST_ZOOM = 4;

export function attachScreen(context: Context): void {
  const { options, game, root, canvas, signal } = context;
  const { memory } = options.engine;
  const picture = { width: game.pictureWidth(), height: game.frameHeight() };
  const surface = canvas.getContext("2d");
  // Between whole multiples, a copy is enlarged sharply and the browser smooths only the last step.
  const enlarged = add(root, "canvas", "stage-enlarged");
  const scanlines = add(root, "canvas", "stage-scanlines");
  const room = add(root, "div", "stage-room");
  let enlarger: CanvasRenderingContext2D | null = null;
  let image: ImageData | undefined;
  let pixels: Uint8ClampedArray<ArrayBuffer> | undefined;

  const enlarge = () => enlarger?.drawImage(canvas, 0, 0, enlarged.width, enlarged.height);

  function arrange(): void {
    const ratio = devicePixelRatio;
    const scaling = root.dataset.view === "rebirth" ? "overlay" : game.option("scaling");
    const fit = Math.min(room.clientWidth / picture.width, room.clientHeight / picture.height) * ratio;
    const whole = Math.floor(fit + 0.001);
    const scale = scaling === "sharp" && whole >= LEAST_FILL * fit ? whole : fit;
    const [width, height] = [Math.round(picture.width * scale), Math.round(picture.height * scale)];
    // The picture starts on a pixel of the device, wherever the stage does.
    const corner = root.getBoundingClientRect();
    const place = (stage: number, offset: number, spare: number) =>
      Math.round((stage + offset) * ratio + spare / 2) - stage * ratio;
    const left = place(corner.left, room.offsetLeft, room.clientWidth * ratio - width);
    const top = place(corner.top, room.offsetTop, room.clientHeight * ratio - height);
    for (const [name, value] of Object.entries({ left, top, width, height })) {
      root.style.setProperty(`--picture-${name}`, `${value / ratio}px`);
    }

    const exact = scaling === "overlay" || (scaling !== "crt" && width === picture.width * whole);
    root.dataset.scaling = exact ? "exact" : scaling === "crt" ? "crt" : "smoothed";
    const zoom = exact ? 0 : Math.min(Math.ceil(scale), scaling === "crt" ? 2 : LARGEST_ZOOM);
    [enlarged.width, enlarged.height] = [picture.width * zoom, picture.height * zoom];
    enlarger = zoom > 0 ? enlarged.getContext("2d", { alpha: false }) : null;
    if (enlarger) enlarger.imageSmoothingEnabled = false;
    enlarge();
    if (scaling === "crt") drawScanlines(scanlines, height, picture.height);
  }

  function watchRatio(): void {
    const changed = () => {
      watchRatio();
      arrange();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", changed, { signal, once: true });
  }

  const [resizes, views] = [new ResizeObserver(arrange), new MutationObserver(arrange)];
  resizes.observe(room);
  views.observe(root, { attributeFilter: ["data-view"] });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    views.disconnect();
  });
  watchRatio();
  context.onEvent.push((event) => {
    if (event.type === "settings") arrange();
  });

  context.afterDraw.push(() => {
    const width = game.frameWidth();
    // Growing the memory detaches every view of it.
    if (image?.width !== width || pixels?.length === 0) {
      pixels = new Uint8ClampedArray(memory.buffer, game.frameAddress(), 4 * width * picture.height);
      image = new ImageData(pixels, width, picture.height);
      [canvas.width, canvas.height] = [width, picture.height];
    }
    surface?.putImageData(image, 0, 0);
    enlarge();
  });
}

/** The gaps between a tube's lines, worked out for each row of the device so that no bands form. */
function drawScanlines(canvas: HTMLCanvasElement, rows: number, lines: number): void {
  [canvas.width, canvas.height] = [1, rows];
  if (rows === 0) return;
  const image = new ImageData(1, rows);
  // With fewer than two rows to a line there is no room for a gap.
  const depth = 150 * Math.min(Math.max(rows / lines - 1.5, 0), 1);
  for (let row = 0; row < rows; row++) {
    image.data[4 * row + 3] = depth * Math.sin((Math.PI * row * lines) / rows) ** 2;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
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
