// A QR code, for a friend who is in the room with a phone.

import { encode, type QrCodeGenerateResult } from "uqr";

/** In pixels, so that a saved copy of the picture can be scanned too. */
const SQUARE = 4;

/** False if the text is more than a QR code can hold. */
export function drawQrCode(canvas: HTMLCanvasElement, text: string): boolean {
  let code: QrCodeGenerateResult;
  try {
    // The standard asks for a white margin of four squares.
    code = encode(text, { border: 4 });
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
  canvas.width = canvas.height = code.size * SQUARE;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  code.data.forEach((row, y) =>
    row.forEach((isDark, x) => {
      pen.fillStyle = isDark ? "#000" : "#fff";
      pen.fillRect(x * SQUARE, y * SQUARE, SQUARE, SQUARE);
    }),
  );
  return true;
}
