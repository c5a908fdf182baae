// One file with all the records of the saves' database. This is a stored format, which docs/saves.md describes.

import { sentence } from "../../shared/dom";
import { fromBase64, inflate, toBase64 } from "../../shared/packing";
import type { Store } from "../../shared/store";
import type { Versioned } from "./records";

const VERSION = 1;
const FIRST_LINE = /^gloom-backup (\d+)\n/;
const HEAD_BYTES = 32;

/** Both for the file and for what it unpacks to. */
const LARGEST_MEBIBYTES = 128;
const MOST_RECORDS = 10_000;
const TOO_LARGE = `It is larger than the limit of ${LARGEST_MEBIBYTES} MiB for a backup.`;
const TOO_MANY = `It has more than the limit of ${MOST_RECORDS} records for a backup.`;
const DAMAGED = "It is damaged or cut short.";

/** Its other fields are as a file gave them, and so unchecked. */
export type BackupRecord = Versioned & Partial<Record<string, unknown>>;
export type Backup = Map<string, BackupRecord>;

const headOf = (file: File) => file.slice(0, HEAD_BYTES).text();

export async function isBackup(file: File): Promise<boolean> {
  return /\.backup$/i.test(file.name) || FIRST_LINE.test(await headOf(file).catch(() => ""));
}

/** A save does without a picture that cannot be read. */
function readPicture(text: unknown): Uint8Array | undefined {
  try {
    return fromBase64(text as string);
  } catch {
    return undefined;
  }
}

function asLines(records: Map<string, BackupRecord>, withPictures: boolean): Blob {
  const lines = [...records].map(([key, { thumbnail, ...record }]) => {
    const picture = withPictures && thumbnail instanceof Uint8Array ? toBase64(thumbnail) : undefined;
    return `${JSON.stringify([key, { ...record, thumbnail: picture }])}\n`;
  });
  return new Blob(lines);
}

/** It never makes a file that `readBackup` would refuse. */
export async function backUp(store: Store): Promise<Blob> {
  const records = await store.read("");
  if (!records.isWhole && store.lasting) throw new Error("The browser could not read your saves. Try again.");
  const all = records.all<BackupRecord>();
  let lines = asLines(all, true);
  if (lines.size > LARGEST_MEBIBYTES << 20) lines = asLines(all, false);
  if (lines.size > LARGEST_MEBIBYTES << 20 || all.size > MOST_RECORDS)
    throw new Error("There is too much for one backup. Delete some saves, and try again.");
  const packed = await new Response(lines.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return new Blob([`gloom-backup ${VERSION}\n`, packed], { type: "application/octet-stream" });
}

async function unpack(packed: Blob): Promise<string> {
  const text = await packed
    .arrayBuffer()
    .then((buffer) => inflate(new Uint8Array(buffer), "gzip", LARGEST_MEBIBYTES << 20))
    .then((contents) => contents?.text())
    .catch((cause: unknown) => {
      throw new Error(DAMAGED, { cause });
    });
  if (text === undefined) throw new Error(TOO_LARGE);
  return text;
}

function parseLine(line: string): [string, BackupRecord] {
  try {
    const [key, record] = JSON.parse(line) as [unknown, BackupRecord];
    if (typeof key !== "string" || typeof record !== "object") throw new TypeError("Not a record");
    if (record.thumbnail !== undefined) record.thumbnail = readPicture(record.thumbnail);
    return [key, record];
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

/** Reads all of it before anything is changed. It rejects with the file's name and the reason. */
export async function readBackup(file: File): Promise<Backup> {
  try {
    if (file.size > LARGEST_MEBIBYTES << 20) throw new Error(TOO_LARGE);
    const [firstLine, version] = FIRST_LINE.exec(await headOf(file)) ?? [];
    if (!firstLine) throw new Error("It is not a backup of this game.");
    if (Number(version) > VERSION)
      throw new Error("It comes from a newer version of the game; update to open it.");
    const lines = (await unpack(file.slice(firstLine.length))).trimEnd().split("\n", MOST_RECORDS + 1);
    if (lines.length > MOST_RECORDS) throw new Error(TOO_MANY);
    return new Map(lines.filter(Boolean).map(parseLine));
  } catch (cause) {
    throw new Error(`Could not restore ${file.name}. ${sentence(cause)}`, { cause });
  }
}
