// Videos of replays, and the screenshot key.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { audit } from "./harness/axe.mjs";
import { browserTest, DIST, state, until, waitForState } from "./harness/index.mjs";
import {
  alertText,
  button,
  frameOf as iframeOf,
  hostElsewhere,
  inLevel,
  snippet,
} from "./harness/player.mjs";
import { choose, saveText, setPad } from "./play.support.mjs";
import { act, openSaves, playAndSave, saveAs } from "./saves.support.mjs";
import {
  assertWholeVideo,
  chooseVideo,
  exportVideo,
  frameOf,
  soundOf,
  videoDialog,
} from "./video.support.mjs";

const FFMPEG = { needs: ["ffmpeg"] };
/** Two seconds in two levels, which are silent but for a shot at tick 30 and one at tick 45. */
const RUN = "gloom-replay 2\nmap map1_1\n29 R\n1 F\n5 L\nnext\nmap map1_2\n9 L\n1 F\n5 R\nend\n";
const HOURS = "gloom-replay 1\nmap map1_1\n270000 R\n";
const CHUNK = /export-dialog-.*\.js$/;

/** Opens a replay, and holds it at a tick. */
async function watch({ page, site }, text, tick, parameters = {}, host = undefined) {
  site.file("/run.replay", text, "text/plain");
  const query = new URLSearchParams({ data: "builtin", replay: "/run.replay", sound: "off", ...parameters });
  await page.goto(site.url(`/?${query}`, host));
  await waitForState(page, ({ replay }) => replay);
  await seek(page, tick);
}

async function seek(page, tick) {
  // The replay may have ended already.
  await until(async () => {
    const { menu, paused } = await state(page);
    if (menu.length > 0) await choose(page, "WATCH AGAIN");
    else if (!paused) await page.locator(".stage").press("Space");
    return paused && menu.length === 0;
  });
  await page.getByLabel("Position").fill(String(tick));
  await waitForState(page, ({ replay }) => replay.tick === tick);
}

/** Presses the screenshot key, and resolves to the file's path. */
async function takeScreenshot(page, frame = page, key = "KeyI") {
  const [download] = await Promise.all([page.waitForEvent("download"), frame.locator(".stage").press(key)]);
  assert.match(download.suggestedFilename(), /^Gloom \d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.png$/);
  return download.path();
}

/** The mean difference between the bytes of two pictures, each a path and a frame's number, in some of 120 rows. */
function difference(first, second, rows = [0, 120]) {
  const [ours, theirs] = [first, second].map(([path, number]) =>
    frameOf(path, number, [160, 120]).subarray(...rows.map((row) => 4 * 160 * row)),
  );
  assert.ok(ours.length > 0 && ours.length === theirs.length);
  return ours.reduce((sum, byte, place) => sum + Math.abs(byte - theirs[place]), 0) / ours.length;
}

/** A video's frame is a screenshot, and the frames beside it are far less so. Compression alone makes 2 to 4, and varies. */
function assertShows(video, number, screenshot) {
  const [before, same, after] = [-1, 0, 1].map((step) => difference([video, number + step], [screenshot, 0]));
  assert.ok(same < Math.min(6, before / 2, after / 2), `They differ by ${[before, same, after]}`);
}

const firstLoudSecond = (path) => soundOf(path).findIndex((sample) => Math.abs(sample) > 0.02) / 48_000;

browserTest("a replay becomes an MP4 or a WebM with its own picture and sound", FFMPEG, async (fixtures) => {
  const { page, site } = fixtures;
  await watch(fixtures, RUN, 48);
  const [before, screenshot] = [await state(page), await takeScreenshot(page)];
  assert.ok(!site.requests.some((path) => CHUNK.test(path)), "The muxer is loaded only when it is wanted.");

  const whole = await exportVideo(page, { size: "640x480", format: "mp4" });
  assert.deepEqual(assertWholeVideo(whole), {
    width: 640,
    height: 480,
    frames: 50,
    seconds: 2,
    codec: "h264",
  });
  assertShows(whole, 47, screenshot);
  // The player's game is muted, and the video is not.
  assert.ok(Math.abs(firstLoudSecond(whole) - 29 / 25) < 0.04, `The shot is at ${firstLoudSecond(whole)} s`);

  const part = await exportVideo(page, {
    size: "320x240",
    format: "webm",
    fps: 60,
    from: "0:01.2",
    to: "1,8",
  });
  assert.equal(assertWholeVideo(part, { seconds: 0.6 }).codec, "vp9");
  assert.ok(
    firstLoudSecond(part) >= 0 && firstLoudSecond(part) < 0.02,
    "A shot from just before it is heard.",
  );

  const bare = await exportVideo(page, { fps: 25, from: "1.84", to: "", hud: false });
  assertWholeVideo(bare, { seconds: 4 / 25 });
  const [top, bottom] = [0, 100].map((row) => difference([bare, 1], [screenshot, 0], [row, row + 10]));
  assert.ok(top > 2 * bottom, `Without the HUD, the top differs by ${top} and the bottom by ${bottom}`);
  assert.deepEqual(await state(page), before);
});

for (const look of ["sharp", "rebirth"]) {
  const options = { ...FFMPEG, context: { viewport: { width: 480, height: 330 } } };
  browserTest(`a video and a screenshot have the ${look} look`, options, async (fixtures) => {
    const { page } = fixtures;
    await watch(fixtures, RUN, 20, { view: look });
    const screenshot = await takeScreenshot(page);
    const { width, height } = PNG.sync.read(readFileSync(screenshot));
    assert.ok(width / height > 1.4, `The screenshot is ${width}×${height}`);
    await page.keyboard.press("Escape");
    await choose(page, "MAKE A VIDEO");
    assert.equal(await videoDialog(page).getByLabel("Look").inputValue(), look);
    // The screenshot's size depends on the machine's speed. An odd size is rounded up.
    const stage = await page.locator(".stage").boundingBox();
    const even = [stage.width, stage.height].map((length) => 2 * Math.round(length / 2));
    const video = await exportVideo(page, {
      size: "other",
      other: `${even[0] - 1} x ${even[1] - 1}`,
      from: "0.72",
      to: "0.84",
    });
    const found = assertWholeVideo(video, { seconds: 3 / 25 });
    assert.deepEqual([found.width, found.height], even);
    assertShows(video, 1, screenshot);
  });
}

browserTest("what cannot be made is refused at once, and the rest can be cancelled", async (fixtures) => {
  const { page } = fixtures;
  let downloads = 0;
  page.on("download", () => downloads++);
  await watch(fixtures, HOURS, 250);
  await page.keyboard.press("Escape");
  await choose(page, "MAKE A VIDEO");
  const dialog = videoDialog(page);
  await dialog.waitFor();
  const refusals = [
    [{}, /at most 2 GB and two hours/],
    [{ size: "3840x2160", to: "20:00" }, /at most 2 GB/],
    [{ size: "other", other: "5000x5000" }, /largest size is 3840x2160/],
    [{ size: "320x240", from: "soon" }, /such as 1:30/],
    [{ from: "20:00" }, /must end later/],
    [{ from: "4:00:00" }, /ends at 180:00/],
  ];
  for (const [choices, reason] of refusals) {
    await chooseVideo(page, choices);
    await button(page, "Make video").click();
    await dialog.getByRole("alert").getByText(reason).waitFor();
  }
  await button(page, "Start here").click();
  await dialog.getByText(/^19:50 at 320×240, about \d+ MB/).waitFor();
  await audit(page);

  // The second click, like a second Enter, lands on Cancel and must not count.
  await button(page, "Make video").dblclick();
  const bar = dialog.getByRole("progressbar");
  await until(() => bar.evaluate(({ value }) => value > 0));
  await button(page, "Cancel").click();
  await dialog.getByText("Cancelled.").waitFor();
  await button(page, "Make video").click();
  await bar.waitFor();
  await page.evaluate(() => document.querySelector("gloom-player").stop());
  assert.equal(downloads, 0);
});

browserTest(
  "a save becomes a video, by gamepad too, and the game stays as it was",
  FFMPEG,
  async (fixtures) => {
    const { page, site } = fixtures;
    await page.goto(site.url("/?data=builtin&level=map1_1"));
    const save = await playAndSave(page);
    const before = await state(page);
    await openSaves(page);
    await saveAs(page, "Mine");
    await act(page, "Video", "Mine");
    const size = videoDialog(page).getByLabel("Size");
    await size.focus();
    await setPad(page, { buttons: [0] });
    await until(async () => (await size.inputValue()) === "1440x1080");
    await setPad(page, {});
    assertWholeVideo(await exportVideo(page, { size: "320x240" }), { seconds: before.tick / 25 });
    await until(async () => (await page.keyboard.press("Escape"), videoDialog(page).isHidden()));
    assert.equal(await saveText(page), save);
    assert.deepEqual((await state(page)).players, before.players);
  },
);

browserTest("only what the browser can encode is offered", async (fixtures) => {
  const { page } = fixtures;
  await page.addInitScript(() => {
    if (!isSecureContext) return;
    const ask = VideoEncoder.isConfigSupported.bind(VideoEncoder);
    VideoEncoder.isConfigSupported = async (config) =>
      config.codec.startsWith("avc") || config.width > 2000 ? { supported: false } : ask(config);
  });
  await watch(fixtures, RUN, 10);
  const dialog = await chooseVideo(page);
  await dialog.getByText("MP4 (this browser cannot make it)").waitFor({ state: "attached" });
  assert.equal(await dialog.getByLabel("Format").inputValue(), "webm");
  await chooseVideo(page, { size: "3840x2160" });
  assert.match(await alertText(page), /cannot make a video of this size/);

  await watch(fixtures, RUN, 10, {}, "gloom.test");
  await chooseVideo(page);
  assert.match(await alertText(page), /only on a secure page/);
});

browserTest("a replay that goes astray makes no video", async (fixtures) => {
  const { page } = fixtures;
  await watch(fixtures, "gloom-replay 1\nmap map1_1\n9000 R\ncheck 12345678\n5 U\n", 10);
  await chooseVideo(page, { size: "320x240", from: "359.8" });
  await button(page, "Make video").click();
  await videoDialog(page)
    .getByText(/no longer plays as it was recorded/)
    .waitFor();
});

browserTest(
  "a first video can be made offline",
  { ...FFMPEG, context: { serviceWorkers: "allow" } },
  async (fixtures) => {
    const { page, context, site } = fixtures;
    await watch(fixtures, RUN, 10);
    await until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));
    site.route("/", (request) => request.socket.destroy());
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    assertWholeVideo(await exportVideo(page, { size: "320x240", to: "0.2" }), { seconds: 0.2 });
  },
);

browserTest("the screenshot key works in another site's frame", async (fixtures) => {
  const { page } = fixtures;
  const iframe = (origin) =>
    snippet("iframe", origin).replace(/src="([^"?]*)[^"]*"/, 'src="$1?data=builtin&level=map1_1"');
  await page.goto(await hostElsewhere(fixtures, iframe));
  const frame = await iframeOf(page);
  await waitForState(frame, inLevel);
  const { width, height, data } = PNG.sync.read(readFileSync(await takeScreenshot(page, frame)));
  assert.deepEqual([width, height], [320, 240]);
  assert.ok(new Set(data).size > 8);
  await frame.getByText("Screenshot saved.").waitFor();
});

browserTest("the script that has the muxer has its licence and says where its source is", () => {
  const folder = join(DIST, "assets");
  const script = readFileSync(
    join(
      folder,
      readdirSync(folder).find((name) => CHUNK.test(name)),
    ),
    "utf8",
  );
  assert.match(script, /Mozilla Public/);
  assert.match(script, /Its source: https:/);
});

browserTest("a growing file can be written in any order, up to its limit", async ({ page, site }) => {
  await page.goto(site.url("/blank.html"));
  const module = await site.module('export * from "./www/video/growing-file"');
  const [bytes, refusal] = await page.evaluate(async (module) => {
    const file = new (await import(module)).GrowingFile();
    for (const [position, ...bytes] of [
      [0, 1, 2, 3],
      [5, 6, 7],
      [1, 8],
      [6, 9, 9],
    ])
      file.write(position, Uint8Array.from(bytes));
    const refusal = await Promise.resolve()
      .then(() => file.write(2e9, new Uint8Array(1)))
      .catch(String);
    return [[...new Uint8Array(await (await file.finish("video/mp4")).arrayBuffer())], refusal];
  }, module);
  assert.deepEqual(bytes, [1, 8, 3, 0, 0, 6, 9, 9]);
  assert.match(refusal, /at most 2 GB/);
});
