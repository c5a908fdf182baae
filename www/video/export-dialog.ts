// The dialog in which a player makes a video of a replay.

import { clock, TICKS_A_SECOND } from "../shared/clock";
import type { Context } from "../shared/context";
import { find, sentence, styleSheet } from "../shared/dom";
import { download } from "../shared/download";
import { addDialog, openDialog } from "../shared/open-dialog";
import { say, write } from "../shared/words";
import styles from "./export-dialog.css";
import markup from "./export-dialog.html";
import { type Codecs, findCodecs } from "./encoder";
import { watchApart } from "./footage";
import { Form } from "./form";
import { estimateBytes, type Format, type Plan, type Subject } from "./plan";
import { record } from "./record";

const sheet = styleSheet(styles);
const FORMATS: Format[] = ["mp4", "webm"];

const NO_ENCODER =
  "This browser cannot make videos. Export the replay, and use another browser or the command gloom render.";
const NOT_SECURE = "A browser makes videos only on a secure page, whose address starts with https.";
const NO_ENCODER_FOR_SIZE = "This browser cannot make a video of this size. Choose a smaller one.";
const NO_AAC = "This browser has no AAC, so the sound is Opus, which some players of MP4 lack.";

/** Until so much time has passed, the rate says little about the rest. */
const FIRST_ESTIMATE_MS = 2000;

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
const duration = (seconds: number) => clock(Math.ceil(seconds) * TICKS_A_SECOND);

/** Without a `subject`, it is of the replay that is being watched, which waits. Resolves when it has closed. */
export async function showVideoDialog(context: Context, subject?: Subject): Promise<void> {
  const { game } = context;
  const text = subject?.text ?? game.replay();
  if (text === undefined) throw new Error("Nothing has been played yet.");
  const dialog = subject
    ? new VideoDialog(context, subject)
    : new VideoDialog(context, { text, followed: game.followedPlayer() }, game.replayTick());
  const wasRunning = game.phase() === "watching" && !game.isPaused();
  if (wasRunning) game.holdReplay(true);
  // The player may have gone on while this script was on its way.
  if (game.phase() === "steering") game.pause();
  context.wake();
  await dialog.show();
  context.root.focus({ preventScroll: true });
  if (wasRunning) game.holdReplay(false);
}

/** A replay's length in ticks, and how long one lasts on average, which is longer in a slowed game. */
function measure({ game }: Context, subject: Subject) {
  const apart = watchApart(game, subject);
  const [length, seconds] = [apart.replayLength(), apart.replaySeconds()];
  apart.free();
  if (length === 0) throw new Error("Nothing has been played yet.");
  return { length, tickSeconds: seconds / length };
}

class VideoDialog {
  readonly #context: Context;
  readonly #subject: Subject;
  readonly #tickSeconds: number;
  readonly #dialog: HTMLDialogElement;
  readonly #form: Form;
  /** Looking at the fields and making a video take turns. */
  #work = Promise.resolve();
  /** Stops the video that is being made. */
  #making: AbortController | undefined;

  constructor(context: Context, subject: Subject, now?: number) {
    const { length, tickSeconds } = measure(context, subject);
    [this.#context, this.#subject, this.#tickSeconds] = [context, subject, tickSeconds];
    const dialog = (this.#dialog = addDialog(context.root, sheet, "video", markup));
    this.#form = new Form(context, this.#part("fieldset"), length, now);

    dialog.oninput = () => this.#attempt(() => this.#review());
    dialog.onkeydown = ({ key, target, isComposing }) => {
      if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) this.#start();
    };
    this.#part(".primary").onclick = () => this.#start();
    this.#part(".close").onclick = () => (this.#making ? this.#making.abort() : dialog.close());
    dialog.oncancel = (event) => {
      if (this.#making) event.preventDefault();
      this.#making?.abort();
    };
  }

  async show(): Promise<void> {
    const [dialog, { signal }] = [this.#dialog, this.#context];
    const stop = () => this.#making?.abort();
    signal.addEventListener("abort", stop);
    this.#attempt(() => this.#review());
    openDialog(dialog);
    this.#part(".primary").focus();
    await new Promise((resolve) => (dialog.onclose = resolve));
    stop();
    signal.removeEventListener("abort", stop);
    dialog.remove();
  }

  #attempt(action: () => Promise<unknown>): void {
    this.#work = this.#work.then(async () => {
      try {
        await action();
      } catch (error) {
        this.#say("", sentence(error));
      }
    });
  }

  /** Says what the fields would make, and returns that. It rejects with the reason if that cannot be made. */
  async #review(): Promise<{ plan: Plan; codecs: Codecs }> {
    const picture = this.#form.read();
    const found = await Promise.all(FORMATS.map((format) => findCodecs(format, picture)));
    this.#form.offer(FORMATS.filter((_, place) => found[place]));
    // The format may have had to change.
    const plan = { ...picture, format: this.#form.read().format };
    const codecs = found[FORMATS.indexOf(plan.format)];
    if (!codecs) throw new Error(await whyNoCodecs());
    const seconds = (plan.to - plan.from) * this.#tickSeconds;
    const bytes = estimateBytes(plan, seconds);
    const summary = `${duration(seconds)} at ${plan.width}×${plan.height}, about ${megabytes(bytes)}.`;
    this.#say(plan.format === "mp4" && codecs.audio !== "aac" ? `${summary} ${NO_AAC}` : summary);
    return { plan, codecs };
  }

  #start(): void {
    if (this.#making) return;
    const { signal } = (this.#making = new AbortController());
    this.#attempt(async () => {
      try {
        await this.#make(signal);
      } catch (error) {
        if (!signal.aborted) throw error;
        this.#say("Cancelled. Nothing was saved.");
      } finally {
        this.#making = undefined;
      }
    });
  }

  async #make(signal: AbortSignal): Promise<void> {
    const [context, subject, again] = [this.#context, this.#subject, this.#part(".again")];
    const { plan, codecs } = await this.#review();
    signal.throwIfAborted();
    Object.assign(again, { hidden: true, onclick: null });
    this.#say("Making the video…");
    const onProgress = this.#startProgress();
    this.#showBusy(true);
    const file = await record(context, { subject, plan, codecs, signal, onProgress }).finally(() =>
      this.#showBusy(false),
    );
    const name = `Gloom ${say(context.root, context.game.describe(subject.text))}.${plan.format}`;
    // A browser may refuse a download that comes long after the click.
    Object.assign(again, { hidden: false, onclick: () => download(name, file) }).click();
    this.#say(`The video is in your downloads: ${megabytes(file.size)}.`);
  }

  #showBusy(isBusy: boolean): void {
    if (!this.#dialog.open || this.#context.signal.aborted) return;
    for (const control of ["fieldset", ".primary"]) this.#part(control).toggleAttribute("disabled", isBusy);
    this.#part(".progress").hidden = !isBusy;
    write(this.#part(".close"), isBusy ? "Cancel" : "Close");
    this.#part(".close").focus();
    // The key or the click that started it must not cancel it, nor the one that cancelled it close the dialog.
    openDialog(this.#dialog);
  }

  #startProgress(): (done: number) => void {
    const [bar, words] = [this.#part("progress") as HTMLProgressElement, this.#part(".progress span")];
    const start = performance.now();
    const show = (done: number) => {
      const spent = performance.now() - start;
      const isSteady = spent > FIRST_ESTIMATE_MS && done > 0;
      const left = isSteady ? `, ${say(bar, `${duration((spent * (1 - done)) / done / 1000)} left`)}` : "";
      bar.value = done;
      words.textContent = `${Math.floor(100 * done)}%${left}`;
    };
    show(0);
    return show;
  }

  /** A screen reader reads out whatever is written, so what has not changed is left alone. */
  #say(status: string, problem = ""): void {
    for (const [role, english] of Object.entries({ status, alert: problem })) {
      const [line, text] = [this.#part(`[role=${role}]`), say(this.#dialog, english)];
      if (line.textContent !== text) line.textContent = text;
    }
  }

  #part(selector: string): HTMLElement {
    return find(this.#dialog, selector);
  }
}

async function whyNoCodecs(): Promise<string> {
  if (!isSecureContext) return NOT_SECURE;
  const small = await Promise.all(
    FORMATS.map((format) => findCodecs(format, { width: 320, height: 240, fps: 25 })),
  );
  return small.some(Boolean) ? NO_ENCODER_FOR_SIZE : NO_ENCODER;
}
