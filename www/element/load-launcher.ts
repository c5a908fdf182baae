// Gets the heavy part of the element, even if the site has been updated while the poster was showing.

import { requireRecentBrowser } from "../shared/browser-age";
import { fetchFile } from "../shared/fetch";
import { compile } from "../shared/wasm";
import { LAUNCHER_INTERFACE } from "./launcher-interface";

export type Launcher = typeof import("./launch");

/** The visitor is already waiting for an error, so a slow host is not worth waiting for again. */
const UPDATE_PATIENCE_SECONDS = 4;

/** Every game on the page uses the same one. */
let loaded: Launcher | undefined;

/** The launcher that the site has now, which the bundler names in launcher.json. */
async function importLatest(): Promise<Launcher> {
  const pointer = new URL("../launcher.json", import.meta.url).href;
  const file = await fetchFile(pointer, { cache: "no-cache", patienceSeconds: UPDATE_PATIENCE_SECONDS });
  const { path } = JSON.parse(await file.text()) as { path: string };
  return (await import(new URL(path, pointer).href)) as Launcher;
}

/** Downloads the engine and the script that drives it, both at once. */
async function download(): Promise<Launcher> {
  const own = import("./launch").catch((cause: unknown) => {
    throw new Error("Could not download the game's script. Check the connection, and reload the page.", {
      cause,
    });
  });
  try {
    return (await Promise.all([own, compile("gloom-engine.wasm")]))[0];
  } catch (cause) {
    const latest = await importLatest().catch(() => undefined);
    if (!latest || latest === (await own.catch(() => undefined))) throw cause;
    if (latest.LAUNCHER_INTERFACE === LAUNCHER_INTERFACE) return latest;
    throw new Error("The game has been updated. Reload the page to play it.", { cause });
  }
}

export async function loadLauncher(): Promise<Launcher> {
  requireRecentBrowser();
  return (loaded ??= await download());
}
