// Downloads a site's files and folders, but not those that the browser's copy is still good for.

import { fetchFile } from "../../shared/fetch";
import type { Copy } from "./copies";
import { LARGEST_MEBIBYTES, MEBIBYTE, TOTAL_MEBIBYTES } from "./limits";
import { LIST, type ListedFile, matches, parseList } from "./list";

/** A visitor who has a copy is not kept waiting for a silent host. */
const PATIENCE_WITH_COPY_SECONDS = 4;
const AT_A_TIME = 6;
const LARGEST_LIST_MEBIBYTES = 8;

/** The connection or the host failed, which says nothing about the file. */
export class Unreachable extends Error {}

export const isFolder = (address: string) => new URL(address).pathname.endsWith("/");

/** The last part of the path, as the file would be called if it were saved. */
function nameOf(address: string): string {
  const name = new URL(address).pathname.replace(/.*\//, "");
  try {
    return decodeURIComponent(name).replace(/[/\\]/g, "_");
  } catch {
    return name;
  }
}

interface Answer {
  /** None if the ETag was the known one. */
  bytes?: Uint8Array<ArrayBuffer>;
  stamp?: string | undefined;
}

export class Downloader {
  readonly #signal: AbortSignal;
  readonly #onProgress: (loaded: number, total: number) => void;
  readonly #patienceSeconds: number | undefined;
  #loaded = 0;
  /** As far as it is known yet. */
  #total = 0;

  constructor(signal: AbortSignal, onProgress: (loaded: number, total: number) => void, hasCopies: boolean) {
    this.#signal = signal;
    this.#onProgress = onProgress;
    this.#patienceSeconds = hasCopies ? PATIENCE_WITH_COPY_SECONDS : undefined;
  }

  /** Resolves to `kept` itself if the site still has the same. */
  copyOf(address: string, kept?: Copy): Promise<Copy> {
    return isFolder(address) ? this.#folder(address, kept) : this.#file(address, kept);
  }

  async #file(address: string, kept?: Copy): Promise<Copy> {
    const { bytes = new Uint8Array(), stamp } = await this.#get(address, { known: kept?.stamp });
    if (kept && stamp !== undefined && stamp === kept.stamp) return kept;
    // Many hosts answer for a missing file with a page of their own, and call it a success.
    if (/^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 100))))
      throw new Error(`${address} is a web page, not a game's file. A folder's address must end with "/".`);
    return { version: 1, address, stamp, files: new Map([[nameOf(address), bytes]]) };
  }

  async #folder(address: string, kept?: Copy): Promise<Copy> {
    const listAddress = new URL(LIST, address).href;
    const { bytes } = await this.#get(listAddress, { mebibytes: LARGEST_LIST_MEBIBYTES });
    const stamp = new TextDecoder().decode(bytes);
    if (stamp === kept?.stamp) return kept;
    const { name, files: listed } = parseList(listAddress, stamp);
    this.#expect(listed.reduce((sum, { size }) => sum + size, 0));

    const arrived = new Map<ListedFile, Uint8Array<ArrayBuffer>>();
    const waiting = [...listed];
    const work = async () => {
      for (let file; (file = waiting.shift());) {
        const old = kept?.files.get(`${name}/${file.path}`);
        const isGood = old && isSecureContext && (await matches(file, old));
        if (isGood) this.#advance(file.size);
        arrived.set(file, isGood ? old : await this.#listedFile(address, file));
      }
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, work)).finally(() => (waiting.length = 0));
    const files = listed.map(
      (file) => [`${name}/${file.path}`, arrived.get(file) ?? new Uint8Array()] as const,
    );
    return { version: 1, address, stamp, files: new Map(files) };
  }

  async #listedFile(folder: string, file: ListedFile): Promise<Uint8Array<ArrayBuffer>> {
    const address = new URL(file.path.split("/").map(encodeURIComponent).join("/"), folder).href;
    const { bytes } = await this.#get(address, { isExpected: true });
    if (bytes && (await matches(file, bytes))) return bytes;
    throw new Error(`${address} is not the file that ${LIST} lists. The site must run "gloom host" again.`);
  }

  async #get(
    address: string,
    { known = undefined as string | undefined, mebibytes = LARGEST_MEBIBYTES, isExpected = false },
  ): Promise<Answer> {
    // It ends the request early, with the reason.
    const early = new AbortController();
    const stop = () => early.abort(this.#signal.reason);
    let [status, size] = [0, 0];
    let stamp: string | undefined;
    const checkSize = (bytes: number) => {
      if (bytes > mebibytes * MEBIBYTE) throw new Error(`${address} is over the limit of ${mebibytes} MiB.`);
    };
    const orStop = (step: () => void) => {
      try {
        step();
      } catch (error) {
        early.abort(error);
      }
    };
    const onResponse = (response: Response) =>
      orStop(() => {
        status = response.status;
        if (!response.ok) return;
        stamp = response.headers.get("ETag") ?? undefined;
        if (known !== undefined && stamp === known) throw new Error("The copy is still good.");
        const length = Number(response.headers.get("Content-Length")) || 0;
        checkSize(length);
        if (!isExpected) this.#expect(length);
      });
    const onProgress = (sizeNow = size) =>
      orStop(() => {
        checkSize(sizeNow);
        this.#advance(sizeNow - size);
        size = sizeNow;
      });

    this.#signal.throwIfAborted();
    this.#signal.addEventListener("abort", stop);
    try {
      const options = {
        signal: early.signal,
        patienceSeconds: this.#patienceSeconds,
        onResponse,
        onProgress,
      };
      // The browser's own cache may answer, but only after it has asked the host.
      const blob = await fetchFile(address, { ...options, cache: "no-cache" });
      early.signal.throwIfAborted();
      return { bytes: new Uint8Array(await blob.arrayBuffer()), stamp };
    } catch (cause) {
      this.#signal.throwIfAborted();
      if (known !== undefined && stamp === known) return { stamp };
      const isRefused = status >= 400 && status < 500 && ![408, 429].includes(status);
      throw early.signal.aborted || isRefused ? cause : new Unreachable((cause as Error).message, { cause });
    } finally {
      this.#signal.removeEventListener("abort", stop);
    }
  }

  #expect(bytes: number): void {
    this.#total += bytes;
    this.#advance(0);
  }

  #advance(bytes: number): void {
    this.#loaded += bytes;
    const total = Math.max(this.#loaded, this.#total);
    if (total > TOTAL_MEBIBYTES * MEBIBYTE)
      throw new Error(`This site's files are over the limit of ${TOTAL_MEBIBYTES} MiB in all.`);
    this.#onProgress(this.#loaded, total);
  }
}
