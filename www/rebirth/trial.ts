// Times a few small frames before Rebirth shows. A browser makes the page wait for a canvas that shows, and a weak
// card can take seconds over a first frame, or a large one.

/** A frame at the smallest scale that takes longer than so many milliseconds is too slow, even allowing for a late answer. */
const SLOW_MS = 60;
/** The first frame is not timed, as the driver finishes the shaders in it. */
const MOST_FRAMES = 3;

export class Trial {
  #frames = 0;
  #started = 0;
  #verdict: "quick" | "slow" | undefined;

  /** Takes the time at which the card is idle. Without a verdict, it is to be given another frame. */
  judge(now: number) {
    if (this.#frames > 1 && now - this.#started < SLOW_MS) this.#verdict ??= "quick";
    if (this.#frames++ === MOST_FRAMES) this.#verdict ??= "slow";
    this.#started = now;
    return this.#verdict;
  }
}
