// The mouse, a pen and fingers on the plan.

import { clamp } from "../model/geometry";
import type { Aim, Hand } from "./hand";

/** In pixels: how far off a click may be, and how far a press may slip and still be a click. */
const REACH = { mouse: 8, touch: 16 };

export function attachPointers(canvas: HTMLCanvasElement, hand: Hand, signal: AbortSignal): void {
  const { desk } = hand;
  const down = new Map<number, [number, number]>();
  let press: { from: Aim; pixel: [number, number]; isDrag: boolean } | undefined;
  /** Where the cursor goes back to when the pointer leaves for a button. */
  let rest = desk.cursor.value;
  let isSpaceHeld = false;

  function pixelOf({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  const slackOf = ({ pointerType }: PointerEvent) => (pointerType === "touch" ? REACH.touch : REACH.mouse);
  const aimOf = (event: PointerEvent): Aim => ({
    at: desk.placeAt(...pixelOf(event)),
    reach: slackOf(event) / desk.view.value.scale,
    adds: event.shiftKey,
  });

  function dropPress(): void {
    press = undefined;
    hand.cancel();
  }

  /** One pointer slides the plan, and two pinch it too. */
  function slide(id: number, to: [number, number]): void {
    const from = down.get(id) ?? to;
    const other = [...down].find(([key]) => key !== id)?.[1];
    const gap = ([x, y]: [number, number]) =>
      other ? Math.max(Math.hypot(x - other[0], y - other[1]), 1) : 1;
    const share = other ? 2 : 1;
    const middle = other ? desk.placeAt((from[0] + other[0]) / 2, (from[1] + other[1]) / 2) : undefined;
    desk.zoom(gap(to) / gap(from), middle, [(to[0] - from[0]) / share, (to[1] - from[1]) / share]);
  }

  function onDown(event: PointerEvent): void {
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pixelOf(event));
    desk.session.isBusy.value = true;
    if (down.size > 1 || event.button !== 0 || isSpaceHeld) dropPress();
    else press = { from: aimOf(event), pixel: pixelOf(event), isDrag: false };
  }

  function onMove(event: PointerEvent): void {
    const pixel = pixelOf(event);
    if (!down.has(event.pointerId)) {
      hand.hover(aimOf(event));
      return;
    }
    if (!press) slide(event.pointerId, pixel);
    else if (
      (press.isDrag ||= Math.hypot(pixel[0] - press.pixel[0], pixel[1] - press.pixel[1]) > slackOf(event) / 2)
    )
      hand.drag(press.from, aimOf(event), false);
    down.set(event.pointerId, pixel);
  }

  function onUp(event: PointerEvent): void {
    if (press && event.type === "pointerup") {
      if (press.isDrag) hand.drag(press.from, aimOf(event), true);
      else hand.click(press.from);
      rest = desk.cursor.value;
    }
    dropPress();
    down.delete(event.pointerId);
    desk.session.isBusy.value = down.size > 0;
  }

  function onLeave(): void {
    desk.cursor.value = rest;
    hand.cancel();
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad comes as a wheel with Ctrl, in smaller steps.
    const rate = event.ctrlKey ? 100 : 500;
    desk.zoom(Math.exp(-clamp(pixels / rate, -0.5, 0.5)), desk.placeAt(...pixelOf(event)));
  }

  function onKey({ code, type }: KeyboardEvent): void {
    if (code === "Space") isSpaceHeld = type === "keydown";
    if (code === "Escape") dropPress();
  }

  canvas.addEventListener("pointerdown", onDown, { signal });
  canvas.addEventListener("pointermove", onMove, { signal });
  for (const type of ["pointerup", "pointercancel"] as const) canvas.addEventListener(type, onUp, { signal });
  canvas.addEventListener("pointerenter", () => (rest = desk.cursor.value), { signal });
  canvas.addEventListener("pointerleave", onLeave, { signal });
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  for (const type of ["keydown", "keyup"] as const) window.addEventListener(type, onKey, { signal });
  window.addEventListener("blur", () => (isSpaceHeld = false), { signal });
}
