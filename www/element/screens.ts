// What the cover says, and which choices it offers.

import type { Action, Screen } from "./cover";
import { fromTitle, hides, offersOtherGame, type Settings } from "./settings";

/** What the cover's buttons can do. */
export interface Choices {
  play(settings: Settings): void;
  openFiles(): void;
}

/** The part of starting up that went wrong or is slow. At "files", a run needs some that the player has not added. */
export type Step = "engine" | "data" | "replay" | "files" | "game";

/** The game that `settings` do not select: the built-in one, or Gloom. */
export function otherGame(settings: Settings): Settings {
  return { ...fromTitle(settings), builtIn: !settings.builtIn };
}

function actions(settings: Settings, choices: Choices) {
  const play = (label: string, next: Settings): Action => ({ label, run: () => choices.play(next) });
  return {
    play: play("Play", settings),
    retry: play("Try again", settings),
    title: play("Go to the title", fromTitle(settings)),
    other:
      offersOtherGame(settings) &&
      play(settings.builtIn ? "Play Gloom" : "Play the built-in game (not Gloom)", otherGame(settings)),
    files: !hides(settings, "files") && { label: "Use your own files", run: () => choices.openFiles() },
  };
}

export function poster(settings: Settings, choices: Choices): Screen {
  const { play, other, files } = actions(settings, choices);
  return { main: play, others: [other, files] };
}

export function loading(settings: Settings, choices: Choices): Screen {
  const { other, files } = actions(settings, choices);
  return { status: "Loading…", loading: true, others: settings.builtIn ? [] : [other, files] };
}

export function stalled(step: Step, settings: Settings, choices: Choices): Screen {
  const { title, other, retry, files } = actions(settings, choices);
  return {
    status: "The download has stalled. Still trying…",
    loading: true,
    main: step === "replay" ? title : other,
    others: [retry, files],
  };
}

export function failed(error: string, step: Step, settings: Settings, choices: Choices): Screen {
  const { retry, title, other, files } = actions(settings, choices);
  if (step === "engine") return { error, main: retry, others: [] };
  if (step === "data" && settings.builtIn) return { error, main: retry, others: [other] };
  if (step === "data") return { error, main: other, others: [retry, files] };
  if (step === "files") return { error, main: files, others: [title] };
  const direct =
    settings.level ?? settings.mode ?? settings.replay ?? settings.recordings ?? settings.invitation;
  return { error, main: direct ? title : retry, others: [direct ? retry : other, files] };
}

/** Neither Gloom nor the built-in game can be downloaded. Nor can the readers of the player's files, which come with it. */
export function offline(error: string, settings: Settings, choices: Choices): Screen {
  return { error, main: actions(settings, choices).retry, others: [] };
}
