// Edits of selected walls: turning them round, splitting them, and having events move them.

import {
  adding,
  type Change,
  changing,
  type Draft,
  type Effect,
  type Id,
  idsAfter,
  isPolygon,
  type Line,
  type Point,
  Refusal,
  shapeOf,
} from "./draft";
import { along, centreOf, endsOf, flipped, partBeside, same, whole } from "./geometry";
import { type Edit, type Selection, selected, selecting } from "./selection";

export const selectedWalls = (draft: Draft, selection: Selection) =>
  selected(draft, selection).lines.filter(({ kind }) => kind === "wall");

const polygonsWith = (draft: Draft, walls: Line[]) =>
  draft.effects.filter((effect) => isPolygon(effect) && walls.some(({ id }) => effect.walls.includes(id)));

/** Has the walls face the other way. A polygon is turned inside out as a whole. */
export function flip(draft: Draft, selection: Selection): Edit {
  const walls = selectedWalls(draft, selection);
  const polygons = polygonsWith(draft, walls);
  const ids = [
    ...walls.map(({ id }) => id),
    ...polygons.flatMap((effect) => [...effect.walls, ...shapeOf(effect.change)]),
  ];
  const effects = changing(draft.effects, selecting(polygons).ids, ({ walls: ring, change }) => ({
    walls: [...ring].reverse(),
    change: change.kind === "morph" ? { ...change, shape: [...change.shape].reverse() } : change,
  }));
  return { draft: { ...draft, lines: changing(draft.lines, ids, flipped), effects } };
}

/** Puts a corner into each wall: at its middle, or beside a place. */
export function split(draft: Draft, selection: Selection, beside?: Point): Edit {
  const nextId = idsAfter(draft);
  const parts = new Map(
    selectedWalls(draft, selection).map((wall) => [wall.id, beside ? partBeside(wall, beside) : 0.5]),
  );
  for (const { walls, change } of draft.effects) {
    for (const [at, line] of shapeOf(change).entries()) if (parts.has(walls[at] ?? -1)) parts.set(line, 0.5);
  }
  const seconds = new Map<Id, Id>();
  const lines = draft.lines.flatMap((line) => {
    const part = parts.get(line.id);
    if (part === undefined) return [line];
    const [corner, id] = [whole(along(line, part)), nextId()];
    seconds.set(line.id, id);
    return [
      { ...line, right: corner, repeats: 0 },
      { ...line, id, left: corner, repeats: 0 },
    ];
  });
  const both = (ids: Id[]) => ids.flatMap((id) => [id, seconds.get(id) ?? []].flat());
  const effects = draft.effects.map(({ walls, change, ...effect }) => ({
    ...effect,
    walls: both(walls),
    change: change.kind === "morph" ? { ...change, shape: both(change.shape) } : change,
  }));
  return { draft: { ...draft, lines, effects }, selection: { ids: new Set(both([...selection.ids])) } };
}

/** The walls that follow one from end to end, as far as they go. */
export function chainFrom(first: Line, lines: Line[]): Line[] {
  const chain = [first];
  for (const last of chain) {
    const onwards = lines.filter(
      (line) => line.kind === first.kind && same(line.left, last.right) && !chain.includes(line),
    );
    // A wall's other face is the way on only at a loose end.
    const next = onwards.find(({ right }) => !same(right, last.left)) ?? onwards[0];
    if (next && !same(last.right, first.left)) chain.push(next);
  }
  return chain;
}

/** Has an event change the selected walls. To turn or morph, one wall stands for the whole ring that it is in. */
export function addEffect(draft: Draft, selection: Selection, event: number, change: Change): Edit {
  const [walls, nextId] = [selectedWalls(draft, selection), idsAfter(draft)];
  const effect: Effect = { id: nextId(), event, walls: walls.map(({ id }) => id), change };
  const [first] = walls;
  if (!first || !isPolygon(effect)) return { draft: adding(draft, { effects: [effect] }) };

  const ring = chainFrom(first, walls.length > 1 ? walls : draft.lines);
  if (ring.length < walls.length || !same(ring.at(-1)?.right ?? first.right, first.left))
    throw new Refusal(
      "Only walls that meet end to end, in one ring, can move as a polygon. Draw a block in a room.",
    );
  if (polygonsWith(draft, ring).length > 0) throw new Refusal("These walls move already.");
  const centre = centreOf(ring.flatMap(endsOf));
  const halfway = (end: Point) => whole(along({ left: centre, right: end }, 0.5));
  const shape = (change.kind === "morph" ? ring : []).map(({ left, right }): Line => ({
    id: nextId(),
    kind: "shape",
    left: halfway(left),
    right: halfway(right),
    textures: [],
    repeats: 0,
    event: 0,
  }));
  const polygon = {
    ...effect,
    walls: ring.map(({ id }) => id),
    change: change.kind === "morph" ? { ...change, shape: shape.map(({ id }) => id) } : change,
  };
  return { draft: adding(draft, { lines: shape, effects: [polygon] }), selection: selecting(ring) };
}
