// Presses V in a level at 1280×720, and measures how long the page stands still as Rebirth takes over from Classic.
// Build first.

import { launch } from "../browser/harness/chromium.mjs";
import { startSite } from "./site.mjs";

/** How long Classic is watched before the key, and Rebirth once it shows. */
const WATCH_MS = { classic: 10_000, rebirth: 30_000 };

/** Runs in the page. It notes when its thread is free, when it gets a frame, and when each stage begins. */
function watch() {
  const times = (window.times = { thread: [], frames: [], start: performance.now() });
  const canvas = document.querySelector("gloom-player").shadowRoot.querySelector(".stage-rebirth");
  setInterval(() => times.thread.push(performance.now()), 4);
  requestAnimationFrame(function note() {
    times.frames.push(performance.now());
    requestAnimationFrame(note);
  });
  window.addEventListener("keydown", () => (times.key = performance.now()), true);
  new MutationObserver(() => (times.shown ??= performance.now())).observe(canvas, {
    attributeFilter: ["style"],
  });
}

/** The longest gap that ends within a stage. */
function longest(times, from, to) {
  const gaps = times.slice(1).map((time, before) => (time > from && time <= to ? time - times[before] : 0));
  return Math.round(Math.max(...gaps));
}

const site = await startSite();
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  page.setDefaultTimeout(0);
  const waitFor = (condition) => page.waitForFunction(condition, null, { polling: 250 });
  await page.goto(site.url("/?data=/data/&level=map1_1"));
  await waitFor(() => document.querySelector("gloom-player").state?.()?.tick > 25);
  await page.evaluate(watch);
  await page.waitForTimeout(WATCH_MS.classic);
  await page.keyboard.press("KeyV");
  await waitFor(() => window.times.shown);
  await page.waitForTimeout(WATCH_MS.rebirth);
  const { thread, frames, start, key, shown, end } = await page.evaluate(async () => {
    // A gap that is still open counts too.
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, 4));
    return { ...window.times, end: performance.now() };
  });
  const stage = (from, to) => ({
    "lasted (ms)": Math.round(to - from),
    "thread's longest gap": longest(thread, from, to),
    "frames' longest gap": longest(frames, from, to),
    frames: frames.filter((time) => time > from && time <= to).length,
  });
  console.table({
    "Classic, before V": stage(start, key),
    "Classic, after V": stage(key, shown),
    Rebirth: stage(shown, end),
  });
} finally {
  await browser.close();
  site.stop();
}
