// Keeps what two pages say through a signalling server from that server, and from its other users.

import { fromBase64, toBase64 } from "../shared/packing";

const NONCE_BYTES = 12;

export type Side = "host" | "guest";

const utf8 = (text: string) => new TextEncoder().encode(text);

export class Seal {
  readonly #key: CryptoKey;
  readonly #room: string;

  private constructor(key: CryptoKey, room: string) {
    this.#key = key;
    this.#room = room;
  }

  /** `secret` is a code or two. Each holds a random ICE password of at least 128 bits. */
  static async of(secret: string): Promise<Seal> {
    const derive = (use: string) => crypto.subtle.digest("SHA-256", utf8(`gloom-link 1 ${use}\n${secret}`));
    const key = await crypto.subtle.importKey("raw", await derive("key"), "AES-GCM", false, [
      "encrypt",
      "decrypt",
    ]);
    const room = new Uint8Array(await derive("room"), 0, 16);
    return new Seal(key, Array.from(room, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }

  /** What a side is called at the server. */
  name(side: Side): string {
    return `gloom-${this.#room}-${side}`;
  }

  async close(from: Side, text: string): Promise<string> {
    const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const cipher = { name: "AES-GCM", iv, additionalData: utf8(from) };
    const sealed = new Uint8Array(await crypto.subtle.encrypt(cipher, this.#key, utf8(text)));
    return toBase64(Uint8Array.of(...iv, ...sealed));
  }

  /** Nothing, unless that side sealed it with the same secret. */
  async open(from: Side, sealed: string): Promise<string | undefined> {
    try {
      const bytes = fromBase64(sealed);
      const cipher = { name: "AES-GCM", iv: bytes.subarray(0, NONCE_BYTES), additionalData: utf8(from) };
      return new TextDecoder().decode(
        await crypto.subtle.decrypt(cipher, this.#key, bytes.subarray(NONCE_BYTES)),
      );
    } catch {
      return undefined;
    }
  }
}
