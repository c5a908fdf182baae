// Finds an HD pack's pictures among what was picked or dropped.

import { type Chosen, listAll } from "../shared/chosen-files";
import type { Unused } from "../shared/unused-list";
import { matcher } from "./names";
import { sizeOf } from "./png";

const MOST_FILES = 10_000;
const MOST_MIB = 16;
const LONGEST_SIDE = 2048;

interface Picture {
  path: string;
  file: File;
  width: number;
}

/** A picture's width, or why it cannot be used. Its size is checked before it is decoded. */
async function inspect(file: File): Promise<number | string> {
  if (file.size > MOST_MIB << 20) return `it is larger than ${MOST_MIB} MiB`;
  const size = await sizeOf(file);
  if (!size) return "it is not a PNG picture";
  if (Math.max(size.width, size.height) > LONGEST_SIDE)
    return `it is more than ${LONGEST_SIDE} pixels wide or tall`;
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  bitmap?.close();
  return bitmap ? size.width : "it is damaged";
}

function faultOfName(name: string, matches: string[]): string | undefined {
  // macOS leaves a hidden file beside each real one.
  if (name.startsWith(".")) return "it is a system's own file";
  if (/\.(zip|7z|rar)$/i.test(name)) return "it is an archive; unpack it first";
  if (matches.length > 1)
    return `its name has both ${matches.slice(0, -1).join(", ")} and ${matches.at(-1)} in it`;
  if (matches.length === 0)
    return "its name has none of this game's pictures in it, such as txt1_1-000 or floor1";
  return undefined;
}

/** The usable pictures by the `names` that they replace, and the others. It rejects with an error for the player. */
export async function readPictures(chosen: Chosen[], names: string[]) {
  const listed = await listAll(chosen, MOST_FILES);
  if (listed.length > MOST_FILES) throw new Error(`A pack may have at most ${MOST_FILES} files.`);
  const match = matcher(names);
  const best = new Map<string, Picture>();
  const reasons = new Map<string, string[]>();
  const leaveOut = (path: string, reason: string) =>
    reasons.set(reason, [...(reasons.get(reason) ?? []), path]);

  for (const { path, file: open } of listed) {
    const fileName = path.replace(/.*\//s, "");
    const matches = match(fileName);
    const [name = ""] = matches;
    const file = await open();
    const width = faultOfName(fileName, matches) ?? (await inspect(file));
    if (typeof width === "string") {
      leaveOut(path, width);
      continue;
    }
    // An upscaler leaves its pictures beside the originals.
    const twin = best.get(name);
    if (twin?.width === width)
      throw new Error(`${twin.path} and ${path} are the same picture. Add one of them.`);
    const isLarger = width > (twin?.width ?? 0);
    if (isLarger) best.set(name, { path, file, width });
    if (twin) leaveOut(isLarger ? twin.path : path, "a larger picture of the same thing is used");
  }

  const pictures = new Map<string, Blob>();
  for (const [name, { file }] of best) {
    // A copy, or the pack would break when the player's own file is moved.
    pictures.set(name, new Blob([await file.arrayBuffer()], { type: "image/png" }));
  }
  const unused: Unused = [...reasons];
  return { pictures, unused };
}
