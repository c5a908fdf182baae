// `node tests/bench/editor.mjs`: the editor with the largest original map, beside the display's own rate.

import { launch } from "../browser/harness/chromium.mjs";
import { startSite } from "./site.mjs";

const MAP = "map3_4";
const FRAMES = 240;
const TRIALS = 7;

/** Runs in the page: one event of a gesture in each display frame. */
async function gesture([name, frames]) {
  const plan = document.querySelector("#plan");
  plan.setPointerCapture = () => undefined;
  const { left, top, width, height } = plan.getBoundingClientRect();
  const at = (frame) => ({
    clientX: left + width / 2 + window.grip[0] + 60 * Math.sin(frame / 15),
    clientY: top + height / 2 + window.grip[1] + 60 * (1 - Math.cos(frame / 15)),
    bubbles: true,
    cancelable: true,
  });
  const pointer = (type, frame, button = 0) =>
    plan.dispatchEvent(new PointerEvent(type, { ...at(frame), button }));
  const steps = {
    idle: () => undefined,
    zoom: (frame) =>
      plan.dispatchEvent(new WheelEvent("wheel", { ...at(0), deltaY: frame % 80 < 40 ? -25 : 25 })),
  };
  const step = steps[name] ?? ((frame) => pointer("pointermove", frame));
  const button = { pan: 2, "drag everything": 0, "draw a room": 0 }[name];
  if (button !== undefined) pointer("pointerdown", 0, button);
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    // Input comes between frames.
    setTimeout(step, 0, frame);
  }
  await new Promise(requestAnimationFrame);
  if (button !== undefined) pointer("pointerup", frames, button);
  const gaps = times.slice(1).map((time, frame) => time - times[frame]);
  return { rate: (1000 * frames) / (times.at(-1) - times[0]), longest: Math.max(...gaps) };
}

/** Runs in the page: from a key to the first display frame after a selector has matched. */
async function answer([key, selector]) {
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const isThere = () => (document.querySelector("#game")?.shadowRoot ?? document).querySelector(selector);
  while (!isThere()) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

const site = await startSite();
// Without a GPU, this is how Chromium draws a page. By default it would emulate one.
const browser = await launch(["--disable-gpu"]);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
  await page.goto(site.url("/editor.html?data=/data/"));
  await page.getByRole("button", { name: "Skip" }).click();
  await page.getByRole("button", { name: "Levels" }).click();
  await page.getByLabel("One of the game's maps").selectOption(MAP);
  await page.getByRole("button", { name: "Open the map" }).click();
  await page.getByText("314 of 1024").waitFor({ state: "attached" });

  // The cursor is on the start, which is something to take hold of.
  const place = async () => (await page.locator(".position").textContent()).match(/\d+/g).map(Number);
  const [start, box] = [await place(), await page.locator("#plan").boundingBox()];
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  const middle = await place();
  await page.mouse.move(box.x + box.width / 2 + 200, box.y + box.height / 2);
  const scale = 200 / ((await place())[0] - middle[0]);
  await page.evaluate(
    (grip) => (window.grip = grip),
    [(start[0] - middle[0]) * scale, (middle[1] - start[1]) * scale],
  );

  // With no grid to snap to, every frame of a drag is a new level.
  await page.keyboard.press("g");
  const rows = {};
  const keys = { "drag everything": "Control+a", "draw a room": "r", pan: "v" };
  for (const name of ["idle", "point", "drag everything", "draw a room", "pan", "zoom"]) {
    if (keys[name]) await page.keyboard.press(keys[name]);
    // The checks of the last edit are not part of this gesture.
    await page.waitForTimeout(600);
    const { rate, longest } = await page.evaluate(gesture, [name, FRAMES]);
    // It would wait in vain if the gesture had changed nothing.
    if (name.startsWith("dra")) await page.getByRole("button", { name: "Undo" }).click();
    const share = +(rate / (rows.idle?.["frames a second"] ?? rate)).toFixed(2);
    rows[name] = { "frames a second": +rate.toFixed(1), "of idle": share, "longest ms": Math.round(longest) };
  }
  console.table(rows);

  const [there, back] = [[], []];
  for (let trial = 0; trial < TRIALS; trial++) {
    there.push(await page.evaluate(answer, ["p", ".stage[data-phase=steering]"]));
    back.push(await page.evaluate(answer, ["Escape", "#plan:focus"]));
  }
  const summary = (times) => ({
    "first ms": Math.round(times[0]),
    "median ms": Math.round(times.sort((a, b) => a - b)[TRIALS >> 1]),
  });
  console.table({ "P, to playing": summary(there), "Esc, to editing": summary(back) });
} finally {
  await browser.close();
  site.stop();
}
