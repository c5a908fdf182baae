// `node tests/bench/upload.mjs [--json]`: the ways of getting a large frame from wasm memory to the screen.
// Each is timed twice: `call_ms` is the page's own thread, and `frame_ms` is from one display frame to the next.

import { parseArgs } from "node:util";
import { launch } from "../browser/harness/chromium.mjs";
import { startSite } from "./site.mjs";

const SIZES = [
  [1920, 1080],
  [3840, 2160],
];
const WAYS = ["putImageData", "texture, RGBA", "texture, 12-bit", "texture, indexed"];
const PASSES = 3;

const { values: flags } = parseArgs({ options: { json: { type: "boolean" } } });
const site = await startSite();
const browser = await launch(["--disable-frame-rate-limit", "--disable-gpu-vsync"]);
try {
  const report = [];
  for (const [width, height] of SIZES) {
    const page = await browser.newPage({ viewport: { width, height } });
    const rows = WAYS.map((way) => ({
      size: `${width}x${height}`,
      way,
      call_ms: Infinity,
      frame_ms: Infinity,
    }));
    // They take turns, so that a change in the machine's speed affects them all.
    for (let pass = 0; pass < PASSES; pass++) {
      for (const row of rows) {
        await page.goto(site.url("/blank.html"));
        const times = await page.evaluate(time, [row.way, width, height]);
        for (const [name, value] of Object.entries(times)) row[name] = Math.min(row[name], +value.toFixed(2));
      }
    }
    report.push(...rows);
    await page.close();
  }
  if (flags.json) console.log(JSON.stringify(report));
  else console.table(report);
} finally {
  await browser.close();
  site.stop();
}

/** The medians over some frames, on a canvas that fills the window. */
async function time([way, width, height]) {
  const FRAMES = 12;
  const { buffer } = new WebAssembly.Memory({ initial: Math.ceil((4 * width * height) / 65536) });
  const words = new Uint32Array(buffer, 0, width * height);
  words.forEach((_, at) => (words[at] = 0xff000000 | Math.imul(at, 0x9e3779b1)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.style = "position: fixed; inset: 0";
  document.body.append(canvas);

  function byImageData() {
    const image = new ImageData(new Uint8ClampedArray(buffer, 0, 4 * words.length), width, height);
    const surface = canvas.getContext("2d", { alpha: false });
    return () => surface.putImageData(image, 0, 0);
  }

  function byTexture() {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    const [storage, format, type, pixels, colour] = {
      "texture, RGBA": [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(buffer), "texel"],
      "texture, 12-bit": [
        gl.RGBA4,
        gl.RGBA,
        gl.UNSIGNED_SHORT_4_4_4_4,
        new Uint16Array(buffer),
        "texel.gbar",
      ],
      "texture, indexed": [
        gl.R8,
        gl.RED,
        gl.UNSIGNED_BYTE,
        new Uint8Array(buffer),
        "texelFetch(palette, ivec2(texel.r * 255.5, 0), 0)",
      ],
    }[way];
    const program = gl.createProgram();
    for (const [kind, body] of [
      [
        gl.VERTEX_SHADER,
        "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, .25, .5) * 4. - 1.; }",
      ],
      [
        gl.FRAGMENT_SHADER,
        `uniform sampler2D frame, palette; out lowp vec4 pixel;
         void main() { lowp vec4 texel = texelFetch(frame, ivec2(gl_FragCoord), 0); pixel = ${colour}; }`,
      ],
    ]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, `#version 300 es\n${body}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "frame"), 1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 256, 1);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 256, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(buffer));
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, storage, width, height);
    const show = () => {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, format, type, pixels);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    };
    show();
    if (gl.getError()) throw new Error(`The ${way} cannot be drawn.`);
    return show;
  }

  const show = way === "putImageData" ? byImageData() : byTexture();
  const [calls, frames] = [[], []];
  for (let frame = 0; frame < FRAMES; frame++) {
    const start = performance.now();
    show();
    calls.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - start);
  }
  const median = (times) => times.sort((a, b) => a - b)[FRAMES / 2];
  return { call_ms: median(calls), frame_ms: median(frames) };
}
