/** The four bytes with which every PNG file starts. */
const SIGNATURE = 0x89504e47;

/** A picture's size from its header, which costs no decoding; `undefined` if it is not a PNG. */
export async function sizeOf(file: Blob): Promise<{ width: number; height: number } | undefined> {
  const header = new DataView(await file.slice(0, 24).arrayBuffer());
  if (header.byteLength < 24 || header.getUint32(0) !== SIGNATURE) return undefined;
  return { width: header.getUint32(16), height: header.getUint32(20) };
}
