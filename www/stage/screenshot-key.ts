// Saves the picture as a PNG file when the player asks.

import type { Context } from "../shared/context";
import { download } from "../shared/download";
import { screenshot } from "./screen";

/** The local time, as a file's name can have it and so that names sort by it: `2026-03-01 18.05.09`. */
const timeStamp = () => new Date().toLocaleString("sv").replaceAll(":", ".");

export function attachScreenshotKey(context: Context): void {
  context.onEvent.push((event) => {
    if (event.type !== "request" || event.request !== "screenshot") return;
    screenshot(context).then(
      (picture) => {
        download(`Gloom ${timeStamp()}.png`, picture);
        context.notify("Screenshot saved.");
      },
      () => context.notify("The browser could not take a screenshot."),
    );
  });
}
