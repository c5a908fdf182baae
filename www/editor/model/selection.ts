// What is selected, and the edits that work on any selection.

import {
  adding,
  changing,
  type Draft,
  eventsInUse,
  fixedWalls,
  type Id,
  idsAfter,
  isPolygon,
  type Line,
  type LineKind,
  ONCE,
  type Point,
  pointsOf,
  REPEATING,
  shapeOf,
  tidy,
} from "./draft";
import { boundsOf, centreOf, clamp, directionOf, keyOf, minus, plus, same, whole, WORLD } from "./geometry";

export interface Selection {
  /** Of lines and things. */
  ids: ReadonlySet<Id>;
  /** The place where some lines of one kind meet. */
  corner?: { at: Point; kind: LineKind };
}

export const NOTHING: Selection = { ids: new Set() };
export const selecting = (items: { id: Id }[]): Selection => ({ ids: new Set(items.map(({ id }) => id)) });

export function selected({ lines, things }: Draft, { ids }: Selection): Pick<Draft, "lines" | "things"> {
  return { lines: lines.filter(({ id }) => ids.has(id)), things: things.filter(({ id }) => ids.has(id)) };
}

export const selectedPoints = (draft: Draft, selection: Selection): Point[] =>
  selection.corner ? [selection.corner.at] : pointsOf(selected(draft, selection));

/** The lines that move together with a line's ends: a room's walls, those of one polygon, or those of its shape. */
function familiesOf(draft: Draft): Map<Id, string> {
  const families = new Map(fixedWalls(draft).map(({ id }) => [id, "room"]));
  for (const { id, walls, change } of draft.effects.filter(isPolygon)) {
    for (const wall of walls) families.set(wall, `polygon ${id}`);
    for (const line of shapeOf(change)) families.set(line, `shape ${id}`);
  }
  return families;
}

export interface Edit {
  draft: Draft;
  selection?: Selection;
}

/** Moves each selected point. Walls that are joined to the selection's loose ends stretch, so that no room breaks. */
function transform(draft: Draft, selection: Selection, move: (point: Point) => Point, turn = 0): Edit {
  const { ids, corner } = selection;
  const families = familiesOf(draft);
  const joint = ({ id }: Line, end: Point) => `${families.get(id) ?? id} ${keyOf(end)}`;
  const balance = new Map<string, number>();
  for (const line of draft.lines.filter(({ id }) => ids.has(id))) {
    balance.set(joint(line, line.left), (balance.get(joint(line, line.left)) ?? 0) + 1);
    balance.set(joint(line, line.right), (balance.get(joint(line, line.right)) ?? 0) - 1);
  }
  const moves = (line: Line, end: Point) =>
    ids.has(line.id) ||
    Boolean(balance.get(joint(line, end))) ||
    (corner?.kind === line.kind && same(corner.at, end));
  const lines = draft.lines.map((line) => {
    const [left, right] = [line.left, line.right].map((end) =>
      moves(line, end) ? whole(move(end)) : end,
    ) as [Point, Point];
    return left === line.left && right === line.right ? line : { ...line, left, right };
  });
  const things = changing(draft.things, ids, ({ at, heading }) => ({
    at: whole(move(at)),
    heading: (heading + Math.round(turn)) & 255,
  }));
  return {
    draft: { ...draft, lines, things },
    selection: { ids, corner: corner && { ...corner, at: whole(move(corner.at)) } },
  };
}

/** As much of a move as keeps some points on the map. */
function withinWorld(points: Point[], { x, z }: Point): Point {
  const [low, high] = boundsOf(points);
  return {
    x: clamp(x, -low.x, WORLD - high.x),
    z: clamp(z, -low.z, WORLD - high.z),
  };
}

export function move(draft: Draft, selection: Selection, by: Point): Edit {
  const offset = withinWorld(selectedPoints(draft, selection), by);
  return transform(draft, selection, (point) => plus(point, offset));
}

/** Turns the selection clockwise about its middle. */
export function rotate(draft: Draft, selection: Selection, degrees: number): Edit {
  const [centre, turn] = [centreOf(selectedPoints(draft, selection)), (degrees * 256) / 360];
  const { x: sine, z: cosine } = directionOf(turn);
  const turned = ({ x, z }: Point) => ({ x: x * cosine + z * sine, z: z * cosine - x * sine });
  return transform(draft, selection, (point) => plus(centre, turned(minus(point, centre))), turn);
}

/** A corner goes by joining the lines that meet there. */
export function remove(draft: Draft, { ids, corner }: Selection): Edit {
  const atCorner = (end: "left" | "right") =>
    draft.lines.filter((line) => line.kind === corner?.kind && same(line[end], corner.at));
  const [arriving, leaving] = [atCorner("right"), atCorner("left")];
  const lines = draft.lines.flatMap((line) => {
    const next = arriving.includes(line) && leaving.find(({ right }) => !same(right, line.left));
    if (next) return [{ ...line, right: next.right }];
    return ids.has(line.id) || arriving.includes(line) || leaving.includes(line) ? [] : [line];
  });
  return {
    draft: { ...draft, lines, things: draft.things.filter(({ id }) => !ids.has(id)) },
    selection: NOTHING,
  };
}

/** The selection as a draft of its own, with what its events do to its walls. */
export function copy(draft: Draft, selection: Selection): Draft {
  const effects = draft.effects.filter(
    (effect) => !isPolygon(effect) || effect.walls.every((id) => selection.ids.has(id)),
  );
  const ids = new Set([...selection.ids, ...effects.flatMap(({ change }) => shapeOf(change))]);
  return tidy({ ...draft, ...selected(draft, { ids }), effects });
}

/** Adds a copy with its middle at a place. A trigger that came with what it does gets an event of its own, while there are any. */
export function paste(draft: Draft, copied: Draft, at: Point, step: number): Edit {
  const [nextId, used, ids] = [idsAfter(draft), eventsInUse(draft), new Map<Id, Id>()];
  for (const { id } of [...copied.lines, ...copied.things, ...copied.effects]) ids.set(id, nextId());
  const newId = (id: Id) => ids.get(id) ?? id;
  const events = new Map<number, number>();
  const doesSomething = eventsInUse({ ...copied, lines: [] });
  for (const { event } of copied.lines.filter(
    (line) => doesSomething.has(line.event) && used.has(line.event),
  )) {
    const free = [ONCE, REPEATING]
      .find((kind) => kind.includes(event))
      ?.find((other) => !used.has(other) && !doesSomething.has(other));
    if (!free || events.has(event)) continue;
    events.set(event, free);
    used.add(free);
  }
  const renamed = ({ id, event }: { id: Id; event: number }) => ({
    id: newId(id),
    event: events.get(event) ?? event,
  });

  const { x, z } = minus(at, centreOf(pointsOf(copied)));
  const offset = withinWorld(pointsOf(copied), {
    x: Math.round(x / step) * step,
    z: Math.round(z / step) * step,
  });
  const hasStart = (kind: string) =>
    kind.startsWith("player") && draft.things.some((thing) => thing.kind === kind);
  const added = {
    lines: copied.lines.map((line) => ({
      ...line,
      ...renamed(line),
      left: plus(line.left, offset),
      right: plus(line.right, offset),
    })),
    things: copied.things
      .filter(({ kind }) => !hasStart(kind))
      .map((thing) => ({ ...thing, ...renamed(thing), at: plus(thing.at, offset) })),
    effects: copied.effects.map(({ walls, change, ...effect }) => ({
      ...renamed(effect),
      walls: walls.map(newId),
      change: change.kind === "morph" ? { ...change, shape: change.shape.map(newId) } : change,
    })),
  };
  const animations = [
    ...draft.animations,
    ...copied.animations.filter(({ first }) => draft.animations.every((own) => own.first !== first)),
  ];
  const isOriginal = draft.isOriginal || (copied.isOriginal && added.lines.length > 0);
  return {
    draft: { ...adding(draft, added), animations, isOriginal },
    selection: selecting([...added.lines, ...added.things]),
  };
}
