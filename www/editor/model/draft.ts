// A draft is never changed: each edit makes a new one, which shares all that it has left alone.

import type { Change, Draft, Effect, Id, Line, Point, Texture, Thing } from "#wasm/gloom-editor";
import { endsOf, middleOf, same, type Segment, whole } from "./geometry";

export type * from "#wasm/gloom-editor";

export const START = 1;
export const EXIT = 24;
const range = (first: number, end: number) => Array.from({ length: end - first }, (_, at) => first + at);
/** The game disarms the triggers of these events once they have fired. */
export const ONCE = range(2, 19);
/** These fire on every tick that a player is on their line. */
export const REPEATING = range(19, EXIT);

export const EMPTY: Draft = { lines: [], things: [], effects: [], animations: [], isOriginal: false };

/** Why an edit cannot be made, in words for the maker. */
export class Refusal extends Error {}

/** Returns a function that gives ids which the draft does not use. */
export function idsAfter({ lines, things, effects }: Draft): () => Id {
  let last = [...lines, ...things, ...effects].reduce((most, { id }) => Math.max(most, id), 0);
  return () => ++last;
}

const rounded = ({ left, right }: Segment) => ({ left: whole(left), right: whole(right) });

export function newWall(id: Id, ends: Segment, texture: Texture): Line {
  return { id, kind: "wall", ...rounded(ends), textures: [texture], repeats: 0, event: 0 };
}

export function newTrigger(id: Id, ends: Segment, event: number): Line {
  return { id, kind: "trigger", ...rounded(ends), textures: [], repeats: 0, event };
}

export function adding(draft: Draft, { lines = [], things = [], effects = [] }: Partial<Draft>): Draft {
  return {
    ...draft,
    lines: [...draft.lines, ...lines],
    things: [...draft.things, ...things],
    effects: [...draft.effects, ...effects],
  };
}

/** Changes the items of a list that have these ids. */
export function changing<Item extends { id: Id }>(
  items: Item[],
  ids: Iterable<Id>,
  change: (item: Item) => Partial<Item>,
) {
  const wanted = new Set(ids);
  return items.map((item) => (wanted.has(item.id) ? { ...item, ...change(item) } : item));
}

export const shapeOf = (change: Change) => (change.kind === "morph" ? change.shape : []);
export const isPolygon = ({ change }: Effect) => change.kind === "turn" || change.kind === "morph";

/** The walls that no event moves, which are those that make the rooms. */
export function fixedWalls({ lines, effects }: Draft): Line[] {
  const moved = new Set(
    effects.filter(({ change }) => change.kind !== "texture").flatMap(({ walls }) => walls),
  );
  return lines.filter(({ id, kind }) => kind === "wall" && !moved.has(id));
}

export const pointsOf = ({ lines, things }: Pick<Draft, "lines" | "things">): Point[] => [
  ...lines.flatMap(endsOf),
  ...things.map(({ at }) => at),
];

export const startOf = ({ things }: Draft): Thing | undefined =>
  things.find(({ kind }) => kind === "player1");

export const triggersOf = ({ lines }: Draft, event: number) =>
  lines.filter((line) => line.kind === "trigger" && line.event === event);

/** The ids and the places of all that an event brings or changes. */
export function targetsOf(draft: Draft, event: number): { ids: Id[]; at: Point }[] {
  const things = draft.things
    .filter((thing) => thing.event === event)
    .map(({ id, at }) => ({ ids: [id], at }));
  const walls = draft.effects
    .filter((effect) => effect.event === event)
    .flatMap((effect) => (isPolygon(effect) ? [effect.walls] : effect.walls.map((wall) => [wall])))
    .flatMap((ids) =>
      draft.lines.filter(({ id }) => id === ids[0]).map((line) => ({ ids, at: middleOf(line) })),
    );
  return [...things, ...walls];
}

export const eventsInUse = ({ lines, things, effects }: Draft) =>
  new Set([...lines, ...things, ...effects].map(({ event }) => event));

/** The first of some events that is free. */
export function freeEvent(draft: Draft, among = ONCE): number {
  const used = eventsInUse(draft);
  const event = among.find((number) => !used.has(number));
  if (!event)
    throw new Refusal(`A level has only ${among.length} such events. Have one trigger do several things.`);
  return event;
}

/** Takes out lines with no length, and whatever refers to a line that is gone. */
export function tidy(draft: Draft): Draft {
  // A morph may shrink a wall to a point.
  const lines = draft.lines.filter(({ kind, left, right }) => kind === "shape" || !same(left, right));
  const isThere = new Set(lines.map(({ id }) => id));
  const effects = draft.effects.flatMap((effect): Effect[] => {
    const { walls, change } = effect;
    const stays = (_: Id, at: number) =>
      [walls[at], shapeOf(change)[at]].every((id) => id === undefined || isThere.has(id));
    const left = walls.filter(stays);
    if (left.length === walls.length) return [effect];
    if (left.length < (isPolygon(effect) ? 2 : 1)) return [];
    return [
      {
        ...effect,
        walls: left,
        change: change.kind === "morph" ? { ...change, shape: change.shape.filter(stays) } : change,
      },
    ];
  });
  const shapes = new Set(effects.flatMap(({ change }) => shapeOf(change)));
  return { ...draft, effects, lines: lines.filter(({ id, kind }) => kind !== "shape" || shapes.has(id)) };
}
