// Playing the game, and hosting it as docs/embedding.md says to.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATA, DIST, root, Site, waitForState } from "./index.mjs";

/** A level for tests that work with any data: Gloom's if it is here, or else the built-in game's. */
export const ANY_LEVEL = { data: DATA ? "/data/" : "builtin", level: "map1_1" };

export const inLevel = (state) => state.screen === "level" && state.tick > 0;

/** Turns the player with a real key, in a page or in one of its frames. It must have the focus. */
export async function turn(page, frame = page) {
  const before = await waitForState(frame, inLevel);
  await page.keyboard.down("ArrowRight");
  await waitForState(frame, (state) => state.players[0].heading !== before.players[0].heading);
  await page.keyboard.up("ArrowRight");
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The text of the alert that is showing, once there is one. */
export const alertText = (page) => page.getByRole("alert").filter({ hasText: /\S/ }).textContent();

/** A code block of docs/embedding.md, by the word after its language, for a game hosted at `origin`. */
export function snippet(name, origin) {
  const manual = readFileSync(join(root, "docs/embedding.md"), "utf8");
  const [, code] = new RegExp(`\`\`\`\\w+ ${name}\n([^\`]*(?:\`[^\`]+)*)\`\`\``).exec(manual);
  return code.replaceAll("https://games.example", origin);
}

/** Hosts the game at /gloom/, and a page with `body(origin)` on another site. Returns that page's address. */
export async function hostElsewhere({ t, site }, body, headers = {}) {
  site.mount("/gloom/", DIST);
  const host = await Site.start();
  t.after(() => host.stop());
  host.headers = headers;
  host.file("/host.html", `<!doctype html><html lang=en><title>Museum</title><body>${body(site.origin)}`);
  return host.url("/host.html", "localhost");
}

/** The page's only iframe, once it has loaded. */
export async function frameOf(page) {
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForSelector("gloom-player", { state: "attached" });
  return frame;
}
