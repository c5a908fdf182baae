// The game itself, over the editor.

import { useEffect, useRef } from "preact/hooks";
import { sentence } from "../../shared/dom";
import type { Bench } from "../plan/commands";
import { onOutcome, type Pose, startTrial } from "../work/trial";

const REST_MS = 600;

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
    let outcome = "";
    let resting: number | undefined;
    function end(message = outcome): void {
      if (signal.aborted) return;
      editor.say(message);
      onEnd();
    }
    /** Once the level is over, the plan comes back only when the player has stopped firing, or that would draw on it. */
    function waitForRest(): void {
      clearTimeout(resting);
      if (outcome) resting = setTimeout(end, REST_MS);
    }
    function onKey(event: KeyboardEvent): void {
      if (!event.repeat) waitForRest();
      if (event.key !== "Escape") return;
      event.stopPropagation();
      end();
    }
    /** With the mouse locked, the browser takes Escape for itself. */
    function onLockChange(): void {
      if (!document.pointerLockElement && !outcome) end();
    }
    function conclude(words: string): void {
      outcome = words;
      waitForRest();
    }
    window.addEventListener("keydown", onKey, { signal, capture: true });
    window.addEventListener("pointerdown", waitForRest, { signal, capture: true });
    document.addEventListener("pointerlockchange", onLockChange, { signal });
    void startTrial(host.current as HTMLElement, desk.session, editor.settings, signal, pose).then(
      (stage) => onOutcome(stage, signal, conclude),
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
