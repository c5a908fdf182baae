// The games that a player can choose among, each with its title picture.

import type { Data, Engine } from "../shared/engine";
import { add } from "../shared/dom";
import { say, wordsOf } from "../shared/words";
import type { Bundle } from "./bundles";
import { type Game, gamesOf, hasOwnGame } from "./games";
import { toLayers } from "./layers";
import { hostedBundles } from "./selections";

export class GameList {
  readonly #engine: Engine;
  readonly #scope: string;
  readonly #list: HTMLElement;
  readonly #choose: (game: Game, isPlayed: boolean) => void;
  /** By the keys of their bundles. */
  readonly #cards = new Map<string, HTMLButtonElement>();

  constructor(
    engine: Engine,
    scope: string,
    list: HTMLElement,
    choose: (game: Game, isPlayed: boolean) => void,
  ) {
    this.#engine = engine;
    this.#scope = scope;
    this.#list = list;
    this.#choose = choose;
  }

  /** Has a card made afresh, as its files have been replaced. */
  forget(bundle: Bundle): void {
    this.#cards.delete(bundle.key);
  }

  /** With `isElsewhere`, the game that the player chose last is not the one being played. */
  async show(bundles: Bundle[], isElsewhere: boolean): Promise<void> {
    const games = hasOwnGame(bundles) ? gamesOf(bundles) : [];
    const inUse = games.filter((game) => game.every((bundle) => bundle.inUse)).at(-1);
    const cards: HTMLButtonElement[] = [];
    for (const game of games) {
      const key = game.map((bundle) => bundle.key).join();
      const card = this.#cards.get(key) ?? (await this.#makeCard(game));
      const isPlayed = game === inUse && !isElsewhere;
      this.#cards.set(key, card);
      card.ariaCurrent = String(isPlayed);
      card.onclick = () => this.#choose(game, isPlayed);
      cards.push(card);
    }
    // Moving a card would take the keyboard's focus from it.
    const shown = [...this.#list.children];
    const isSame = shown.length === cards.length && cards.every((card, place) => card === shown[place]);
    if (!isSame) this.#list.replaceChildren(...cards);
    this.#list.hidden = cards.length === 0;
  }

  focus(): void {
    this.#list.querySelector<HTMLElement>("[aria-current=true]")?.focus();
  }

  /** Gloom's own picture comes from what is stored of the download, so that the list asks nothing of the network. */
  async #makeCard(game: Game): Promise<HTMLButtonElement> {
    const download = await this.#engine.Download.stored(this.#scope);
    const hosted = hostedBundles.get(this.#scope);
    const layers = toLayers(this.#engine, [...(hosted ?? []), ...game]);
    const data = layers.over(download);
    layers.free();
    try {
      const names = new Intl.ListFormat(wordsOf(this.#list)?.lang ?? "en").format(
        game.map(({ name }) => name),
      );
      return cardFor(data, names || say(this.#list, hosted ? "This site's" : "The download"));
    } finally {
      data.free();
    }
  }
}

function cardFor(data: Data, source: string): HTMLButtonElement {
  const card = Object.assign(document.createElement("button"), { type: "button" as const });
  const canvas = add(card, "canvas", "title");
  const pixels = data.titlePicture();
  if (pixels) {
    const picture = new ImageData(new Uint8ClampedArray(pixels), data.titleWidth());
    Object.assign(canvas, { width: picture.width, height: picture.height });
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
  }
  add(card, "span", "name").textContent = data.title();
  add(card, "span", "hint").textContent = source;
  return card;
}
