// Tells a new press of a key, a button or a finger from one that only repeats the last.

/** Presses that follow each other sooner than this are one run: mashed fire, typing, a double tap. */
export const REPEAT_MS = 400;
/** The taps of a double tap land within this many pixels of each other. */
const SAME_PLACE = 24;

/** What was pressed last: a key's code, "pointer" or "pad". */
export const lastPress = { control: "", time: -Infinity };

/** The click or tap that is going on, or was last. */
export const click = {
  /** Whether it is the second or a later one of a double click. */
  isRepeat: false,
  /** Whether the first of those landed on something else, which has since gone from under the pointer. */
  isStray: false,
};

let firstTarget: WeakRef<EventTarget> | undefined;
let lastTap = { x: 0, y: 0, time: -Infinity };
let isMouse = true;
/** Every game and dialog on a page watches, and each event counts once. */
const seen = new WeakSet<Event>();

export function notePress(control: string, time: number): void {
  Object.assign(lastPress, { control, time });
}

function noteClick(event: MouseEvent, isRepeat: boolean): void {
  const [target] = event.composedPath();
  if (!isRepeat) firstTarget = target && new WeakRef(target);
  Object.assign(click, { isRepeat, isStray: target !== firstTarget?.deref() });
  notePress("pointer", event.timeStamp);
}

function note(event: Event): void {
  if (seen.has(event)) return;
  seen.add(event);
  if (event instanceof KeyboardEvent) {
    notePress(event.code, event.timeStamp);
  } else if (event instanceof PointerEvent) {
    isMouse = event.pointerType === "mouse";
    if (isMouse) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const isNear = Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_PLACE;
    noteClick(event, isNear && time - lastTap.time < REPEAT_MS);
    lastTap = { x, y, time };
  } else if (event instanceof MouseEvent && isMouse) {
    // The system counts a mouse's clicks, at the speed that its user has set.
    noteClick(event, event.detail > 1);
  }
}

/** Keeps `lastPress` and `click` up to date, before any element hears of an event. */
export function watchPresses(signal: AbortSignal): void {
  for (const type of ["keydown", "pointerdown", "mousedown"])
    window.addEventListener(type, note, { signal, capture: true, passive: true });
}
