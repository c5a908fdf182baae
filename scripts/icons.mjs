// Draws the app's icon.

import { PNG } from "pngjs";

const COLOURS = { ".": 0x0b0b0e, "-": 0x1d0c0c, "#": 0xf6efe0, "+": 0xc4b8a4, r: 0xe03a1e, d: 0x96170d };

/** The letter stays inside the circle that launchers crop icons to. */
const PIXELS = `
................
................
....--------....
...----------...
..----######--..
..---#######--..
..--+++-------..
..--++--------..
..--rr--rrrr--..
..--rrr---rr--..
..---ddddddd--..
..----dddddd--..
...----------...
....--------....
................
................`
  .trim()
  .split("\n");

/** The icon as a PNG file, `size` pixels square. */
export function icon(size) {
  const png = new PNG({ width: size, height: size });
  const cell = (position) => Math.floor((position * PIXELS.length) / size);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      png.data.writeUInt32BE(COLOURS[PIXELS[cell(y)][cell(x)]] * 0x100 + 0xff, (y * size + x) * 4);
    }
  }
  return PNG.sync.write(png);
}
