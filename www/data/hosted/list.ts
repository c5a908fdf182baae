// The list of a hosted folder's files, which `gloom host` writes. This is a stored format.

import { sha256Of } from "../../shared/sha256";
import { MOST_FILES } from "./limits";

export const LIST = "gloom-files.json";

export interface ListedFile {
  /** Below the folder, with `/` between its parts. */
  path: string;
  size: number;
  sha256: string;
}

export interface FolderList {
  version: 1;
  /** The folder's own name, which may tell what it holds, as `maps` does. */
  name: string;
  files: ListedFile[];
}

const staysInside = (path: string) => path.split("/").every((part) => !["", ".", ".."].includes(part));

function isListedFile(entry: Partial<ListedFile> | null): boolean {
  const { path, size = -1, sha256 } = entry ?? {};
  const hasSize = Number.isSafeInteger(size) && size >= 0;
  return hasSize && typeof sha256 === "string" && typeof path === "string" && staysInside(path);
}

export function parseList(address: string, text: string): FolderList {
  let list: { version?: unknown; name?: unknown; files?: unknown } | null = null;
  try {
    list = JSON.parse(text) as object | null;
  } catch {
    // It gets the message below.
  }
  const { version, name, files } = list ?? {};
  if (typeof version === "number" && version > 1)
    throw new Error(`${address} is for a newer version of the game.`);
  if (version !== 1 || typeof name !== "string" || !Array.isArray(files) || !files.every(isListedFile))
    throw new Error(`${address} is not a list of files. The site makes one with "gloom host".`);
  if (files.length > MOST_FILES) throw new Error(`${address} lists more than ${MOST_FILES} files.`);
  return list as FolderList;
}

/** Plain HTTP has no SubtleCrypto, so there the size has to do. */
export async function matches(
  { size, sha256 }: ListedFile,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<boolean> {
  if (bytes.length !== size || !isSecureContext) return bytes.length === size;
  return (await sha256Of(bytes)) === sha256;
}
