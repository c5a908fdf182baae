import type { SoundFile } from "../../../worklet/mixer.ts";
import { Backlog } from "./backlog.ts";
import { openSource, type Source } from "./source.ts";

/** A context that may start takes a moment to; only one that is still silent after this is blocked. */
const START_MS = 400;
/** A context that says `running` has stalled if its clock stands still for so long. */
const STALL_MS = 1000;
/** The time constant of the fade around a suspension, and the wait for it to end. */
const FADE_SECONDS = 0.004;
const FADE_WAIT_MS = 80;

/** The game's sound in a page. Every call is safe at any time; without Web Audio the game is silent. */
export class Speaker {
  readonly #onBlockedChange: (blocked: boolean) => void;
  readonly #backlog = new Backlog();
  /** With the files, this is what a new mixer needs to take the place of one that has stalled. */
  readonly #history = new Backlog();
  readonly #files = new Map<string, SoundFile>();
  #context: AudioContext | undefined;
  #fader: GainNode | undefined;
  #source: Source | undefined;
  #suspended = false;
  #blocked = false;
  #timer: number | undefined;
  /** The time at which the context's clock has stopped, as it may on iOS after a spell in the background. */
  #stalledAt: number | undefined;
  /** Each new context that stalls too doubles it, so that a device that is only slow to wake gets its time. */
  #patience = STALL_MS;

  constructor(onBlockedChange: (blocked: boolean) => void) {
    this.#onBlockedChange = onBlockedChange;
    this.#start();
  }

  /** There is none if the browser has no sound to give. */
  get context(): AudioContext | undefined {
    return this.#context;
  }

  /** Whether the browser is holding the sound back until the player does something. */
  get blocked(): boolean {
    return this.#blocked;
  }

  /** Copies an unpacked sound effect to the mixer. */
  loadSample(id: number, bytes: Uint8Array): void {
    this.#load({ kind: "sample", id, bytes: bytes.slice() });
  }

  /** Copies an unpacked song to the mixer. */
  loadSong(id: number, bytes: Uint8Array): void {
    this.#load({ kind: "song", id, bytes: bytes.slice() });
  }

  /** Copies encoded commands to the mixer. */
  send(commands: Float64Array): void {
    if (commands.length === 0) return;
    this.#history.add(commands);
    if (this.#flush()) this.#source?.post(commands.slice());
    else this.#backlog.add(commands);
  }

  /** Starts the sound if the browser was holding it back. Call it in any user gesture. */
  unlock(): void {
    if (this.#suspended || !this.#context) return;
    if (this.#context.currentTime === this.#stalledAt) this.#replaceContext();
    if (this.#context.state !== "running") this.#context.resume().catch(ignore);
  }

  /** Fades out and stops all work, as for a hidden tab. */
  suspend(): void {
    if (this.#suspended) return;
    this.#suspended = true;
    this.#fadeTo(0);
    this.#after(FADE_WAIT_MS, () => void this.#context?.suspend().catch(ignore));
  }

  /** Goes on from where `suspend` stopped. */
  resume(): void {
    if (!this.#suspended) return;
    this.#suspended = false;
    this.#context?.resume().catch(ignore);
    this.#fadeTo(1);
    this.#review();
  }

  /** Gives up the audio device for good. */
  close(): void {
    this.#release();
    this.#files.clear();
  }

  #release(): void {
    clearTimeout(this.#timer);
    // Chromium keeps a closed context that had a worklet, and through a listener would keep the whole game.
    if (this.#context) this.#context.onstatechange = null;
    this.#context?.close().catch(ignore);
    this.#context = this.#fader = this.#source = this.#stalledAt = undefined;
    this.#setBlocked(false);
  }

  /** A stalled context may ignore `resume`. The song begins again in the new one. */
  #replaceContext(): void {
    const state = this.#history.take();
    this.#history.add(state);
    this.#backlog.add(state);
    this.#patience *= 2;
    this.#release();
    this.#start();
  }

  #start(): void {
    this.#open().catch((error: unknown) => {
      console.warn("Gloom has no sound:", error);
      this.close();
    });
  }

  async #open(): Promise<void> {
    // Otherwise an iPhone's silent switch mutes Web Audio.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) audioSession.type = "playback";

    const context = new AudioContext({ latencyHint: "interactive" });
    const fader = new GainNode(context);
    [this.#context, this.#fader] = [context, fader];
    context.onstatechange = () => {
      this.#review();
    };
    this.#review();

    const source = await openSource(context).catch((error: unknown) => {
      if (this.#context === context) throw error;
    });
    if (!source || this.#context !== context) return;
    source.node.connect(fader).connect(context.destination);
    this.#source = source;
    for (const file of this.#files.values()) source.post(file);
    this.#review();
  }

  #load(file: SoundFile): void {
    this.#source?.post(file);
    if (this.#context) this.#files.set(`${file.kind} ${String(file.id)}`, file);
  }

  /** Sends the backlog if the mixer can be heard, and says whether it can. */
  #flush(): boolean {
    if (!this.#source || this.#suspended || this.#context?.state !== "running") return false;
    const commands = this.#backlog.take();
    if (commands.length > 0) this.#source.post(commands);
    return true;
  }

  /** Follows the context's state, which the browser also changes: for a phone call, say. */
  #review(): void {
    if (!this.#context) return;
    if (this.#context.state === "running") this.#setBlocked(false);
    if (this.#suspended) return;
    this.#flush();
    if (this.#context.state === "running") this.#watchClock(this.#context);
    else this.#after(START_MS, () => this.#setBlocked(this.#context?.state !== "running"));
  }

  #watchClock(context: AudioContext): void {
    const time = context.currentTime;
    this.#after(this.#patience, () => {
      // With nothing connected yet, some browsers leave the clock at rest.
      const isStalled = context.currentTime === time && this.#source !== undefined;
      this.#stalledAt = isStalled ? time : undefined;
      if (!isStalled) this.#patience = STALL_MS;
      this.#watchClock(context);
      this.#setBlocked(isStalled);
    });
  }

  #after(milliseconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    if (this.#context) this.#timer = setTimeout(action, milliseconds);
  }

  #fadeTo(gain: number): void {
    this.#fader?.gain.setTargetAtTime(gain, this.#fader.context.currentTime, FADE_SECONDS);
  }

  #setBlocked(blocked: boolean): void {
    if (blocked === this.#blocked) return;
    this.#blocked = blocked;
    this.#onBlockedChange(blocked);
  }
}

/** A context refuses to change state only once it is closed. */
function ignore(): void {
  return;
}
