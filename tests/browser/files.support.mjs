// Hands files to the page as a player does.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { DATA } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";

const scratch = mkdtempSync(join(tmpdir(), "gloom-files-"));
after(() => rmSync(scratch, { recursive: true }));

/** Writes one of the release's disks with amitools. */
export function disk(name) {
  const image = join(scratch, `${name}.adf`);
  const writes = readdirSync(join(DATA, name)).flatMap((entry) => ["+", "write", join(DATA, name, entry)]);
  execFileSync("xdftool", ["-f", image, "format", name, "ffs", ...writes]);
  return image;
}

export async function pick(page, files, label = "Choose files") {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles(files);
}

/** Drops files and folders from the desktop. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 320, y: 200, data });
  }
}
