// Draws a game's picture on a video's frame, in each of the looks.

import { uploadPack } from "../rebirth/upload-pack";
import type { StageOptions } from "../shared/context";
import type { Engine, Game, Rebirth } from "../shared/engine";
import type { Look } from "./plan";

/** The shapes that the HUD over Rebirth can have. A frame that is narrower or wider gets black bars. */
const [NARROWEST, WIDEST] = [4 / 3, 32 / 9];

export type Surface = OffscreenCanvasRenderingContext2D;

export interface Painter {
  /** Draws the game as it is now. */
  paint(): Promise<void> | void;
  free?(): void;
}

type Open = (options: StageOptions, game: Game, frame: Surface) => Painter | Promise<Painter>;

export function newSurface(width: number, height: number, alpha = false): Surface {
  const surface = new OffscreenCanvas(width, height).getContext("2d", { alpha });
  if (!surface) throw new Error("The browser has no room for a picture of this size.");
  surface.imageSmoothingEnabled = false;
  return surface;
}

/** The largest box of a shape that fits in the middle of a frame. */
function fit({ canvas }: Surface, shape: number) {
  const width = Math.min(canvas.width, Math.round(canvas.height * shape));
  const height = Math.min(canvas.height, Math.round(canvas.width / shape));
  return { left: (canvas.width - width) >> 1, top: (canvas.height - height) >> 1, width, height };
}

/** Fills a surface with pixels of its own size from the engine's memory. */
function put({ memory }: Engine, address: number, surface: Surface): void {
  const { width, height } = surface.canvas;
  const pixels = new Uint8ClampedArray(memory.buffer, address, 4 * width * height);
  surface.putImageData(new ImageData(pixels, width, height), 0, 0);
}

const original: Open = ({ engine }, game, frame) => {
  game.setSize("320x240");
  const small = newSurface(game.composedWidth(), game.composedHeight());
  const { left, top, width, height } = fit(frame, small.canvas.width / small.canvas.height);
  // Between whole multiples the pixels stay even if a copy is enlarged sharply, and only the last step is smoothed.
  const zoom = Math.ceil(height / small.canvas.height);
  const isWhole = zoom * small.canvas.height === height;
  const enlarged = isWhole ? undefined : newSurface(zoom * small.canvas.width, zoom * small.canvas.height);
  frame.imageSmoothingEnabled = !isWhole;
  return {
    paint() {
      put(engine, game.composeFrame(), small);
      enlarged?.drawImage(small.canvas, 0, 0, enlarged.canvas.width, enlarged.canvas.height);
      frame.drawImage((enlarged ?? small).canvas, left, top, width, height);
    },
  };
};

const sharp: Open = ({ engine }, game, frame) => {
  game.setSize(`${frame.canvas.width}x${frame.canvas.height}`);
  return { paint: () => put(engine, game.composeFrame(), frame) };
};

function newGl(width: number, height: number): WebGL2RenderingContext | null {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
}

/** A page may hold only a few contexts at once. */
const freeGl = (gl: WebGL2RenderingContext | null) => gl?.getExtension("WEBGL_lose_context")?.loseContext();

export function canPaintRebirth(): boolean {
  const gl = newGl(1, 1);
  freeGl(gl);
  return gl !== null;
}

function drawRebirth(renderer: Rebirth, game: Game, width: number, height: number) {
  try {
    renderer.draw(game, width, height);
  } catch (cause) {
    throw new Error("Rebirth cannot run on this graphics card. Choose another look.", { cause });
  }
}

const rebirth: Open = async ({ engine, scope }, game, frame) => {
  const shape = Math.min(Math.max(frame.canvas.width / frame.canvas.height, NARROWEST), WIDEST);
  const { left, top, width, height } = fit(frame, shape);
  game.impose("renderer", "rebirth");
  game.offerRebirth(true, shape);
  const shaders = await import("../rebirth/shaders");
  const gl = newGl(width, height);
  if (!gl) throw new Error("Rebirth needs WebGL2, which this browser does not offer.");
  const renderer = new engine.Rebirth(gl, shaders);
  let hud: Surface | undefined;
  let levelWithPack = -1;
  return {
    async paint() {
      game.draw();
      drawRebirth(renderer, game, width, height);
      if (levelWithPack !== game.shownLevel()) {
        levelWithPack = game.shownLevel();
        await uploadPack(renderer, game, { scope, changed: false, isWanted: () => true });
        renderer.draw(game, width, height);
      }
      frame.drawImage(gl.canvas, left, top);
      if (gl.isContextLost()) throw new Error("Rebirth has lost the graphics card. Try a smaller size.");
      put(engine, game.frameAddress(), (hud ??= newSurface(game.frameWidth(), game.frameHeight(), true)));
      frame.drawImage(hud.canvas, left, top, width, height);
    },
    free() {
      renderer.free();
      freeGl(gl);
    },
  };
};

/** Each sets a game up for its look. */
export const PAINTERS: Record<Look, Open> = { original, sharp, rebirth };
