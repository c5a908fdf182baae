// What the plan shows of a draft that takes some working out: the floor, each line's role, and the events' arrows.

import {
  type Draft,
  EXIT,
  fixedWalls,
  type Id,
  isPolygon,
  type Line,
  type Point,
  START,
  targetsOf,
  triggersOf,
} from "../model/draft";
import { distance, keyOf, middleOf, nearest, type Segment } from "../model/geometry";

export type Role = "wall" | "door" | "switch" | "moving" | "shape" | "trigger" | "exit";

export interface Arrow extends Segment {
  /** What is at its two ends. */
  ids: Id[];
}

/** The walls of the rooms, joined end to end as far as they go. */
export function outlinesOf(draft: Draft): Point[][] {
  const walls = fixedWalls(draft);
  const leaving = new Map<string, Line[]>();
  for (const wall of walls) leaving.set(keyOf(wall.left), [...(leaving.get(keyOf(wall.left)) ?? []), wall]);
  const arrivals = new Set(walls.map(({ right }) => keyOf(right)));
  const starts = [...walls.filter(({ left }) => !arrivals.has(keyOf(left))), ...walls];
  return starts.flatMap(({ left }) => {
    const outline = [left];
    for (const corner of outline) {
      const next = leaving.get(keyOf(corner))?.pop();
      if (next) outline.push(next.right);
    }
    return outline.length > 2 ? [outline] : [];
  });
}

export function rolesOf({ effects }: Draft): (line: Line) => Role {
  const roles = new Map<Id, Role>();
  for (const effect of effects) {
    const role = isPolygon(effect) ? "moving" : effect.change.kind === "open" ? "door" : "switch";
    for (const wall of effect.walls) if (role !== "switch" || !roles.has(wall)) roles.set(wall, role);
  }
  return ({ id, kind, event }) => (kind === "trigger" && event === EXIT ? "exit" : (roles.get(id) ?? kind));
}

/** To each thing that an event affects, from the nearest of its triggers. */
export function arrowsOf(draft: Draft): Arrow[] {
  const events = new Set(draft.lines.map(({ event }) => event).filter((event) => event > START));
  return [...events].flatMap((event) => {
    const triggers = triggersOf(draft, event);
    return targetsOf(draft, event).flatMap(({ ids, at }) => {
      const from = nearest(triggers.map(middleOf), (middle) => distance(middle, at));
      return from ? [{ left: from, right: at, ids: [...ids, ...triggers.map(({ id }) => id)] }] : [];
    });
  });
}
