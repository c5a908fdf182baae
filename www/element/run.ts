// One go at the game, from the first download until it is stopped or fails.

import type { Engine } from "../shared/engine";
import { LackingData } from "../shared/run-link";
import type { Stage } from "../stage";
import { loadLauncher } from "./load-launcher";
import type { Step } from "./screens";
import type { Settings } from "./settings";
import type { Shell } from "./shell";

/** How long a download may bring nothing before the player is offered something else. */
const STALL_MS = 6000;

export interface RunListener {
  progress(loaded: number, total: number): void;
  stalled(stalled: boolean): void;
}

export class Run {
  /** How far starting has got. */
  step: Step = "engine";
  /** What the player should know about the data. */
  notes: string[] = [];
  readonly #stopper = new AbortController();
  readonly signal = this.#stopper.signal;
  /** What the page's Content-Security-Policy has refused to download. */
  #refused?: string;

  #engine?: Engine;
  #stage?: Stage;

  /** An `earlier` run that got no further than the download hands on its engine, which holds what arrived. */
  constructor(
    public settings: Settings,
    earlier?: Run,
  ) {
    if (earlier) this.#engine = earlier.#engine;
  }

  /** Rejects as soon as the run is stopped, whatever it is waiting for. */
  start(shell: Shell, listener: RunListener): Promise<Stage> {
    return new Promise((resolve, reject) => {
      this.signal.addEventListener("abort", () => reject(this.signal.reason as Error), { once: true });
      this.#startOrExplain(shell, listener).then(resolve, reject);
    });
  }

  stop(): void {
    this.#stopper.abort();
    const stage = this.#stage;
    this.#stage = undefined;
    stage?.destroy();
  }

  async #startOrExplain(shell: Shell, listener: RunListener): Promise<Stage> {
    const { signal } = this;
    const noteRefusal = ({ effectiveDirective, disposition, blockedURI }: SecurityPolicyViolationEvent) => {
      if (effectiveDirective === "connect-src" && disposition === "enforce") this.#refused ??= blockedURI;
    };
    document.addEventListener("securitypolicyviolation", noteRefusal, { signal });
    try {
      return await this.#load(shell, listener);
    } catch (cause) {
      if (cause instanceof LackingData) this.step = "files";
      // The browser reports a refusal in a task of its own, which may come after the failure.
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
      if (!this.#refused) throw cause;
      const message = `This page's Content-Security-Policy does not allow ${this.#refused}. Add its origin to connect-src.`;
      throw new Error(message, { cause });
    } finally {
      document.removeEventListener("securitypolicyviolation", noteRefusal);
    }
  }

  async #load(shell: Shell, listener: RunListener): Promise<Stage> {
    const { signal } = this;
    const container = shell.clearGame();
    const launcher = await loadLauncher();
    launcher.prefetchSmallParts(this.settings);
    signal.throwIfAborted();
    const engine = (this.#engine ??= await launcher.loadEngine());
    signal.throwIfAborted();

    // A run that is to be opened decides which game is played.
    this.step = "replay";
    const wanted = await launcher.wantedData(this.settings);
    const settings = (this.settings = {
      ...this.settings,
      builtIn: wanted?.builtIn ?? this.settings.builtIn,
    });

    this.step = "data";
    const { notes, ...obtained } = await this.#watch(listener, (moved) =>
      launcher.loadData(
        engine,
        settings,
        signal,
        (loaded, total) => {
          moved();
          if (!signal.aborted) listener.progress(loaded, total);
        },
        wanted?.digest,
      ),
    );
    this.#engine = undefined;
    this.notes = notes;
    launcher.prefetchLargeParts(settings);

    this.step = "replay";
    const address = settings.replay;
    const replay =
      address && (await this.#watch(listener, (moved) => launcher.loadReplay(address, signal, moved)));

    this.step = "game";
    await shell.worded;
    shell.adopt(launcher.styles);
    return (this.#stage = await launcher.createStage(
      container,
      settings,
      { ...obtained, engine, replay },
      signal,
    ));
  }

  /** Says when a download has not `moved` for a while, and when it does again. */
  async #watch<Result>(listener: RunListener, download: (moved: () => void) => Promise<Result>) {
    let stalled = false;
    let timer: number | undefined;
    const setStalled = (value: boolean) => {
      if (value !== stalled && !this.signal.aborted) listener.stalled((stalled = value));
    };
    // The built-in game comes in one piece, with no word of its progress.
    const reportsProgress = !(this.step === "data" && this.settings.builtIn && !this.settings.files);
    const moved = () => {
      setStalled(false);
      clearTimeout(timer);
      if (reportsProgress) timer = setTimeout(() => setStalled(true), STALL_MS);
    };
    moved();
    try {
      return await download(moved);
    } finally {
      clearTimeout(timer);
    }
  }
}
