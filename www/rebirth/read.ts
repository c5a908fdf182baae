// Finds an HD pack's pictures among what was picked or dropped.

import { type Chosen, listAll } from "../data/read";

const MOST_FILES = 10_000;
const MOST_MIB = 16;
const LONGEST_SIDE = 2048;
/** What src/textures.rs names a picture. */
const NAME = /^(?:(?:floor|roof).*|.+-\d{3})\.png$/;
/** The four bytes with which every PNG file starts. */
const SIGNATURE = 0x89504e47;

/** Why a file cannot be used, if it cannot. Its size is checked before it is decoded. */
async function faultOf(name: string, file: File): Promise<string | undefined> {
  if (!NAME.test(name)) return "is not named like txt1_1-000.png or floor1.png";
  if (file.size > MOST_MIB << 20) return `is larger than ${MOST_MIB} MiB`;
  const header = new DataView(await file.slice(0, 24).arrayBuffer());
  if (header.byteLength < 24 || header.getUint32(0) !== SIGNATURE) return "is not a PNG picture";
  if (Math.max(header.getUint32(16), header.getUint32(20)) > LONGEST_SIDE) {
    return `is more than ${LONGEST_SIDE} pixels wide or tall`;
  }
  return createImageBitmap(file).then(
    (bitmap) => {
      bitmap.close();
      return undefined;
    },
    () => "is damaged",
  );
}

/** The usable pictures by name, and a sentence on any others. It rejects with an error for the player to read. */
export async function readPictures(chosen: Chosen[]) {
  const listed = await listAll(chosen, MOST_FILES);
  if (listed.length > MOST_FILES) throw new Error(`A pack may have at most ${MOST_FILES} files.`);
  const [pictures, paths] = [new Map<string, Blob>(), new Map<string, string>()];
  const faults: string[] = [];
  for (const { path, file } of listed) {
    const name = path.replace(/.*\//s, "").toLowerCase();
    // macOS leaves a hidden file beside each real one.
    if (!name.endsWith(".png") || name.startsWith(".")) continue;
    const picture = await file();
    const fault = await faultOf(name, picture);
    if (fault) {
      faults.push(`${path} ${fault}`);
      continue;
    }
    const twin = paths.get(name);
    if (twin) throw new Error(`${twin} and ${path} are the same picture. Add one of them.`);
    paths.set(name, path);
    // A copy, or the pack would break when the player's own file is moved.
    pictures.set(name, new Blob([await picture.arrayBuffer()], { type: "image/png" }));
  }
  const more = faults.length > 1 ? `, and ${faults.length - 1} more cannot be used` : "";
  const leftOut = faults[0] && `${faults[0]}${more}.`;
  if (pictures.size === 0)
    throw new Error(leftOut ?? "There is no PNG file there. If the pack is a zip, unpack it first.");
  return { pictures, leftOut };
}
