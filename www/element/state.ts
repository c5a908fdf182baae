// The element's states. docs/embedding.md has the table of what each method does in each.
//
//   poster ── start(), a click or autoplay ──→ loading ──→ running ⇄ paused
//   stopped ─ start() or a click ────────────↗    └───────────┴──→ failed ── start() or a click ──→ loading
//
// stop() leads from any of them to stopped, and leaving the page from any other to poster.

import type { Stage } from "../stage";
import type { Run } from "./run";

export type State =
  | { name: "poster" }
  /** The poster again, but `autoplay` has no say. */
  | { name: "stopped" }
  | { name: "loading"; run: Run; started: Promise<void>; pauseAtStart: boolean }
  /** Paused too: the player can pause and go on without the element, so only the stage knows which. */
  | { name: "running"; run: Run; stage: Stage }
  /** The next run takes over what this one had downloaded. */
  | { name: "failed"; run: Run | undefined };
