// The host's choice of game, and of lives for combat.

import type { Offer } from "../shared/engine";
import type { Context } from "../shared/context";
import { find } from "../shared/dom";
import { say } from "../shared/words";

export class GameList {
  readonly #context: Context;
  readonly #select: HTMLSelectElement;
  readonly #lives: HTMLInputElement;
  readonly #livesLabel: HTMLElement;
  /** The recent co-op games, newest first. */
  #kept: Offer[] = [];
  /** Whether the host has chosen a game since the list was last refreshed. */
  #hasChosen = false;

  constructor(context: Context, section: HTMLElement) {
    this.#context = context;
    this.#select = find(section, "select") as HTMLSelectElement;
    this.#lives = find(section, "[name=lives]") as HTMLInputElement;
    this.#livesLabel = find(section, ".lives");
    this.#select.onchange = () => {
      this.#hasChosen = true;
      this.#showLives();
    };
  }

  /** What starts the chosen game on both sides. */
  get plan(): string {
    return this.#chosen()?.plan ?? "";
  }

  /** Lists the games anew: at once, and again when the recent games have been read. */
  async refresh(): Promise<void> {
    const { game, signal } = this.#context;
    this.#hasChosen = false;
    this.#fill();
    const saves = await this.#context.recentGames();
    if (signal.aborted) return;
    this.#kept = saves.flatMap((save) => game.linkOfferOfSave(save) ?? []);
    this.#fill();
  }

  #fill(): void {
    const offers = this.#offers();
    const label = ({ mode, name }: Offer) => (mode === "combat" ? `Combat: ${name}` : `Co-op: ${name}`);
    const options = offers.map((offer) => new Option(say(this.#select, label(offer))));
    const previous = options.findIndex(({ text }) => text === this.#select.value);
    // A combat series stays chosen, for a rematch. After co-op, the first game is the one to carry on.
    const staysChosen = this.#hasChosen || offers[previous]?.mode === "combat";
    this.#select.replaceChildren(...options);
    this.#select.selectedIndex = staysChosen ? Math.max(previous, 0) : 0;
    this.#showLives();
  }

  #offers(): Offer[] {
    const { game, options } = this.#context;
    const offers = game.linkOffers(options.level, options.mode === "combat", this.#lives.valueAsNumber);
    const continuing = [...offers.filter(({ continues }) => continues), ...this.#kept];
    const distinct = continuing.filter(({ plan }, at) => continuing.findIndex((o) => o.plan === plan) === at);
    return [...distinct, ...offers.filter(({ continues }) => !continues)];
  }

  #chosen(): Offer | undefined {
    return this.#offers()[this.#select.selectedIndex];
  }

  #showLives(): void {
    const offer = this.#chosen();
    this.#livesLabel.hidden = this.#lives.disabled = offer?.mode !== "combat" || offer.continues;
  }
}
