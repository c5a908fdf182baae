// One go at the game, from the first download until it is stopped or fails.

import type { Engine } from "../engine";
import type { Stage } from "../stage";
import { compile } from "../wasm";
import type { Step } from "./screens";
import type { Settings } from "./settings";
import type { Shell } from "./shell";

/** How long a download may bring nothing before the player is offered something else. */
const STALL_MS = 6000;

export interface RunListener {
  progress(loaded: number, total: number): void;
  stalled(stalled: boolean): void;
}

/** Downloads the engine and the script that drives it, both at once. */
export async function loadLauncher() {
  const [launcher] = await Promise.all([
    import("./launch").catch((cause: unknown) => {
      throw new Error("Could not download the game's script. Check the connection, and reload the page.", {
        cause,
      });
    }),
    compile("gloom-engine.wasm"),
  ]);
  return launcher;
}

export class Run {
  /** How far starting has got. */
  step: Step = "engine";
  stage?: Stage;
  /** What the player should know about the data. */
  notes: string[] = [];
  readonly #stopper = new AbortController();
  readonly signal = this.#stopper.signal;
  /** What the page's Content-Security-Policy has refused to download. */
  #refused?: string;

  #engine?: Engine;

  /** An `earlier` run that got no further than the download hands on its engine, which holds what arrived. */
  constructor(
    readonly settings: Settings,
    earlier?: Run,
  ) {
    if (earlier) this.#engine = earlier.#engine;
  }

  async start(shell: Shell, listener: RunListener): Promise<Stage> {
    const { settings, signal } = this;
    const container = shell.clearGame();
    const noteRefusal = ({ effectiveDirective, disposition, blockedURI }: SecurityPolicyViolationEvent) => {
      if (effectiveDirective === "connect-src" && disposition === "enforce") this.#refused ??= blockedURI;
    };
    document.addEventListener("securitypolicyviolation", noteRefusal, { signal });
    try {
      const launcher = await loadLauncher();
      signal.throwIfAborted();
      const engine = (this.#engine ??= await launcher.loadEngine());
      signal.throwIfAborted();
      this.step = "data";
      const { data, notes } = await this.#watch(listener, (onProgress) =>
        launcher.loadData(engine, settings, signal, onProgress),
      );
      this.step = "game";
      this.#engine = undefined;
      this.notes = notes;
      shell.adopt(launcher.styles);
      return (this.stage = await launcher.createStage(container, engine, data, settings, signal));
    } catch (cause) {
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

  stop(): void {
    this.#stopper.abort();
    const { stage } = this;
    this.stage = undefined;
    stage?.destroy();
  }

  /** Passes on a download's progress, and says when there has been none for a while. */
  async #watch<Result>(
    listener: RunListener,
    download: (onProgress: RunListener["progress"]) => Promise<Result>,
  ) {
    let stalled = false;
    let timer: number | undefined;
    const setStalled = (value: boolean) => {
      if (value !== stalled && !this.signal.aborted) listener.stalled((stalled = value));
    };
    const wait = () => {
      clearTimeout(timer);
      if (!this.settings.builtIn) timer = setTimeout(() => setStalled(true), STALL_MS);
    };
    wait();
    try {
      return await download((loaded, total) => {
        if (this.signal.aborted) return;
        wait();
        setStalled(false);
        listener.progress(loaded, total);
      });
    } finally {
      clearTimeout(timer);
    }
  }
}
