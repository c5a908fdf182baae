// Rebirth's cost with each effect on and off, in the busiest reference replay. Build first.
//
//   node tests/bench/rebirth.mjs

/* global rig */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/esbuild.mjs";
import { launch } from "../browser/harness/chromium.mjs";
import { EFFECTS_OFF, EFFECTS_ON, openRig, replay } from "../browser/rebirth.support.mjs";
import { startSite } from "./site.mjs";

const CASES = {
  "all effects": {},
  "no lights": { lights: "off" },
  "no shadows": { shadows: "off" },
  "no bloom": { bloom: "off" },
  "no fog": { fog: "off" },
  "no effects": EFFECTS_OFF,
  "smooth textures": { textures: "smooth" },
};

/** The mean number of objects, drops and decals in a replay, and the tick with the most. */
function crowd(text) {
  rig.seek(text, 1);
  const found = [];
  for (let tick = 1; tick < rig.player.state().replay.length; tick += 20) {
    rig.seek(null, tick);
    const { objects, drops, decals } = rig.player.scene();
    found.push({ tick, things: objects.length + drops.length + decals.length });
  }
  const mean = found.reduce((sum, { things }) => sum + things, 0) / found.length;
  return { mean, peak: found.sort((a, b) => b.things - a.things)[0] };
}

/** Milliseconds a frame: on the page's thread alone, and until the picture is finished. */
function time({ text, peak, options }) {
  const { gl, player, renderer } = rig;
  const pixel = new Uint8Array(4);
  function frame(tick, width, height) {
    player.seekReplay(tick);
    const start = performance.now();
    player.draw();
    const lights = renderer.draw(player, width, height);
    const sent = performance.now();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return { lights, cpu: sent - start, whole: performance.now() - start };
  }
  function frames(ticks, width, height) {
    rig.seek(text, 1);
    rig.draw(width, height);
    return ticks.map((tick) => frame(tick, width, height));
  }
  const mean = (list, part) => list.reduce((sum, item) => sum + item[part], 0) / list.length;
  const round = (number) => Number(number.toPrecision(2));

  rig.set(options);
  const ticks = (count, first, step) => Array.from({ length: count }, (_, number) => first + step * number);
  rig.seek(text, 1);
  // The page's share does not depend on the picture's size, so a small one lets it be timed all through.
  const all = frames(ticks(300, 1, Math.floor(player.state().replay.length / 300)), 64, 36);
  const atPeak = frames(ticks(50, peak - 25, 1), 64, 36);
  return {
    "CPU ms": round(mean(all, "cpu")),
    "CPU ms at the peak": round(mean(atPeak, "cpu")),
    "most lights": Math.max(...[...all, ...atPeak].map(({ lights }) => lights)),
    "640×360 ms at the peak": round(mean(frames(ticks(10, peak - 25, 5), 640, 360), "whole")),
  };
}

const site = await startSite();
const browser = await launch();
try {
  const page = await browser.newPage();
  await openRig(page, site);
  const crowds = [];
  for (const file of readdirSync(join(root, "tests/reference/replays"))) {
    const name = /(.*)\.replay$/.exec(file)?.[1];
    if (name) crowds.push({ name, ...(await page.evaluate(crowd, replay(name))) });
  }
  const [{ name, mean, peak }] = crowds.sort((a, b) => b.mean - a.mean);
  const renderer = await page.evaluate(() =>
    rig.gl.getParameter(rig.gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
  );
  console.log(`${name}: ${mean.toFixed(0)} things, and ${peak.things} at tick ${peak.tick}, on ${renderer}`);

  const figures = {};
  // The first case is run twice, as V8 is still optimising.
  for (const [label, changes] of [["all effects", {}], ...Object.entries(CASES)]) {
    const options = { ...EFFECTS_ON, textures: "original", ...changes };
    figures[label] = await page.evaluate(time, { text: replay(name), peak: peak.tick, options });
  }
  console.table(figures);
} finally {
  await browser.close();
  site.stop();
}
