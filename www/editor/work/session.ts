// The level that is open: its history, what is selected in it, and what the checks say of it.

import { batch, computed, effect, signal } from "@preact/signals";
import { sentence } from "../../shared/dom";
import { type Draft, type Report, tidy } from "../model/draft";
import { type Edit, NOTHING, type Selection } from "../model/selection";
import type { Art } from "./art";
import type { Contents, Level, Library } from "./library";

const MOST_UNDOS = 500;
/** The checks take a few frames, so they wait for a pause in the work. */
const REVIEW_DELAY_MS = 150;

export class Session {
  readonly level;
  readonly draft = computed(() => this.level.value.draft);
  readonly selection = signal(NOTHING);
  /** What the gesture in progress would make. */
  readonly ghost = signal<Edit | undefined>(undefined);
  /** It is behind the level for a moment after each change. */
  readonly review = signal<Report | undefined>(undefined);
  readonly past = signal<Contents[]>([]);
  readonly future = signal<Contents[]>([]);
  /** Whether a button is down on the plan. */
  readonly isBusy = signal(false);
  readonly #stops: (() => void)[];
  #seen: number;
  #saving = 0;
  #reviewed?: Level;

  constructor(
    level: Level,
    readonly art: Art,
    readonly library: Library,
    readonly say: (message: string) => void,
  ) {
    this.level = signal(level);
    this.#seen = level.time;
    this.#stops = [effect(() => this.#reviewSoon()), library.levels.subscribe(() => this.#follow())];
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  /** Makes an edit. If it is refused, the maker is told why and nothing changes. */
  edit(make: (draft: Draft, selection: Selection) => Edit | undefined): boolean {
    try {
      const made = make(this.draft.value, this.selection.value);
      if (!made) return false;
      batch(() => {
        this.change({ draft: tidy(made.draft) });
        this.selection.value = made.selection ?? this.selection.value;
      });
      return true;
    } catch (error) {
      this.say(sentence(error));
      return false;
    }
  }

  change(contents: Partial<Contents>): void {
    const before = this.#contents;
    if (JSON.stringify({ ...before, ...contents }) === JSON.stringify(before)) return;
    batch(() => {
      this.past.value = [...this.past.value.slice(1 - MOST_UNDOS), before];
      this.future.value = [];
      this.#set(contents);
    });
  }

  /** Goes a step back or on. */
  travel(from: Session["past"], to: Session["past"]): void {
    const contents = from.value.at(-1);
    if (!contents) return;
    batch(() => {
      [from.value, to.value] = [from.value.slice(0, -1), [...to.value, this.#contents]];
      this.selection.value = { ids: this.selection.value.ids };
      this.#set(contents);
    });
  }

  /** The checks' word on the level as it is now. */
  reviewNow(): Report {
    const { draft, tile, isArena } = this.level.peek();
    let report: Report;
    try {
      report = this.art.workshop.review(draft, tile, isArena);
    } catch (error) {
      const message = `The level cannot be built. ${sentence(error)}`;
      report = { problems: [{ severity: "error", message, place: undefined }], meters: [] };
    }
    return (this.review.value = report);
  }

  get #contents(): Contents {
    const { name, tile, isArena, draft } = this.level.peek();
    return { name, tile, isArena, draft };
  }

  #set(contents: Partial<Contents>): void {
    const { library } = this;
    library.askToLast();
    const time = Math.max(Date.now(), this.level.value.time + 1);
    const level = (this.level.value = { ...this.level.value, ...contents, time, writer: library.writer });
    this.#saving++;
    void library.save(level, this.#seen).then(({ id, name }) => {
      this.#saving--;
      if (id === level.id || id === this.level.value.id) return;
      this.level.value = { ...this.level.value, id, name };
      this.say(`Another tab has changed this level too, so yours is now “${name}”.`);
    });
  }

  /** Takes up what another tab has done to this level. Undo goes back on it. */
  #follow(): void {
    const own = this.level.peek();
    const stored = this.library.levels.peek().find(({ id }) => id === own.id);
    if (!stored || stored.time <= own.time || this.#saving > 0 || this.isBusy.peek()) return;
    this.#seen = stored.time;
    batch(() => {
      this.past.value = [...this.past.peek().slice(1 - MOST_UNDOS), this.#contents];
      [this.future.value, this.selection.value, this.level.value] = [[], NOTHING, stored];
    });
  }

  #reviewSoon(): () => void {
    const isDue = this.level.value !== this.#reviewed && !this.isBusy.value;
    const run = () => {
      this.#reviewed = this.level.peek();
      this.reviewNow();
    };
    const timer = isDue ? setTimeout(run, REVIEW_DELAY_MS) : undefined;
    return () => clearTimeout(timer);
  }
}
