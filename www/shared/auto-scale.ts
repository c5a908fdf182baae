// Adapts the resolution of Rebirth or the sharp view, so that frames keep up with the display.

export const SMALLEST = 0.3;
/** Frames are judged this many milliseconds at a time, and never fewer than so many. */
const SAMPLE = { time: 500, frames: 4 };
/** What a display is taken to do until it shows otherwise, in milliseconds a frame. */
const USUAL_PERIOD = 1000 / 60;
/** No display is slower than this. */
const LONGEST_PERIOD = 100;

export class AutoScale {
  /** The share of the screen's width and height to draw at. */
  scale = 1;
  #period = USUAL_PERIOD;
  #time = 0;
  #frames = 0;
  #longest = 0;
  /** What a frame took before the scale began to fall, or 0 if it is not falling. */
  #before = 0;
  /** Good spells in a row, and how many earn a larger picture. */
  #good = 0;
  #patience = 4;
  #justRose = false;
  #isScaled = true;

  /**
   * Takes the milliseconds since the last frame, which are 0 after a sleep.
   * Frames that are not drawn at this scale show only how fast the display is.
   */
  count(elapsed: number, isScaled = true) {
    if (elapsed === 0) return;
    if (isScaled !== this.#isScaled) this.#time = this.#frames = this.#longest = 0;
    this.#isScaled = isScaled;
    this.#time += elapsed;
    this.#longest = Math.max(this.#longest, elapsed);
    if (++this.#frames < SAMPLE.frames || this.#time < SAMPLE.time) return;
    // One hitch, such as a level's loading, says nothing of the scale.
    const mean = (this.#time - this.#longest) / (this.#frames - 1);
    this.#period = Math.min(this.#period, mean);
    if (isScaled) this.#judge(mean);
    this.#time = this.#frames = this.#longest = 0;
  }

  #judge(mean: number) {
    const rose = this.#justRose;
    this.#justRose = false;
    if (mean < 1.15 * this.#period) {
      this.#before = 0;
      if (++this.#good < this.#patience || this.scale === 1) return;
      this.scale = Math.min(this.scale * 1.1, 1);
      this.#good = 0;
      this.#justRose = true;
      return;
    }
    this.#good = 0;
    if (this.scale > SMALLEST) {
      this.#before ||= mean;
      if (rose) this.#patience = Math.min(this.#patience * 2, 120);
      // The cost goes with the number of pixels.
      const step = rose ? 1 / 1.1 : Math.max(Math.sqrt(this.#period / mean), 0.6);
      this.scale = Math.max(this.scale * step, SMALLEST);
    } else if (this.#before > 0 && mean > 0.9 * this.#before && mean < LONGEST_PERIOD) {
      // Fewer pixels did not help: the display itself is this slow, as on a low battery.
      this.#period = mean;
      this.scale = 1;
      this.#before = 0;
    }
  }
}
