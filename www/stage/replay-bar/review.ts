// Plays the replay a second time, a little between frames, for the bar's marks and its verdict.

import type { Context } from "../../shared/context";
import { find } from "../../shared/dom";
import type { Mark, MarkKind, Review } from "../../shared/engine";
import { say, write } from "../../shared/words";

/** How long the page is kept from other work, and how many ticks run between looks at the clock. */
const SLICE_MS = 6;
const SLICE_TICKS = 100;
/** Marks that are closer than this part of the bar are drawn as one. */
const PLACES = 1000;

/** How high each kind of mark is, of 4. With their widths, this tells them apart without colour. */
const HEIGHTS: Record<MarkKind, number> = { level: 4, death: 3, kill: 1.6 };

class Marks {
  readonly #picture: HTMLElement;
  readonly #length: number;
  readonly #counts = { level: 0, death: 0, kill: 0 };
  readonly #drawn = new Set<string>();

  constructor(picture: HTMLElement, length: number) {
    [this.#picture, this.#length] = [picture, Math.max(length, 1)];
    for (const path of picture.children) path.setAttribute("d", "");
    this.add([]);
  }

  add(marks: Mark[]): void {
    for (const { kind, tick } of marks) {
      this.#counts[kind]++;
      const line = `M${Math.round((PLACES * tick) / this.#length) / PLACES} 4v-${HEIGHTS[kind]}`;
      if (this.#drawn.has(line)) continue;
      this.#drawn.add(line);
      const path = find(this.#picture, `.${kind}`);
      path.setAttribute("d", `${path.getAttribute("d") ?? ""}${line}`);
    }
    const { level, death, kill } = this.#counts;
    const counts = [
      level === 1 ? "1 level" : `${level} levels`,
      death === 1 ? "1 death" : `${death} deaths`,
      kill === 1 ? "1 kill" : `${kill} kills`,
    ].map((count) => say(this.#picture, count));
    this.#picture.ariaLabel = say(this.#picture, `Marks: ${counts.join(", ")}`);
  }
}

/** Returns the function that starts afresh, with whichever replay is being watched. */
export function attachReview({ game, signal }: Context, bar: HTMLElement): () => void {
  const verdict = find(bar, ".verdict");
  let review: Review | undefined;
  let timer: number | undefined;

  function stop(): void {
    clearTimeout(timer);
    review?.free();
    review = undefined;
  }

  function work(marks: Marks): void {
    if (!review) return;
    const end = performance.now() + SLICE_MS;
    let hasMore = true;
    while (hasMore && performance.now() < end) hasMore = game.advanceReview(review, SLICE_TICKS);
    marks.add(review.takeMarks());
    if (hasMore) {
      timer = setTimeout(() => work(marks));
      return;
    }
    write(verdict, review.verdict());
    verdict.dataset.passes = String(review.passes());
    stop();
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    stop();
    review = game.reviewReplay();
    if (!review) return;
    write(verdict, "Checking the run…");
    delete verdict.dataset.passes;
    const marks = new Marks(find(bar, ".marks"), game.replayLength());
    timer = setTimeout(() => work(marks));
  };
}
