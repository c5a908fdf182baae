// Links that hold a run: making them as the game does and as docs/runs.md describes, and reading them.

import { deflateSync, inflateSync } from "node:zlib";
import { until, waitForState } from "./harness/index.mjs";
import { choose } from "./play.support.mjs";

export const fragmentOf = (text, tick = 0) => `#run=1.${deflateSync(text).toString("base64url")}.${tick}`;

export function contentsOf(link) {
  const [, data, tick] = /#run=1\.([\w-]+)\.(\d+)$/.exec(link);
  return { text: String(inflateSync(Buffer.from(data, "base64url"))), tick: Number(tick) };
}

/** A replay of any data, in which the player stands and turns. */
export const turning = (ticks, map = "map1_1") => `gloom-replay 1\nmap ${map}\n${ticks} L\n`;

export const shareDialog = (page) => page.getByRole("dialog", { name: "Link to this run" });

/** The link that the open dialog shows, once it is one that `accept` likes. */
export const shownLink = (page, accept) => until(() => page.getByLabel("The link").inputValue(), accept);

/** Chooses Copy link in the open menu, and returns the link. `frame` holds the game, and has the focus. */
export async function copyLink(page, frame = page) {
  await choose({ keyboard: page.keyboard, evaluate: (read) => frame.evaluate(read) }, "COPY LINK");
  await shareDialog(frame).waitFor();
  return shownLink(frame);
}

export async function closeDialog(page) {
  await page.keyboard.press("Escape");
  await page.locator(".stage:focus").waitFor();
}

export const watchingRun = (page, length) =>
  waitForState(page, ({ replay }) => replay && (length === undefined || replay.length === length));

export const notice = (page, text) => page.locator(".stage-notices").getByText(text).waitFor();
