// Touch: a move stick, a drag to turn, and buttons, each under a finger of its own. They are the game's pad 4.

import type { Context } from "../shared/context";
import { add, find } from "../shared/dom";
import { pixelAt } from "./mouse";
import { click } from "../shared/presses";
import { translate } from "../shared/words";
import { attachTouchMenu } from "./touch-menu";
import markup from "./touch.html";

const PAD = 4;
/** A pixel of dragging turns as far as this many of a mouse. */
const DRAG_GAIN = 4;
/** In play, a finger that lands on this part of the width, from the left, gets the stick. */
const STICK_SIDE = 0.42;
/** How far the knob goes from the middle, in pixels. */
const REACH = 40;
/** A finger that goes no further than this is tapping. */
const TAP = 12;

interface Finger {
  /** The stick or the button that it holds. */
  control: HTMLElement | null;
  /** Where it landed, or the middle of its stick. */
  readonly start: { x: number; y: number };
  x: number;
  y: number;
  /** Whether it landed on a menu or a picture. */
  readonly choosing: boolean;
}

export function attachTouch(context: Context): void {
  const { root, game, signal } = context;
  attachTouchMenu(context);
  const layer = add(root, "div", "touch");
  layer.innerHTML = markup;
  translate(layer);
  const [stick, knob, fire] = [".touch-stick", ".touch-knob", ".touch-fire"].map((name) =>
    find(layer, name),
  ) as [HTMLElement, HTMLElement, HTMLElement];
  const fingers = new Map<number, Finger>();

  function update(): void {
    let [buttons, x, y] = [0, 0, 0];
    for (const finger of fingers.values()) {
      if (finger.control === stick) [x, y] = [finger.x - finger.start.x, finger.y - finger.start.y];
      else if (finger.control) buttons |= 1 << Number(finger.control.dataset.button);
    }
    const reach = Math.max(Math.hypot(x, y), REACH);
    knob.style.transform = `translate(${(x / reach) * REACH}px, ${(y / reach) * REACH}px)`;
    game.pad(PAD, buttons, x / reach, y / reach, 0, 0);
    context.used("touch");
  }

  function land(event: PointerEvent): void {
    const { clientX: x, clientY: y, pointerType } = event;
    const target = event.target as Element;
    if (pointerType === "mouse" || (target !== root && !layer.contains(target))) return;
    // Otherwise the browser makes mouse events of it.
    event.preventDefault();
    root.focus({ preventScroll: true });
    const choosing = game.phase() !== "steering";
    const stage = root.getBoundingClientRect();
    let control = target.closest<HTMLElement>(".touch > *");
    if (!choosing && x - stage.left < STICK_SIDE * stage.width) control ??= stick;
    if (control?.classList.contains("held")) control = null;
    control?.classList.add("held");
    let start = { x, y };
    if (control === stick) {
      const { left, top, width, height } = stick.getBoundingClientRect();
      const middle = { x: left + width / 2, y: top + height / 2 };
      // In play it comes to the thumb; in a menu it stays, so that a tap on its rim is a step.
      if (choosing) start = middle;
      else stick.style.transform = `translate(${x - middle.x}px, ${y - middle.y}px)`;
    }
    fingers.set(event.pointerId, { control, start, x, y, choosing });
    update();
  }

  function move({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    // The thumb on fire can aim as well.
    if (!finger.control || finger.control === fire)
      game.drag((x - finger.x) * DRAG_GAIN, (y - finger.y) * DRAG_GAIN);
    finger.x = x;
    finger.y = y;
    if (finger.control === stick) update();
  }

  function lift(event: PointerEvent): void {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const { control, start, x, y, choosing } = finger;
    forget(finger, event.pointerId);
    const tapped = event.type === "pointerup" && Math.hypot(x - start.x, y - start.y) < TAP;
    if (tapped && choosing && !control && !click.isStray) {
      if (game.menuRows()) game.tapRow(undefined, true, click.isRepeat);
      else game.click(...pixelAt(context, event), click.isRepeat, true);
    }
    update();
  }

  function forget({ control }: Finger, id: number): void {
    fingers.delete(id);
    control?.classList.remove("held");
    if (control === stick) stick.style.transform = knob.style.transform = "";
  }

  // The buttons make way for a map in the corner.
  context.onPhase.push(() => (root.dataset.mapSize = game.option("map-size")));
  root.addEventListener("pointerdown", land, { signal });
  root.addEventListener("pointermove", move, { signal });
  root.addEventListener("pointerup", lift, { signal });
  root.addEventListener("pointercancel", lift, { signal });
  root.addEventListener("blur", () => fingers.forEach(forget), { signal });
  layer.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  // Safari zooms on a double tap, and shows its magnifier on a long one, whatever the styles say.
  root.addEventListener(
    "touchstart",
    (event) => {
      if (event.cancelable && (event.target === root || layer.contains(event.target as Node)))
        event.preventDefault();
    },
    { signal, passive: false },
  );
}
