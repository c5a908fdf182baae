// Plays a part of a replay frame by frame, in a game of its own.

import { TICKS_A_SECOND } from "../shared/clock";
import type { Game } from "../shared/engine";
import type { Plan, Subject } from "./plan";

const TICK_MICROSECONDS = 1e6 / TICKS_A_SECOND;
/** So much is played before the part, so that a sound which starts just before it is heard. */
const RUN_UP_TICKS = 3 * TICKS_A_SECOND;

/** Another game with a game's data and options, at the start of a replay. The caller frees it. */
export function watchApart(model: Game, { text, earlier, followed }: Subject): Game {
  const game = model.twin();
  try {
    game.watch(text, earlier);
    game.followPlayer(followed);
    return game;
  } catch (error) {
    game.free();
    throw error;
  }
}

export class Footage {
  readonly #game: Game;
  readonly #plan: Plan;
  #frames = 0;

  constructor(game: Game, plan: Plan) {
    [this.#game, this.#plan] = [game, plan];
    // At the game's own rate, each frame is exactly a tick's picture.
    game.impose("smooth-frames", plan.fps === TICKS_A_SECOND ? "off" : "on");
    game.showHud(plan.showsHud);
    // What has been said so far is of sounds that the game does without.
    while (game.nextEvent());
  }

  /** Goes some of the way to the run-up, and says whether it is there. */
  seek(): boolean {
    const isThere = this.#game.seekReplayTowards(Math.max(this.#plan.from - RUN_UP_TICKS, 0));
    this.#takeEvents();
    return isThere;
  }

  /** Lets one frame's time pass, and says where that frame lies. */
  next(): "before" | "within" | "after" {
    const [game, { fps, from, to }] = [this.#game, this.#plan];
    // Rounded up, so that no tick falls just after its frame.
    const timeOf = (frame: number) => Math.ceil((frame * 1e6) / fps);
    game.advance(timeOf(this.#frames + 1) - timeOf(this.#frames));
    this.#frames++;
    // Going from one level to the next takes no frame of its own.
    for (let news; (news = this.#takeEvents());) {
      if (news === "over") return "after";
      game.advance(TICK_MICROSECONDS);
    }
    const tick = game.replayTick();
    return tick <= from ? "before" : tick <= to ? "within" : "after";
  }

  /** How much of the part has been played, from 0 to 1. */
  get progress(): number {
    const { from, to } = this.#plan;
    return Math.max(this.#game.replayTick() - from, 0) / (to - from);
  }

  /** What follows, if a level has ended. A replay that goes astray is an error. */
  #takeEvents(): "next level" | "over" | undefined {
    let news: "next level" | "over" | undefined;
    for (let event; (event = this.#game.nextEvent());) {
      if (event.type === "notice") throw new Error(event.message);
      if (event.type === "levelend") news = "over";
      if (event.type === "levelstart" && news) news = "next level";
    }
    return news;
  }
}
