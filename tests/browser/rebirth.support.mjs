// Drives the engine and Rebirth with no loop, a frame at a time, for the tests and the benchmark.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/esbuild.mjs";

export const EFFECTS_OFF = { lights: "off", shadows: "off", bloom: "off", fog: "off" };
export const EFFECTS_ON = { lights: "on", shadows: "on", bloom: "on", fog: "on" };

export const replay = (name) => readFileSync(join(root, `tests/reference/replays/${name}.replay`), "utf8");

/** Opens a blank page and gives it `rig`. `source` is where the game's data comes from. */
export async function openRig(page, site, source = "/data/") {
  const module = await site.module('export * from "./www/engine"; export * from "./www/data"');
  await page.goto(site.url("/blank.html"));
  await page.evaluate(install, { module, source });
}

async function install({ module, source }) {
  const { loadEngine, obtainData } = await import(module);
  const engine = await loadEngine();
  const { data } = await obtainData(engine, { source, scope: "rig" });
  const player = new engine.Player(data);
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const renderer = new engine.Rebirth(gl);

  function frame() {
    const width = player.frameWidth();
    const bytes = new Uint8ClampedArray(engine.memory.buffer, player.frameAddress(), 4 * width * 240);
    return new ImageData(bytes.slice(), width);
  }

  globalThis.rig = {
    engine,
    data,
    player,
    renderer,
    gl,
    set(options) {
      for (const [name, choice] of Object.entries(options)) {
        if (!player.impose(name, choice)) throw new Error(`${name} cannot be ${choice}`);
      }
    },
    /** Stops at a tick of a replay, or of the last one if `text` is null. */
    seek(text, tick) {
      if (text) player.watch(text);
      player.holdReplay(true);
      player.seekReplay(tick);
      player.draw();
    },
    /** Classic's picture, and the HUD alone. */
    classic() {
      this.set({ renderer: "classic", view: "deluxe" });
      player.draw();
      return frame();
    },
    hud: frame,
    /** Draws Rebirth, and returns the number of lights. */
    draw(width = 320, height = 240) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      this.set({ renderer: "rebirth" });
      player.offerRebirth(true, Math.round((240 * width) / height));
      player.draw();
      return renderer.draw(player, width, height);
    },
    /** Rebirth's picture, without the HUD. */
    rebirth(width = 320, height = 240) {
      this.draw(width, height);
      const surface = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      surface.drawImage(canvas, 0, 0);
      if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL reported an error");
      return surface.getImageData(0, 0, width, height);
    },
  };
}
