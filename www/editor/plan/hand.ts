// Turns presses, drags and clicks on the plan into edits, whether a pointer or the keyboard makes them.

import { REPEAT_MS } from "../../shared/presses";
import { type Draft, type Line, type Point, Refusal } from "../model/draft";
import {
  boundsOf,
  distance,
  distanceTo,
  dot,
  endsOf,
  frontOf,
  minus,
  nearest,
  same,
  whole,
} from "../model/geometry";
import { type Edit, move, NOTHING, type Selection, selecting } from "../model/selection";
import { chainFrom } from "../model/walls";
import type { Desk } from "./desk";
import { TOOLS } from "./tools";

/** Half the width of most sprites. */
const THING_RADIUS = 48;

/** Where a pointer is, how far off its aim may be, and whether Shift is down. */
export interface Aim {
  at: Point;
  reach: number;
  adds: boolean;
}

function pick({ lines, things }: Draft, { ids }: Selection, { at, reach }: Aim): Selection {
  const thing = nearest(things, (other) => distance(other.at, at), Math.max(reach * 1.5, THING_RADIUS));
  if (thing) return selecting([thing]);
  // Of lines that lie on each other: a selected one, and then the face that is towards the pointer.
  const bias = (line: Line) =>
    (ids.has(line.id) ? 0 : 0.2) + (dot(frontOf(line), minus(at, line.left)) < 0 ? 0.3 : 0);
  const ends = lines.flatMap((line) => endsOf(line).map((end) => ({ end, line })));
  const corner = nearest(ends, ({ end, line }) => distance(end, at) + bias(line), reach);
  if (corner) return { ids: new Set(), corner: { at: corner.end, kind: corner.line.kind } };
  const line = nearest(lines, (other) => distanceTo(other, at) + bias(other), reach);
  return line ? selecting([line]) : NOTHING;
}

function inBox({ lines, things }: Draft, corners: Point[]) {
  const [low, high] = boundsOf(corners);
  const isInside = ({ x, z }: Point) => x >= low.x && x <= high.x && z >= low.z && z <= high.z;
  return [
    ...lines.filter((line) => endsOf(line).every(isInside)),
    ...things.filter(({ at }) => isInside(at)),
  ];
}

export class Hand {
  #lastClick = { at: { x: -1, z: -1 }, time: -Infinity };

  /** What the drag in progress last showed. */
  #shown?: string;

  constructor(readonly desk: Desk) {}

  /** The place that the tool in hand would take an aim for. */
  snapped({ at, reach }: Aim): Point {
    const { desk } = this;
    const tool = TOOLS[desk.tool.value];
    if (!tool.click) return whole(at);
    return tool.isFine ? whole(at, Math.ceil(desk.step / 2)) : desk.snap(at, reach);
  }

  /** Moves the cursor, and with it the view, if the aim is at another place. */
  #point(aim: Aim): Point {
    const [{ cursor }, at] = [this.desk, this.snapped(aim)];
    if (!same(at, cursor.value)) cursor.value = at;
    return at;
  }

  /** On the grid, most moves of the pointer change nothing. */
  #isNew(step: object): boolean {
    return this.#shown !== (this.#shown = JSON.stringify(step));
  }

  /** Shows what a click there would make. */
  hover(aim: Aim): void {
    this.#shown = undefined;
    const { desk } = this;
    const [tool, at] = [TOOLS[desk.tool.value], this.#point(aim)];
    this.#preview((draft) =>
      tool.finish ? undefined : edit(tool.click?.(desk, draft, at, desk.points.value)),
    );
  }

  click(aim: Aim): void {
    const { desk } = this;
    const [tool, at, earlier] = [TOOLS[desk.tool.value], this.#point(aim), desk.points.value];
    const isDouble =
      distance(aim.at, this.#lastClick.at) < aim.reach / 2 &&
      performance.now() - this.#lastClick.time < REPEAT_MS;
    this.#lastClick = { at: aim.at, time: performance.now() };
    const last = earlier.at(-1);
    if (!tool.click) this.#select(aim, isDouble);
    else if (last && same(at, last)) this.finish();
    else if (!isDouble) this.#addPoint(at, earlier);
  }

  #addPoint(at: Point, earlier: Point[]): void {
    const { desk } = this;
    this.#make((draft) => {
      const made = TOOLS[desk.tool.value].click?.(desk, draft, at, earlier);
      if (!made) desk.points.value = [...earlier, at];
      return made;
    });
  }

  /** Ends a shape that takes any number of clicks. */
  finish(): void {
    const { desk } = this;
    const points = desk.points.value;
    if (points.length > 1) this.#make((draft) => TOOLS[desk.tool.value].finish?.(desk, draft, points));
  }

  /** Shows a drag, or once it `isOver` makes it. */
  drag(from: Aim, to: Aim, isOver: boolean): void {
    const { desk } = this;
    const tool = TOOLS[desk.tool.value];
    const line = { left: this.snapped(from), right: tool.click ? this.#point(to) : to.at };
    // A hand that slips, or drags in the middle of a shape, meant a click.
    const isClick = same(line.left, line.right) || desk.points.value.length > 0 || !tool.drag;
    if (!tool.click) this.#dragSelection(from, to, isOver);
    else if (isClick && isOver) this.click(to);
    else if (isClick) this.hover(to);
    else if (isOver) this.#make((draft) => tool.drag?.(desk, draft, line));
    else if (this.#isNew(line)) this.#preview((draft) => edit(tool.drag?.(desk, draft, line)));
  }

  /** Drops whatever gesture is in progress. */
  cancel(): void {
    [this.desk.session.ghost.value, this.desk.box.value, this.#shown] = [undefined, undefined, undefined];
  }

  #select(aim: Aim, isDouble: boolean): void {
    const { draft, selection } = this.desk.session;
    const picked = pick(draft.value, selection.value, aim);
    const line = draft.value.lines.find(({ id }) => picked.ids.has(id));
    const ids = new Set(aim.adds ? selection.value.ids : []);
    if (isDouble && line) for (const { id } of chainFrom(line, draft.value.lines)) ids.add(id);
    else for (const id of picked.ids) if (!ids.delete(id)) ids.add(id);
    selection.value = aim.adds || !picked.corner ? { ids } : picked;
  }

  #dragSelection(from: Aim, to: Aim, isOver: boolean): void {
    const { desk } = this;
    const { session } = desk;
    const [draft, before] = [session.draft.value, session.selection.value];
    const picked = pick(draft, before, from);
    if (isOver) this.cancel();
    if (picked === NOTHING || from.adds) {
      const ids = [...(from.adds ? before.ids : []), ...selecting(inBox(draft, [from.at, to.at])).ids];
      if (isOver) session.selection.value = { ids: new Set(ids) };
      else desk.box.value = [from.at, to.at];
      return;
    }
    const selection = [...picked.ids].some((id) => before.ids.has(id)) ? before : picked;
    const step = draft.lines.some(({ id }) => selection.ids.has(id)) ? desk.step : Math.ceil(desk.step / 4);
    const { x, z } = minus(to.at, from.at);
    const by = selection.corner
      ? minus(desk.snap(to.at, to.reach, selection.corner.at), selection.corner.at)
      : { x: Math.round(x / step) * step, z: Math.round(z / step) * step };
    if (isOver) session.edit(() => move(draft, selection, by));
    else if (this.#isNew(by)) session.ghost.value = move(draft, selection, by);
  }

  #preview(make: (draft: Draft) => Edit | undefined): void {
    const { ghost, draft } = this.desk.session;
    try {
      ghost.value = make(draft.value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      ghost.value = undefined;
    }
  }

  #make(make: (draft: Draft) => Draft | undefined): void {
    const { desk } = this;
    this.cancel();
    if (!desk.session.edit((draft) => edit(make(draft)))) return;
    desk.points.value = [];
    TOOLS[desk.tool.value].after?.(desk, desk.session.draft.value);
  }
}

const edit = (draft?: Draft): Edit | undefined => draft && { draft, selection: NOTHING };
