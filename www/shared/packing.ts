// Base64 and decompression, for links and backups.

export function toBase64(bytes: Uint8Array): string {
  let letters = "";
  // A call takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 8192)
    letters += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + 8192)) as string;
  return btoa(letters);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
}

/** It gives up, with `undefined`, as soon as there are more than `mostBytes`. */
export async function inflate(
  bytes: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  mostBytes: number,
): Promise<Blob | undefined> {
  // A browser inflates all of a piece at once, to as much as a thousand times its size.
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (controller) =>
      at < bytes.length ? controller.enqueue(bytes.subarray(at, (at += 1024))) : controller.close(),
  });
  const reader = pieces.pipeThrough(new DecompressionStream(format)).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= mostBytes;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
