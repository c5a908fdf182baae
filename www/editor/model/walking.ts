// How far it is to walk from the start to anywhere, roughly, with every door open.

import { type Draft, fixedWalls, type Point, startOf } from "./draft";
import { along, distance, lengthOf, WORLD } from "./geometry";

const SPACING = 32;
const SIDE = WORLD / SPACING + 1;
const [UNREACHED, WALL] = [0xffff, 0xfffe];

const spotAt = ({ x, z }: Point) => Math.round(z / SPACING) * SIDE + Math.round(x / SPACING);

function flood(draft: Draft, start: Point): Uint16Array {
  const steps = new Uint16Array(SIDE * SIDE).fill(UNREACHED);
  for (const wall of fixedWalls(draft)) {
    const count = Math.ceil((2 * lengthOf(wall)) / SPACING);
    for (let at = 0; at <= count; at++) steps[spotAt(along(wall, at / count))] = WALL;
  }
  const queue = [spotAt(start)];
  steps[spotAt(start)] = 0;
  for (const spot of queue) {
    for (const next of [spot + 1, spot - 1, spot + SIDE, spot - SIDE]) {
      if (steps[next] !== UNREACHED) continue;
      steps[next] = (steps[spot] ?? 0) + 1;
      queue.push(next);
    }
  }
  return steps;
}

const floods = new WeakMap<Draft, Uint16Array>();

/** Smaller for a place that a player comes to sooner. Where nobody can walk, it goes by the straight line. */
export function remoteness(draft: Draft, place: Point): number {
  const start = startOf(draft)?.at ?? { x: WORLD / 2, z: 0 };
  const steps = floods.get(draft) ?? flood(draft, start);
  floods.set(draft, steps);
  return (steps[spotAt(place)] ?? UNREACHED) * SPACING + distance(start, place) / WORLD;
}
