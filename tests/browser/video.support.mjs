// The dialog that makes a video, and what ffprobe and ffmpeg find in one.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

export const videoDialog = (page) => page.getByRole("dialog", { name: "Make a video" });

const LISTS = { look: "Look", size: "Size", fps: "Frame rate", format: "Format" };
const TEXTS = { other: "Width×height", from: "From", to: "To" };

/** Fills in the dialog, after opening it from the replay's bar if need be. `choices` are by the fields' names. */
export async function chooseVideo(page, { hud, ...choices } = {}) {
  const dialog = videoDialog(page);
  if (!(await dialog.isVisible()))
    await page.getByRole("group", { name: "Replay" }).getByRole("button", { name: /video/i }).click();
  for (const [name, value] of Object.entries(choices)) {
    const field = dialog.getByLabel(LISTS[name] ?? TEXTS[name], { exact: true });
    await (name in LISTS ? field.selectOption(String(value)) : field.fill(String(value)));
  }
  if (hud !== undefined) await dialog.getByLabel("Show the HUD").setChecked(hud);
  return dialog;
}

/** Makes a video, and resolves to its path. The dialog stays open. `page` may be a frame. */
export async function exportVideo(page, choices) {
  const dialog = await chooseVideo(page, choices);
  const [download] = await Promise.all([
    (page.page?.() ?? page).waitForEvent("download"),
    dialog.getByRole("button", { name: "Make video" }).click(),
  ]);
  assert.match(download.suggestedFilename(), new RegExp(`^Gloom .+\\.${choices?.format ?? "(mp4|webm)"}$`));
  return download.path();
}

/** What ffprobe or ffmpeg prints of a file, which it must find nothing wrong with. */
function read(program, path, options) {
  const run = spawnSync(program, ["-v", "error", "-i", path, ...options.split(" ")], { maxBuffer: Infinity });
  assert.deepEqual([run.status, String(run.stderr)], [0, ""]);
  return run.stdout;
}

/** Its sound as mono samples, at 48,000 a second. */
export function soundOf(path) {
  const bytes = read("ffmpeg", path, "-ac 1 -ar 48000 -f f32le -");
  return Array.from({ length: bytes.length / 4 }, (_, place) => bytes.readFloatLE(4 * place));
}

/** The RGBA bytes of a video's frame, counted from 0, or of a PNG file, at a size. */
export const frameOf = (path, number, [width, height]) =>
  read(
    "ffmpeg",
    path,
    `-vf select=eq(n\\,${number}),format=rgba,scale=${width}:${height}:flags=area -frames:v 1 -f rawvideo -`,
  );

/** Decodes all of a video, whose picture and sound must start together and last as long as each other. */
export function assertWholeVideo(path, { seconds } = {}) {
  const { streams, format } = JSON.parse(
    read("ffprobe", path, "-count_frames -show_streams -show_format -of json"),
  );
  const [picture, sound] = ["video", "audio"].map((type) =>
    streams.find(({ codec_type }) => codec_type === type),
  );
  assert.deepEqual([streams.length, picture.pix_fmt.replace("j", ""), sound.channels], [2, "yuv420p", 2]);
  const frames = Number(picture.nb_read_frames);
  const [count, inSeconds] = picture.r_frame_rate.split("/");
  const length = (frames * inSeconds) / count;
  // Sound is encoded in blocks of about 20 ms.
  const assertNear = (ours, theirs, what) =>
    assert.ok(Math.abs(ours - theirs) < 0.03, `${what}: ${ours}, not ${theirs}`);
  assertNear(soundOf(path).length / 48_000, length, "The sound's length");
  assertNear(sound.start_time, picture.start_time, "The sound's start");
  assertNear(format.duration, length, "The file's length");
  if (seconds !== undefined)
    assert.ok(Math.abs(length - seconds) < 0.002, `It lasts ${length} s, not ${seconds}`);
  return { width: picture.width, height: picture.height, frames, seconds: length, codec: picture.codec_name };
}
