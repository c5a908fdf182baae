// A run or a level that travels in an address's fragment, which no server sees: `KIND=VERSION.DATA.NUMBER`.
// DATA is its bytes, in zlib's format and base64url. docs/runs.md describes it; this is a stored format.

import { fromBase64, inflate, toBase64 } from "./packing";

const VERSION = 1;

/** Chromium's address bar holds 32 K characters, and a longer address cannot be copied from it. */
export const LONGEST_LINK = 32_000;

const CUT_SHORT = "This link is damaged or cut short. Ask for it again, or for a file in its place.";

export interface Packed {
  contents: Blob;
  /** Its meaning is the kind's. It also makes the link end in a digit, which no chat program takes for punctuation. */
  number: number;
}

/** The address of `page` with the contents in its fragment, or `undefined` if that would be too long. */
export async function packLink(page: URL, kind: string, { contents, number }: Packed) {
  const stream = contents.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > LONGEST_LINK) return undefined;
  const data = toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const { href } = new URL(`#${kind}=${VERSION}.${data}.${number}`, page);
  return href.length <= LONGEST_LINK ? href : undefined;
}

/** Undoes percent-encoding, even several layers of it. Unlike `decodeURIComponent`, it bears with a stray `%`. */
const unescape = (fragment: string) =>
  fragment.replace(/%(?:25)*([0-9a-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** Reads a link's fragment, whatever a chat program has put after it or wrapped it with. */
export async function unpackLink(address: string, largestMebibytes: number): Promise<Packed> {
  const fragment = address.slice(address.indexOf("#") + 1);
  // Percent-encoding may have made it three times as long.
  if (fragment.length > 3 * LONGEST_LINK)
    throw new Error("This link is longer than any that the game makes.");
  const [, version, data, number = "0"] = /^\w+=(\d+)\.([^.]+)(?:\.(\d+))?/.exec(unescape(fragment)) ?? [];
  if (Number(version) > VERSION)
    throw new Error("This link comes from a newer version of the game; update to open it.");
  if (Number(version) !== VERSION || !data) throw new Error(CUT_SHORT);
  const contents = await unpack(data, largestMebibytes << 20).catch((cause: unknown) => {
    throw new Error(CUT_SHORT, { cause });
  });
  if (!contents) throw new Error(`This link holds more than the limit of ${largestMebibytes} MiB.`);
  return { contents, number: Number(number) };
}

async function unpack(data: string, mostBytes: number): Promise<Blob | undefined> {
  // Mail breaks long lines, and Markdown puts a backslash before `_`.
  const letters = data.replace(/[^\w-]/g, "");
  return inflate(fromBase64(letters.replaceAll("-", "+").replaceAll("_", "/")), "deflate", mostBytes);
}
