// What a player would see from the cursor, and the game itself.

import { useEffect, useRef } from "preact/hooks";
import { sentence } from "../../shared/dom";
import { type Bench, COMMANDS } from "../plan/commands";
import type { Desk } from "../plan/desk";
import { drawOnChange } from "../plan/plan";
import { onOutcome, type Pose, startTrial } from "../work/trial";
import { CommandButton } from "./controls";

const [WIDTH, HEIGHT] = [384, 240];

function draw(pen: CanvasRenderingContext2D, { session, cursor, heading }: Desk): void {
  const pixels = session.art.workshop.view(cursor.value.x, cursor.value.z, heading.value, WIDTH, HEIGHT);
  if (pixels) pen.putImageData(new ImageData(new Uint8ClampedArray(pixels), WIDTH), 0, 0);
  else pen.clearRect(0, 0, WIDTH, HEIGHT);
}

export function View({ bench }: { bench: Bench }) {
  const [{ desk }, canvas] = [bench, useRef<HTMLCanvasElement>(null)];
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    const watch = () => [desk.cursor.value, desk.heading.value, desk.session.review.value];
    return drawOnChange(watch, () => pen && desk.session.review.value && draw(pen, desk));
  }, [desk]);
  return (
    <div class="view">
      <canvas ref={canvas} width={WIDTH} height={HEIGHT} role="img" aria-label="The view from the cursor" />
      <div class="row">
        <CommandButton bench={bench} command={COMMANDS.lookLeft}>
          ↺
        </CommandButton>
        <CommandButton bench={bench} command={COMMANDS.play} />
        <CommandButton bench={bench} command={COMMANDS.lookRight}>
          ↻
        </CommandButton>
      </div>
    </div>
  );
}

export function Trial({
  bench: { editor, desk },
  pose,
  onEnd,
}: {
  bench: Bench;
  pose?: Pose | undefined;
  onEnd: () => void;
}) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    function end(message = ""): void {
      if (signal.aborted) return;
      editor.say(message);
      onEnd();
    }
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      end();
    }
    window.addEventListener("keydown", onKey, { signal, capture: true });
    // With the mouse locked, the browser takes Escape for itself.
    document.addEventListener("pointerlockchange", () => document.pointerLockElement ?? end(), { signal });
    void startTrial(host.current as HTMLElement, desk.session, editor.settings, signal, pose).then(
      (stage) => onOutcome(stage, signal, end),
      (error: unknown) => end(`The level cannot be played. ${sentence(error)}`),
    );
    return () => stop.abort();
  }, []);
  return (
    <section class="trial" aria-label="Playing the level">
      <div class="row">
        <button onClick={onEnd}>Back to the editor (Esc)</button>
      </div>
      <div ref={host} id="game" />
    </section>
  );
}
