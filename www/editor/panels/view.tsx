// What a player would see from the cursor.

import { useEffect, useRef } from "preact/hooks";
import { type Bench, COMMANDS } from "../plan/commands";
import type { Desk } from "../plan/desk";
import { drawOnChange } from "../plan/plan";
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
