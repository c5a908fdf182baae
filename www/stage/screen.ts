// Shows the engine's canvas and the sharp view under it, and scales them to the stage.

import type { Context } from "../shared/context";
import { composedFrame } from "../shared/composed-frame";
import { add } from "../shared/dom";
import { PixelLayer } from "./pixel-layer";
import { SharpView } from "./sharp-view";

/** A whole multiple that would shrink the picture to less than this part of its room is not worth it. */
const LEAST_FILL = 0.85;
/** Past this, a larger copy looks no sharper. */
const LARGEST_ZOOM = 4;
/** Scales that differ by less than this part differ only by the rounding of a size. */
const ROUNDING = 0.003;

/** A box's `clientWidth` would be rounded to CSS pixels, and so be out by some of the device's. */
function devicePixelsOf(box: Element): [number, number] {
  const { width, height } = getComputedStyle(box);
  const pixels = (length: string) => Math.round(parseFloat(length) * devicePixelRatio) || 0;
  return [pixels(width), pixels(height)];
}

export function attachScreen(context: Context): void {
  const { options, game, root, canvas, signal } = context;
  const frame = new PixelLayer(canvas, options.engine.memory);
  const sharp = new SharpView(context);
  // Between whole multiples, a copy is enlarged sharply and the browser smooths only the last step.
  const enlarged = add(root, "canvas", "stage-enlarged");
  const scanlines = add(root, "canvas", "stage-scanlines");
  // They differ on an upright touch screen, where only a picture that fills it goes under the thumbs.
  const [aboveThumbs, everywhere] = [add(root, "div", "stage-room"), add(root, "div", "stage-all")];
  const measure = () => ({
    width: game.pictureWidth(),
    height: game.pictureHeight(),
    zoom: game.frameZoom(),
  });
  /** As it was last shown. The engine may since have drawn a thumbnail or a screenshot. */
  let picture = measure();
  let enlarger: CanvasRenderingContext2D | null = null;

  const enlarge = () => enlarger?.drawImage(canvas, 0, 0, enlarged.width, enlarged.height);

  /** How many pixels of the device each of the picture's gets. */
  function scaleIn(room: HTMLElement, prefersWhole: boolean): number {
    const [width, height] = devicePixelsOf(room);
    const [across, down] = [width / picture.width, height / picture.height];
    const fit = Math.min(across, down);
    const whole = Math.floor(fit + ROUNDING);
    const hasItsShape = sharp.isShowing && Math.abs(across / down - 1) < ROUNDING;
    return fit - whole < ROUNDING || (prefersWhole && !hasItsShape && whole >= LEAST_FILL * fit)
      ? whole
      : fit;
  }

  function arrange(): void {
    const fills = game.option("shape") === "fill";
    sharp.offer(devicePixelsOf(fills ? everywhere : aboveThumbs));
    const isEverywhere = sharp.isShowing && (fills || picture.height > picture.width);
    root.toggleAttribute("data-everywhere", isEverywhere);
    const room = isEverywhere ? everywhere : aboveThumbs;

    const ratio = devicePixelRatio;
    const scaling = root.dataset.view === "rebirth" ? "overlay" : game.option("scaling");
    const scale = scaleIn(room, scaling === "sharp");
    const [width, height] = [Math.round(picture.width * scale), Math.round(picture.height * scale)];
    // The picture starts on a pixel of the device, wherever the stage does.
    const corner = root.getBoundingClientRect();
    const place = (stage: number, offset: number, spare: number) =>
      Math.round((stage + offset) * ratio + spare / 2) - stage * ratio;
    const [roomWidth, roomHeight] = devicePixelsOf(room);
    const left = place(corner.left, room.offsetLeft, roomWidth - width);
    const top = place(corner.top, room.offsetTop, roomHeight - height);
    setBox("picture", { left, top, width, height });
    if (sharp.isShowing) arrangeLayers(scale, left, top);

    const exact = scaling !== "crt" && (scaling === "overlay" || sharp.isShowing || Number.isInteger(scale));
    root.dataset.scaling = exact ? "exact" : scaling === "crt" ? "crt" : "smoothed";
    const zoom =
      exact || sharp.isShowing ? 0 : Math.min(Math.ceil(scale), scaling === "crt" ? 2 : LARGEST_ZOOM);
    [enlarged.width, enlarged.height] = [picture.width * zoom, picture.height * zoom];
    enlarger = zoom > 0 ? enlarged.getContext("2d", { alpha: false }) : null;
    if (enlarger) enlarger.imageSmoothingEnabled = false;
    enlarge();
    if (scaling === "crt") drawScanlines(scanlines, height, picture.height / picture.zoom);
  }

  /** The canvas lies in the middle of the sharp view, and may overhang it a little. */
  function arrangeLayers(scale: number, left: number, top: number): void {
    const [width, height] = [canvas.width * picture.zoom, canvas.height * picture.zoom];
    setBox("overlay", {
      left: left + Math.trunc((picture.width - width) / 2) * scale,
      top: top + Math.trunc((picture.height - height) / 2) * scale,
      width: width * scale,
      height: height * scale,
    });
    // Pixels that are one or two of the device's by turns look worse than blurred ones.
    const isFine = (zoom: number) => zoom < 2 && zoom !== 1;
    canvas.classList.toggle("fine", isFine(scale * picture.zoom));
    sharp.canvas.classList.toggle("fine", isFine((scale * picture.width) / sharp.canvas.width));
  }

  function setBox(name: string, box: Record<"left" | "top" | "width" | "height", number>): void {
    for (const [side, pixels] of Object.entries(box)) {
      root.style.setProperty(`--${name}-${side}`, `${pixels / devicePixelRatio}px`);
    }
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
  resizes.observe(aboveThumbs);
  resizes.observe(everywhere);
  views.observe(root, { attributeFilter: ["data-view"] });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    views.disconnect();
  });
  watchRatio();
  arrange();
  context.onEvent.push((event) => {
    if (event.type === "settings") arrange();
  });

  context.afterDraw.push(() => {
    const isResized = frame.show(game.frameAddress(), game.frameWidth(), game.frameHeight());
    const isReshaped = picture.width !== game.pictureWidth() || picture.height !== game.pictureHeight();
    if (isReshaped) picture = measure();
    if (sharp.show() || isResized || isReshaped) arrange();
    else enlarge();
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
export function screenshot({ game, options, canvas, underlays }: Context): Promise<Blob> {
  if (!game.isRebirth()) return composedFrame(options.engine, game).convertToBlob();
  const layers = [...underlays.flatMap((draw) => draw() ?? []), canvas];
  const { width, height } = layers[0] ?? canvas;
  const picture = new OffscreenCanvas(width, height);
  const surface = picture.getContext("2d");
  if (surface) surface.imageSmoothingEnabled = false;
  for (const layer of layers) surface?.drawImage(layer, 0, 0, width, height);
  return picture.convertToBlob();
}
