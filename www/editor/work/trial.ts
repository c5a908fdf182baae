// Plays the level in the real game, over the editor. Nothing of it is saved.

import type { GloomEventMap } from "../../api";
import { toData } from "../../data/layers";
import { layLevel } from "../../data/shared-level";
import { createStage, loadEngine, styles } from "../../element/launch";
import type { Settings } from "../../element/settings";
import { Shell } from "../../element/shell";
import { clock } from "../../shared/clock";
import type { Stage } from "../../stage";
import { type Point, START } from "../model/draft";
import { addThing } from "../model/fittings";
import { asShared } from "./files";
import type { Session } from "./session";

export interface Pose {
  at: Point;
  heading: number;
}

/** What leads away from the level. */
const HIDDEN = ["saves", "files", "editor", "link", "copylink", "video", "fullscreen"];

/** `host` must be new. With no pose, the player is at the level's own start. */
export async function startTrial(
  host: HTMLElement,
  session: Session,
  site: Settings,
  signal: AbortSignal,
  pose?: Pose,
): Promise<Stage> {
  const draft = pose
    ? addThing(session.draft.value, { kind: "player1", event: START, ...pose })
    : session.draft.value;
  const shared = asShared(session, draft);
  const engine = await loadEngine();
  const { data, level } = await layLevel(engine, toData(engine, session.art.files), shared);
  const shell = new Shell(host);
  shell.adopt(styles);
  const settings = { ...site, files: undefined, level, hide: HIDDEN, isTrial: true };
  const loaded = { engine, data, ownFiles: [], hasGames: false, replay: undefined };
  const stage = await createStage(shell.clearGame(), settings, loaded, signal);
  signal.addEventListener("abort", () => stage.destroy());
  shell.showGame([], false, () => stage.focus());
  stage.focus();
  return stage;
}

/** Says how the level has ended. Game over comes straight after the level's end, and has the last word. */
export function onOutcome(stage: Stage, signal: AbortSignal, tell: (words: string) => void): void {
  const on = <Type extends keyof GloomEventMap>(
    type: Type,
    describe: (event: GloomEventMap[Type]) => string,
  ) => stage.addEventListener(type, (event) => tell(describe(event as GloomEventMap[Type])), { signal });
  on(
    "levelend",
    ({ detail }) =>
      `Finished in ${clock(detail.ticks)}, with ${detail.kills} of ${detail.monsters} monsters killed.`,
  );
  on("gameover", () => "Game over.");
  on("error", ({ detail }) => detail.message);
}
