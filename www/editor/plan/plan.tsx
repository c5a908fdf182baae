// The plan's canvas.

import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Hand } from "./hand";
import { drawPlan } from "./picture";
import { attachPointers } from "./pointers";

/** Draws once a frame at most, when anything that `watch` reads has changed. Returns what stops it. */
export function drawOnChange(watch: () => unknown, draw: () => void): () => void {
  return effect(() => {
    watch();
    const request = requestAnimationFrame(draw);
    return () => cancelAnimationFrame(request);
  });
}

function attach(canvas: HTMLCanvasElement, hand: Hand): () => void {
  const { desk } = hand;
  const { session } = desk;
  const [pen, stop] = [canvas.getContext("2d", { alpha: false }), new AbortController()];
  function draw(): void {
    const { width, height } = desk.size.value;
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down)
      Object.assign(canvas, { width: across, height: down });
    pen?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    if (pen) drawPlan(pen, desk);
  }
  const observer = new ResizeObserver(() => {
    const isFirst = desk.size.value.width === 0;
    desk.size.value = { width: canvas.clientWidth, height: canvas.clientHeight };
    if (isFirst) desk.fit();
  });
  observer.observe(canvas);
  attachPointers(canvas, hand, stop.signal);
  const parts = [
    desk.view,
    desk.size,
    desk.cursor,
    desk.heading,
    desk.points,
    desk.box,
    desk.hasGrid,
    desk.gridStep,
  ];
  const all = [...parts, session.draft, session.ghost, session.selection, session.review];
  const stopDrawing = drawOnChange(() => all.map((part) => part.value), draw);
  return () => {
    stopDrawing();
    stop.abort();
    observer.disconnect();
  };
}

export function Plan({ hand }: { hand: Hand }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? attach(canvas.current, hand) : undefined), [hand]);
  return (
    <canvas
      ref={canvas}
      id="plan"
      tabIndex={0}
      role="application"
      aria-label="Plan. The arrow keys move the cursor, and Enter clicks."
      aria-describedby="tool-hint"
      data-tool={hand.desk.tool.value}
    />
  );
}
