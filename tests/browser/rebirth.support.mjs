// Drives the engine and Rebirth with no loop, a frame at a time, for the tests and the benchmark.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/esbuild.mjs";

export const EFFECTS_OFF = { lights: "off", shadows: "off", bloom: "off", fog: "off" };
export const EFFECTS_ON = { lights: "on", shadows: "on", bloom: "on", fog: "on" };

export const replay = (name) => readFileSync(join(root, `tests/reference/replays/${name}.replay`), "utf8");
export const BUILT_IN_CAMPAIGN = readFileSync(join(root, "tests/builtin/campaign.replay"), "utf8");

/**
 * A map for the built-in game: two rooms, back to back, with a player in each. The wall between them slides `open` as the level
 * starts, and the first room has this many `weapons` to pick up. src/formats/map.rs has the layout.
 */
export function twoRooms({ open = false, weapons = 0 } = {}) {
  const room = (south, north) => [
    [1024, north],
    [1792, north],
    [1792, south],
    [1024, south],
  ];
  const zones = [room(1024, 1536), room(1552, 2064)].flatMap((corners) =>
    corners.map((left, number) => {
      const right = corners[(number + 1) % 4];
      const [x, z] = [0, 1].map((axis) => right[axis] - left[axis]);
      const along = [x, z].map((part) => 32766 * Math.sign(part));
      const length = Math.abs(x + z);
      return [0, ...left, ...right, -along[1], along[0], ...along, length, 0, 0, 0, 0, length / 128, 0];
    }),
  );
  const start = [
    [1, 0, 1408, 0, 1200, 0],
    [1, 1, 1408, 0, 1900, 128],
    open ? [2, 0, 2, 6] : [],
    Array.from({ length: weapons }, (_, number) => [1, 17, 1100 + 10 * number, 0, 1500, 0]),
    0,
  ];
  const words = (numbers) => Buffer.from(Int16Array.from(numbers.flat(2)).buffer).swap16();
  const parts = [
    words(Array(32 * 32).fill([zones.length - 1, 0, -1, 0])),
    words(zones),
    words([...zones.keys()]),
    words([0]),
    Buffer.from("dock".padEnd(12, "\0")),
    words(start),
    ...Array(23).fill(words([0])),
  ];
  let offset = 4 * parts.length;
  const header = parts.map((part) => [0, (offset += part.length) - part.length]);
  return [...Buffer.concat([words(header), ...parts])];
}

/** Opens a blank page and gives it `rig`, with the data from `source` and these extra `maps`. */
export async function openRig(page, site, { source = "/data/", maps = {} } = {}) {
  const module = await site.module(
    'export * from "./www/shared/engine"; export * from "./www/data"; export * as shaders from "./www/rebirth/shaders"',
  );
  await page.goto(site.url("/blank.html"));
  await page.evaluate(install, { module, source, maps });
}

async function install({ module, source, maps }) {
  const { loadEngine, obtainData, shaders } = await import(module);
  const engine = await loadEngine();
  await engine.loadDeferred();
  const { data } = await obtainData(engine, { source, scope: "rig" });
  for (const [name, bytes] of Object.entries(maps)) data.insert(`maps/${name}`, Uint8Array.from(bytes));
  const player = new engine.Game(data);
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const renderer = new engine.Rebirth(gl, shaders);

  function frame() {
    const width = player.frameWidth();
    const bytes = new Uint8ClampedArray(engine.memory.buffer, player.frameAddress(), 4 * width * 240);
    return new ImageData(bytes.slice(), width);
  }

  globalThis.rig = {
    player,
    renderer,
    gl,
    set(options) {
      for (const [name, choice] of Object.entries(options)) {
        player.impose(name, choice);
      }
    },
    /** Stops at a tick of a replay, or of the last one if `text` is null. */
    seek(text, tick) {
      if (text) player.watch(text);
      player.holdReplay(true);
      player.seekReplay(tick);
      player.draw();
    },
    classic() {
      this.set({ renderer: "classic", view: "deluxe" });
      player.draw();
      return frame();
    },
    /** What lies over the picture that Rebirth last drew. */
    hud: frame,
    /** Draws Rebirth, and returns the number of lights. */
    draw(width = 320, height = 240) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      this.set({ renderer: "rebirth" });
      player.offerRebirth(true, width / height);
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
