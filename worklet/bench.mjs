// The share of one core that the wasm mixer takes, and its size. Build first, then:
//
//   node worklet/bench.mjs GLOOM_FOLDER [MODULE.wasm]

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const RATE = 48_000;
const QUANTUM = 128;
const SECONDS = 120;
const [folder, module = "target/web/gloom-worklet.wasm"] = process.argv.slice(2);
const bytes = readFileSync(module);
console.log(`${module}: ${gzipSync(bytes, { level: 9 }).length} bytes gzipped`);

/** Plays the title song and keeps all four effect voices busy, at `period` if there is one. */
function measure(name, period) {
  const wasm = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  const host = wasm.gloom_create(RATE);
  const shot = readFileSync(join(folder, "sfxs/shoot.bin"));
  if (period) shot.writeUInt16BE(period);
  for (const [isSong, file] of [shot, readFileSync(join(folder, "sfxs/med1"))].entries()) {
    const address = wasm.gloom_file(host, file.length);
    new Uint8Array(wasm.memory.buffer).set(file, address);
    if (!wasm.gloom_load(host, isSong, 0)) throw new Error("The benchmark needs the unpacked sfxs folder.");
  }
  wasm.gloom_command(host, 1, 0, 0, 0, 0);
  const start = process.cpuUsage();
  for (let frame = 0; frame < SECONDS * RATE; frame += QUANTUM) {
    if (frame % (RATE / 25) === 0) wasm.gloom_command(host, 0, 0, 64, 0, frame / RATE);
    wasm.gloom_render(host, QUANTUM);
  }
  const { user, system } = process.cpuUsage(start);
  console.log(`${name}: ${((user + system) / 1e4 / SECONDS).toFixed(2)}% of one core`);
}

measure("The title song and four shots");
measure("The same, with the shots at Paula's top rate", 124);
