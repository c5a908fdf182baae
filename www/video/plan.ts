// What a video is to be, how large it will come out, and the limits on that.

import { TICKS_A_SECOND } from "../shared/clock";
import type { Run } from "../shared/context";

export type Look = "original" | "sharp" | "rebirth";
export type Format = "mp4" | "webm";

export interface Subject extends Run {
  /** The one of two players whose view is to fill the picture. */
  followed?: number | undefined;
}

export interface Picture {
  /** Both are even, as ordinary players take no others. */
  width: number;
  height: number;
  /** At least 25, and a divisor of half the sample rate. */
  fps: number;
}

export interface Plan extends Picture {
  look: Look;
  format: Format;
  showsHud: boolean;
  /** The video has the ticks after `from`, up to and including `to`. They are counted through all levels. */
  from: number;
  to: number;
}

/** The browser holds the whole file until it is saved, and the muxer holds a record of each frame. */
export const MOST_BYTES = 2e9;
const MOST_SECONDS = 2 * 60 * 60;
export const TOO_LARGE =
  "A video made here can have at most 2 GB and two hours. Choose a shorter part or a smaller size.";

/** In bits a second. */
export const SOUND_BITRATE = 128_000;

/** In bits a second: 5 million for 1280×720 at 25 frames. More pixels, and more frames, need fewer bits each. */
export function pictureBitrate({ width, height, fps }: Picture): number {
  const rate = 5e6 * ((width * height) / (1280 * 720)) ** 0.75 * Math.sqrt(fps / TICKS_A_SECOND);
  return Math.round(Math.max(rate, 1.5e6));
}

/** About how many bytes a video will have. It throws if that is past the limits. */
export function estimateBytes(picture: Picture, seconds: number): number {
  const bytes = ((pictureBitrate(picture) + SOUND_BITRATE) * seconds) / 8;
  if (bytes > MOST_BYTES || seconds > MOST_SECONDS) throw new Error(TOO_LARGE);
  return bytes;
}
