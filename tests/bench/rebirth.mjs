// Rebirth's cost with each effect on and off, in the busiest reference replay. Build first.
//
//   node tests/bench/rebirth.mjs [CASE...]

/* global rig */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/esbuild.mjs";
import { launch } from "../browser/harness/chromium.mjs";
import { EFFECTS_OFF, EFFECTS_ON, openRig, replay } from "../browser/rebirth.support.mjs";
import { startSite } from "./site.mjs";

const SIZE = [640, 360];
const CASES = {
  "all effects": {},
  "no lights": { lights: "off" },
  "no shadows": { shadows: "off" },
  "no bloom": { bloom: "off" },
  "no fog": { fog: "off" },
  "no effects": EFFECTS_OFF,
  "medium preset": { shadows: "off", bloom: "off" },
  "low preset": { ...EFFECTS_OFF, fog: "on" },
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

/** Milliseconds a frame on the page's thread. */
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
    return { lights, cpu: sent - start };
  }
  function frames(ticks, width, height) {
    rig.seek(text, 1);
    rig.draw(width, height);
    return ticks.map((tick) => frame(tick, width, height));
  }
  const median = (list) => list.map(({ cpu }) => cpu).sort((a, b) => a - b)[list.length >> 1];
  const round = (number) => Number(number.toPrecision(2));

  rig.set(options);
  const ticks = (count, first, step) => Array.from({ length: count }, (_, number) => first + step * number);
  rig.seek(text, 1);
  // The page's share depends little on the picture's size, so a small one lets it be timed all through.
  const all = frames(ticks(40, 1, Math.floor(player.state().replay.length / 40)), 64, 36);
  const atPeak = frames(ticks(25, peak - 25, 2), 64, 36);
  return {
    "CPU ms": round(median(all)),
    "CPU ms at the peak": round(median(atPeak)),
    "most lights": Math.max(...[...all, ...atPeak].map(({ lights }) => lights)),
  };
}

/** Gives `rig` the yardstick: one plain texture over a whole canvas of its own. */
function installQuad([width, height]) {
  const gl = new OffscreenCanvas(width, height).getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
  });
  const program = gl.createProgram();
  for (const [kind, text] of [
    [
      gl.VERTEX_SHADER,
      "out vec2 at; void main() { at = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(2. * at - 1., 0, 1); }",
    ],
    [
      gl.FRAGMENT_SHADER,
      "uniform sampler2D image; in vec2 at; out vec4 pixel; void main() { pixel = texture(image, at); }",
    ],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float; ${text}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 128, 128);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  rig.quad = () => {
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
}

/** Draws Rebirth at these ticks, or the quad as often, waiting for each picture. */
function paint({ ticks, size, isQuad }) {
  for (const tick of ticks) {
    if (isQuad) rig.quad();
    else {
      rig.seek(null, tick);
      rig.draw(...size);
      rig.gl.readPixels(0, 0, 1, 1, rig.gl.RGBA, rig.gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
  }
}

/** The processor time that Chromium's GPU process takes for a picture, which other programs hardly disturb. */
async function cost(page, session, ticks, isQuad) {
  const used = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.find(({ type }) => type === "GPU").cpuTime;
  // SwiftShader compiles a shader when it is first used.
  await page.evaluate(paint, { ticks: ticks.filter((_, at) => at % 3 === 0), size: SIZE, isQuad });
  const before = await used();
  await page.evaluate(paint, { ticks, size: SIZE, isQuad });
  return (1000 * ((await used()) - before)) / ticks.length;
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

  await page.evaluate(installQuad, SIZE);
  const session = await browser.newBrowserCDPSession();
  const ticks = Array.from({ length: 10 }, (_, number) => peak.tick - 25 + 5 * number);
  const figures = {};
  const named = process.argv.slice(2);
  for (const [label, changes] of Object.entries(CASES)) {
    if (named.length > 0 && !named.includes(label)) continue;
    const options = { ...EFFECTS_ON, textures: "original", ...changes };
    figures[label] = await page.evaluate(time, { text: replay(name), peak: peak.tick, options });
    const picture = await cost(page, session, ticks, false);
    const quad = await cost(page, session, Array(40).fill(0), true);
    Object.assign(figures[label], {
      "picture ms": Math.round(picture),
      "quad ms": Number(quad.toFixed(1)),
      quads: Math.round(picture / quad),
    });
  }
  console.table(figures);
} finally {
  await browser.close();
  site.stop();
}
