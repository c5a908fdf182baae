// What a new level starts as.

import { type Catalogue, type Draft, EMPTY, EXIT, type Point, START } from "./draft";
import { addDoor, addThing, addTrigger, spanAt } from "./fittings";
import { CELL, rectangle } from "./geometry";
import { paint } from "./rooms";

/** Counted in cells from the middle of the map. */
const at = (east: number, north: number): Point => ({ x: (16 + east) * CELL, z: (16 + north) * CELL });

export const blank = ({ animations }: Catalogue): Draft => ({ ...EMPTY, animations });

/** Two rooms, a door, an ambush and an exit. */
export function example(catalogue: Catalogue): Draft {
  const hall = [at(-1, 0), at(-2, 1), at(-2, 3), at(-1, 4), at(2, 4), at(3, 3), at(3, 1), at(2, 0)];
  const rooms = [
    rectangle(at(-1, -4), at(2, -2)),
    rectangle(at(0, -2), at(1, 0)),
    hall,
    rectangle(at(0, 4), at(1, 5)),
  ];
  let draft = rooms.reduce((result, room) => paint(result, room, true, catalogue.wall), blank(catalogue));
  draft = addThing(draft, { kind: "player1", at: at(0.5, -3.5), heading: 0, event: START });
  draft = addThing(draft, { kind: "weapon2", at: at(0.5, 1), heading: 0, event: START });
  draft = addThing(draft, { kind: "health", at: at(2.5, 2), heading: 0, event: START });
  draft = addDoor(draft, spanAt(draft, at(0.5, -1)), catalogue.door);
  const ambush = 3;
  draft = addTrigger(draft, spanAt(draft, at(0.5, -0.25)), ambush);
  for (const east of [-1, 2])
    draft = addThing(draft, { kind: "marine", at: at(east, 3), heading: 128, event: ambush });
  return addTrigger(draft, spanAt(draft, at(0.5, 4.5)), EXIT);
}
