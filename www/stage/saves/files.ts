// Saves and replays as files.

import type { Context } from "../../shared/context";
import { sentence } from "../../shared/dom";
import { readText } from "../../shared/read-text";

/** The engine has the same limit; this one spares reading a film by mistake. */
export const LARGEST_MEBIBYTES = 16;

/** Enough for the notes that someone may have put above the first line. */
const HEAD_BYTES = 4096;

/** Anything else is taken for a replay. A mail program, a browser or an editor may have added to the name. */
export const isSave = ({ name }: File) => /\.save\b[^.]*(\.txt)?$/i.test(name);

/** Whether a file is a save, a replay or a backup, by its name or else its first line. */
export async function isRecording(file: File): Promise<boolean> {
  if (/\.(save|replay)(\.txt)?$/i.test(file.name)) return true;
  return /^\s*gloom-(replay|backup)\s+\d/im.test(await readText(file.slice(0, HEAD_BYTES)).catch(() => ""));
}

/** A file's text, if it is within the limit. */
export async function readWhole(file: File): Promise<string> {
  if (file.size > LARGEST_MEBIBYTES << 20)
    throw new Error(`It is larger than the limit of ${LARGEST_MEBIBYTES} MiB for a save or replay.`);
  return readText(file);
}

/** A file's text, if the game can use it. Otherwise it rejects with the file's name and the reason. */
export async function readRecording({ game }: Context, file: File): Promise<string> {
  try {
    const text = await readWhole(file);
    game.describe(text);
    return text;
  } catch (cause) {
    throw new Error(`Could not open ${file.name}. ${sentence(cause)}`, { cause });
  }
}
