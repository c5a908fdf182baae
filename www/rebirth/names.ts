// Finds which of the game's pictures a file is meant for.

/** Tools differ in what they put between words. */
const plain = (name: string) =>
  name
    .toLowerCase()
    .replace(/\.png$/, "")
    .replace(/[-_ ]/g, "_");

/**
 * Makes a function that gives the pictures whose names are within a file's name, as `floor1.png` is within
 * `floor1_upscayl_4x.png` but not `floor10.png`. `names` are those of src/textures.rs.
 */
export function matcher(names: string[]): (file: string) => string[] {
  const stems = names.filter((name) => name !== "").map((name) => ({ name, stem: plain(name) }));
  return (file) => {
    const whole = plain(file);
    const isWithin = (stem: string) =>
      whole
        .split(stem)
        .slice(1)
        .some((after) => !/^\d/.test(after));
    const found = stems.filter(({ stem }) => whole.includes(stem) && isWithin(stem));
    const isPartOfAnother = (stem: string) =>
      found.some((other) => other.stem !== stem && other.stem.includes(stem));
    return found.filter(({ stem }) => !isPartOfAnother(stem)).map(({ name }) => name);
  };
}

/** A pack's files by the pictures that they replace. A file with a picture's very name comes first. */
export function byPicture(files: Map<string, Blob>, names: string[]): Map<string, Blob> {
  const [match, known] = [matcher(names), new Set(names)];
  const pictures = new Map<string, Blob>();
  for (const [key, file] of files) {
    const [name, another] = known.has(key) ? [key] : match(key);
    if (name && !another && (name === key || !files.has(name))) pictures.set(name, file);
  }
  return pictures;
}
