// A file that is written piece by piece. It is a Blob all along, which the browser may keep on its disk.

import { MOST_BYTES, TOO_LARGE } from "./plan";

export class GrowingFile {
  #contents = new Blob();

  /** A muxer goes back to fill in lengths, and may leave a gap for later. */
  write(position: number, bytes: Uint8Array<ArrayBuffer>): void {
    const [old, end] = [this.#contents, position + bytes.length];
    if (end > MOST_BYTES) throw new Error(TOO_LARGE);
    const gap = new Uint8Array(Math.max(position - old.size, 0));
    this.#contents = new Blob([old.slice(0, position), gap, bytes, old.slice(end)]);
  }

  async finish(type: string): Promise<Blob> {
    // A browser that had no room for a Blob says so only when it is read.
    await this.#contents
      .slice(-1)
      .arrayBuffer()
      .catch((cause: unknown) => {
        throw new Error("The browser has no room for this video. Choose a shorter part or a smaller size.", {
          cause,
        });
      });
    return new Blob([this.#contents], { type });
  }
}
