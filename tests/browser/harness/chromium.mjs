// Finds Chromium, and keeps it off the internet. Run by itself, it prints the program's path.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Only loopback resolves. `*.test` does too, for a site that is not a secure context. */
export const OFFLINE_FLAGS = [
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  "--no-proxy-server",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
];

/** The first of these programs that is on the PATH. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  return (
    process.env.GLOOM_CHROMIUM ??
    findProgram("google-chrome", "chromium", "chromium-browser") ??
    ["Google Chrome", "Chromium"]
      .map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`)
      .find(existsSync)
  );
}

/** Starts a Chromium that can reach only loopback. */
export function launch(args = [], options = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    // Playwright's own list of disabled features breaks IndexedDB in cross-site frames; this replaces it.
    // The address bar's pop-ups would cost every profile two more pages.
    args: [...OFFLINE_FLAGS, "--disable-features=Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup", ...args],
    ...options,
  });
}

if (process.argv[1] === import.meta.filename) {
  const path = findChromium();
  if (path) console.log(path);
  else process.exitCode = 1;
}
