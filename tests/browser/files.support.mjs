// Hands files to the page as a player does.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { MANIFEST } from "./download.support.mjs";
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

/** Makes a folder of these files, over the contents of any of the release's disks. */
export function folder(name, files, disks = []) {
  const onDisks = MANIFEST.filter((path) => disks.includes(path.split("/")[0]));
  const released = onDisks.map((path) => [path.replace(/^\w+\//, ""), readFileSync(join(DATA, path))]);
  for (const [path, contents] of [...released, ...Object.entries(files)]) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), contents);
  }
  return join(scratch, name);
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
