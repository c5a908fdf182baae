// Draws the first level in each look, from the game's own data.

import { composedFrame } from "../shared/composed-frame";
import type { Context } from "../shared/context";
import type { Game } from "../shared/engine";

/** The screen that the pictures are of. Each is its middle half, in which the looks' pixels can be told apart. */
const SCREEN = { width: 960, height: 540 };
const CARD = { width: SCREEN.width / 2, height: SCREEN.height / 2 };
/** Rebirth's shaders take a moment to compile, which a player who goes straight on is spared. */
const REBIRTH_DELAY_MS = 350;

/** Draws those of the looks' canvases, in the menu's order, that are still `undrawn`. */
export async function drawPictures(context: Context, pictures: HTMLCanvasElement[]): Promise<void> {
  const [original, sharp, rebirth] = pictures.map((picture) =>
    picture.matches(".undrawn") ? picture : undefined,
  );
  withSample(context, original ?? sharp, (sample) => {
    if (original) show(original, composedFrame(context.options.engine, sample));
    sample.setSize(`${SCREEN.width}x${SCREEN.height}`);
    if (sharp) show(sharp, composedFrame(context.options.engine, sample));
  });
  if (!rebirth) return;
  await new Promise((resolve) => setTimeout(resolve, REBIRTH_DELAY_MS));
  if (!isWanted(context)) return;
  const shaders = await import("../rebirth/shaders").catch(console.warn);
  if (shaders) withSample(context, rebirth, (sample) => showRebirth(context, rebirth, sample, shaders));
}

const isWanted = ({ game, signal }: Context) => !signal.aborted && game.isChoosingLook();

function withSample(context: Context, picture: unknown, draw: (sample: Game) => void): void {
  const sample = picture && isWanted(context) ? context.game.sampleGame() : undefined;
  if (!sample) return;
  draw(sample);
  sample.free();
}

function showRebirth({ options }: Context, picture: HTMLCanvasElement, sample: Game, shaders: object): void {
  const { width, height } = SCREEN;
  const frame = Object.assign(document.createElement("canvas"), SCREEN);
  const gl = frame.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  try {
    if (!gl) throw new Error("Rebirth needs WebGL2.");
    const renderer = new options.engine.Rebirth(gl, shaders);
    sample.impose("field-of-view", "86");
    sample.draw();
    renderer.draw(sample, width, height);
    show(picture, frame);
    renderer.free();
  } catch (error) {
    console.warn(error);
    picture.className = "impossible";
  }
  // A page may hold only a few contexts at once.
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
}

/** A frame that is narrower than the card has black beside it, as on a wide screen. */
function show(picture: HTMLCanvasElement, frame: HTMLCanvasElement | OffscreenCanvas): void {
  const surface = Object.assign(picture, CARD, { className: "" }).getContext("2d");
  if (!surface) return;
  const { width, height } = frame;
  const shown = (CARD.height * width) / height;
  surface.imageSmoothingEnabled = false;
  surface.drawImage(
    frame,
    width / 4,
    height / 4,
    width / 2,
    height / 2,
    (CARD.width - shown) / 2,
    0,
    shown,
    CARD.height,
  );
}
