// Saves and replays as files.

import type { Context } from "../context";
import { sentence } from "../dom";

/** The engine has the same limit; this one spares reading a film by mistake. */
const LARGEST_FILE = 16 << 20;

/** Anything else is taken for a replay. A mail program or an editor may have added `.txt`. */
export const isSave = ({ name }: File) => /\.save(\.txt)?$/i.test(name);

/** A file's text, if the game can use it. Otherwise it rejects with the file's name and the reason. */
export async function readRecording({ player }: Context, file: File): Promise<string> {
  try {
    if (file.size > LARGEST_FILE)
      throw new Error("It is larger than the limit of 16 MiB for a save or replay.");
    const text = await file.text();
    player.describe(text);
    return text;
  } catch (cause) {
    throw new Error(`Could not open ${file.name}. ${sentence(cause)}`, { cause });
  }
}

export function download(name: string, text: string): void {
  // As text/plain, some browsers would add ".txt".
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
