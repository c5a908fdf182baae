// Text that travels in an address's fragment, which no server sees: `KIND=VERSION.DATA.NUMBER`.
// DATA is the text as UTF-8, in zlib's format and base64url. docs/runs.md describes it; this is a stored format.

const VERSION = 1;

/** Chromium's address bar holds 32 K characters, and a longer address cannot be copied from it. */
export const LONGEST_LINK = 32_000;

const CUT_SHORT = "This link is damaged or cut short. Ask for it again, or for a file in its place.";

export interface Packed {
  text: string;
  /** Its meaning is the kind's. It also makes the link end in a digit, which no chat program takes for punctuation. */
  number: number;
}

/** The address of `page` with the text in its fragment, or `undefined` if that would be too long. */
export async function packLink(page: URL, kind: string, { text, number }: Packed) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > LONGEST_LINK) return undefined;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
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
  const text = await inflate(data, largestMebibytes << 20).catch((cause: unknown) => {
    throw new Error(CUT_SHORT, { cause });
  });
  if (text === undefined) throw new Error(`This link holds more than the limit of ${largestMebibytes} MiB.`);
  return { text, number: Number(number) };
}

/** Gives up, with `undefined`, as soon as there are more than `mostBytes`. */
async function inflate(data: string, mostBytes: number): Promise<string | undefined> {
  // Mail breaks long lines, and Markdown puts a backslash before `_`.
  const letters = data.replace(/[^\w-]/g, "");
  const base64 = letters.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  // A browser inflates all of a piece at once, to as much as a thousand times its size.
  const pieces = new ReadableStream<BufferSource>({
    start(controller) {
      for (let at = 0; at < bytes.length; at += 1024) controller.enqueue(bytes.subarray(at, at + 1024));
      controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= mostBytes;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts).text();
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
