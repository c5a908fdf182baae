// Chooses Rebirth's preset from how fast its frames come. The render scale reacts sooner, so it is tried first.

export const PRESETS = ["low", "medium", "high"] as const;
const HIGHEST = PRESETS.length - 1;
/** Frames are judged this many milliseconds at a time, and never fewer than so many. */
const SPELL = { time: 1000, frames: 4 };
/** In milliseconds a frame: fewer than 25 a second, with a little to spare, and as good as 60. */
const [SLOW, FAST] = [42, 19];
/** Slow spells in a row that lower the preset, and that show the lowest to be too much. */
const SPELLS_TO = { fall: 2, giveUp: 3 };

export class AutoPreset {
  /** Its place in `PRESETS`. */
  preset = HIGHEST;
  /** Whether nothing is left to try. */
  isTooSlow = false;
  #time = 0;
  #frames = 0;
  #longest = 0;
  /** Slow spells in a row, fast ones, and how many of those earn a higher preset. */
  #slow = 0;
  #fast = 0;
  #patience = 5;

  /** Takes the milliseconds between two frames, and whether the render scale is as high as it may go. */
  count(elapsed: number, isFullScale: boolean) {
    if (elapsed === 0) return;
    this.#time += elapsed;
    this.#longest = Math.max(this.#longest, elapsed);
    if (++this.#frames < SPELL.frames || this.#time < SPELL.time) return;
    // One hitch, such as a level's loading, says nothing of the preset.
    const mean = (this.#time - this.#longest) / (this.#frames - 1);
    this.#time = this.#frames = this.#longest = 0;
    this.#slow = mean > SLOW ? this.#slow + 1 : 0;
    this.#fast = mean < FAST && isFullScale ? this.#fast + 1 : 0;
    this.isTooSlow = this.#slow >= SPELLS_TO.giveUp;
    if (this.#slow >= SPELLS_TO.fall && this.preset > 0) {
      this.preset--;
      this.#slow = 0;
      this.#patience *= 2;
    } else if (this.#fast >= this.#patience && this.preset < HIGHEST) {
      this.preset++;
      this.#fast = 0;
    }
  }
}
