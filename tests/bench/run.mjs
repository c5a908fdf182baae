// `./build.sh bench`: the benchmark as wasm in Chromium, the canvas upload, memory and allocations.
// `--json` prints the figures as JSON, `--turns` times only the turns, and `--size WxH` times the scalable renderer.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root } from "../../scripts/esbuild.mjs";
import { launch } from "../browser/harness/chromium.mjs";
import { DATA } from "../browser/harness/needs.mjs";
import { replay } from "../browser/rebirth.support.mjs";
import { startSite } from "./site.mjs";

const { values: flags } = parseArgs({
  options: {
    json: { type: "boolean" },
    turns: { type: "boolean" },
    size: { type: "string", default: "320x240" },
  },
});
const site = await startSite();
const files = readdirSync(DATA, { recursive: true })
  .filter((path) => /^((data|prog)\/\w+\/.+|(bullet|sparks)\d\.bin|title(\.pal)?|gloombrush)$/.test(path))
  .map((path) => [path, path.replace(/^(data|prog)\//, "")]);

site.mount("/bench/", join(root, "target/bench"));
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(site.url("/blank.html"));
  await page.evaluate(async (files) => {
    const bytes = await Promise.all(files.map(async ([path]) => (await fetch(`/data/${path}`)).bytes()));
    // A module of its own for each measurement, so that each starts with empty memory.
    globalThis.instantiate = async (name) => {
      const engine = await import(`/bench/gloom-bench.js?${name}`);
      const { memory } = await engine.default({ module_or_path: "/bench/gloom-bench.wasm" });
      const data = new engine.Data();
      files.forEach(([, name], number) => data.insert(name, bytes[number]));
      return { engine, memory, data };
    };
  }, files);

  const report = await page.evaluate(time, [flags.size, flags.turns ?? false]);
  if (!flags.turns) {
    const maps = files.flatMap(([, name]) => /^maps\/(map.*)/.exec(name)?.[1] ?? []);
    report.upload_ms = await page.evaluate(timeUploads);
    report.memory_mib = await page.evaluate(measureMemory, maps);
    const shaders = await site.module('export * from "./www/rebirth/shaders"');
    report.allocations = await page.evaluate(countAllocations, [shaders, replay("map1_7")]);
  }
  if (flags.json) console.log(JSON.stringify(report));
  else console.log(JSON.parse(JSON.stringify(report, (_, value) => +value.toPrecision?.(3) || value)));
} finally {
  await browser.close();
  site.stop();
}

async function time([size, turnsOnly]) {
  const { engine, data } = await globalThis.instantiate("time");
  // V8 optimises a function only between calls of it, and on another thread.
  engine.bench(data, size, true);
  return engine.bench(data, size, turnsOnly);
}

/** A frame's way from wasm memory to a canvas, both ways, each made to finish by reading a pixel back. */
async function timeUploads() {
  const { engine, memory, data } = await globalThis.instantiate("upload");
  const player = new engine.Game(data);
  player.startLevel("map1_1", "single");
  player.draw();
  const pixels = new Uint8ClampedArray(memory.buffer, player.frameAddress(), 320 * 240 * 4);
  const canvas = () => Object.assign(document.createElement("canvas"), { width: 320, height: 240 });
  const best = (upload, finish) => {
    const passes = Array.from({ length: 10 }, () => {
      const start = performance.now();
      for (let frame = 0; frame < 100; frame++) upload();
      finish();
      return (performance.now() - start) / 100;
    });
    return Math.min(...passes);
  };

  const surface = canvas().getContext("2d");
  const image = new ImageData(pixels, 320, 240);
  const gl = canvas().getContext("webgl2");
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 320, 240);
  return {
    putImageData: best(
      () => surface.putImageData(image, 0, 0),
      () => surface.getImageData(0, 0, 1, 1),
    ),
    texSubImage2D: best(
      () => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 320, 240, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
      () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)),
    ),
  };
}

/** The wasm pages of 64 KiB that hold anything, and the size of the memory, as level follows level. */
async function measureMemory(maps) {
  const { engine, memory, data } = await globalThis.instantiate("memory");
  const player = new engine.Game(data);
  const touched = new Set();
  const play = (map, ticks) => {
    player.showTitle();
    player.startLevel(map, "single");
    for (let tick = 0; tick < ticks; tick++) player.advance(40_000);
    player.draw();
  };
  const measure = () => {
    const words = new Uint32Array(memory.buffer);
    for (let page = 0; page < words.length / 16384; page++) {
      if (words.subarray(page * 16384, (page + 1) * 16384).some(Boolean)) touched.add(page);
    }
    return { touched: touched.size / 16, reserved: memory.buffer.byteLength / 2 ** 20 };
  };

  const campaign = maps.map((map) => (play(map, 1600), measure())).at(-1);
  for (let level = 0; level < 1000; level++) play(maps[level % maps.length], 1);
  return { campaign, thousand_levels: measure() };
}

/** Rust's allocations in each view, over 20 seconds of the busiest replay. */
async function countAllocations([shaders, text]) {
  const { engine, data } = await globalThis.instantiate("allocations");
  const player = new engine.Game(data);
  const rebirth = new engine.Rebirth(
    document.createElement("canvas").getContext("webgl2"),
    await import(shaders),
  );
  player.offerRebirth(true, 4 / 3);
  const count = (view) => {
    player.impose("renderer", view);
    player.watch(text);
    player.seekReplay(900);
    const play = (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        player.advance(40_000);
        player.draw();
        if (view === "rebirth") rebirth.draw(player, 32, 24);
      }
    };
    const first = engine.countAllocations(() => play(1));
    return { first_frame: first, next_500: engine.countAllocations(() => play(500)) };
  };
  return { classic: count("classic"), rebirth: count("rebirth") };
}
