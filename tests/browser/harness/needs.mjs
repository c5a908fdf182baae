// What some tests need and a checkout may lack.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { root } from "../../../scripts/esbuild.mjs";
import { findProgram } from "./chromium.mjs";

const folder = (path) => (path && existsSync(resolve(root, path)) ? resolve(root, path) : undefined);

/** The folders of Gloom's data, and of Gloom Deluxe's and Gloom 3's, where they exist. */
export const DATA = folder(process.env.GLOOM_DATA ?? "../GloomAmiga");
export const GAMES = folder(process.env.GLOOM_GAMES);
export const FIREFOX = process.env.GLOOM_FIREFOX ?? findProgram("firefox", "firefox-esr");
export const CHROMEDRIVER = findProgram("chromedriver");
export const GECKODRIVER = findProgram("geckodriver");
export const WEBKIT_DRIVER = findProgram("WebKitWebDriver");

const NEEDS = {
  data: [DATA, "it needs Gloom's data; run ./build.sh fetch or set GLOOM_DATA"],
  games: [GAMES, "it needs GLOOM_GAMES to name a folder with deluxe/ and gloom3/"],
  zbar: [findProgram("zbarimg"), "it needs zbarimg on the PATH"],
  namespaces: [
    process.getuid?.() === 0 && ["ip", "nft", "turnserver"].every((name) => findProgram(name)),
    "it needs Linux, root, and ip, nft and turnserver on the PATH",
  ],
  ffmpeg: [findProgram("ffprobe"), "it needs ffmpeg and ffprobe on the PATH"],
  firefox: [FIREFOX, "it needs Firefox on the PATH, or GLOOM_FIREFOX to name it"],
  chromedriver: [CHROMEDRIVER, "it needs chromedriver on the PATH"],
  geckodriver: [GECKODRIVER, "it needs geckodriver on the PATH"],
  webkit: [WEBKIT_DRIVER, "it needs WebKitWebDriver, from Debian's webkit2gtk-driver"],
  desktop: [
    ["Xvfb", "matchbox-window-manager", "pulseaudio", "parec"].every((name) => findProgram(name)),
    "it needs Linux, with Xvfb, matchbox-window-manager and PulseAudio",
  ],
};

/** Skips the test, saying why, if it lacks something. Under GLOOM_REQUIRE_DATA it fails instead. */
export function skippedFor(t, needs) {
  const [, advice] = needs.map((need) => NEEDS[need]).find(([found]) => !found) ?? [];
  if (!advice) return false;
  if (process.env.GLOOM_REQUIRE_DATA) throw new Error(`This test may not be skipped: ${advice}`);
  t.skip(`SKIPPED: ${advice}`);
  return true;
}
