// The editor's edits, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { model } from "./editor-model.support.mjs";

const {
  EMPTY,
  addCabinet,
  addDoor,
  addEffect,
  addThing,
  copy,
  drawWalls,
  encloses,
  example,
  flip,
  move,
  paint,
  paste,
} = model;
const { rectangle, remove, selecting, sidesOf, spanAt, split, tidy } = model;

const at = (x, z) => ({ x, z });
const room = (draft, ...ends) =>
  paint(draft, rectangle(at(...ends.slice(0, 2)), at(...ends.slice(2))), true, "a 0");
const EXAMPLE = example({ wall: "a 0", door: "a 1", animations: [] });

/** The ends at which as many walls do not leave as arrive. */
function looseEnds(walls) {
  const balance = new Map();
  for (const { left, right } of walls) {
    for (const [{ x, z }, count] of [
      [left, 1],
      [right, -1],
    ])
      balance.set(`${x} ${z}`, (balance.get(`${x} ${z}`) ?? 0) + count);
  }
  return [...balance].filter(([, count]) => count !== 0).map(([end]) => end);
}

function isAccepted(corners) {
  try {
    return paint(EMPTY, corners, true, "a 0").lines.length > 0;
  } catch (error) {
    assert.ok(error instanceof model.Refusal);
    return false;
  }
}

test("a shape that is flat, or crosses itself, is refused", () => {
  const shapes = [
    rectangle(at(0, 0), at(512, 0)),
    [at(0, 0), at(900, 512), at(512, 0), at(0, 900)],
    rectangle(at(0, 0), at(32, 512)),
  ];
  assert.deepEqual(shapes.map(isAccepted), [false, false, true]);
});

test("any rooms and blocks, one over another, leave closed walls round just their floor", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let round = 0; round < 300; round++) {
    const step = round % 2 ? 128 : 32;
    const corner = () => at(1024 + step * below(1536 / step), 1024 + step * below(1536 / step));
    const shapes = Array.from({ length: 5 }, () => ({
      corners: below(2) ? rectangle(corner(), corner()) : [corner(), corner(), corner()],
      isOpen: below(4) > 0,
    })).filter(({ corners }) => isAccepted(corners));
    const { lines } = shapes.reduce(
      (draft, { corners, isOpen }) => paint(draft, corners, isOpen, "a 0"),
      EMPTY,
    );
    assert.deepEqual(looseEnds(lines), [], `round ${round}: ${JSON.stringify(shapes)}`);
    for (let probe = 0; probe < 30; probe++) {
      const place = at(1000.3 + below(1600), 1000.6 + below(1600));
      if (shapes.some(({ corners }) => sidesOf(corners).some((side) => model.distanceTo(side, place) < 4)))
        continue;
      const last = shapes.findLast(({ corners }) => encloses(sidesOf(corners), place));
      assert.equal(
        encloses(lines, place),
        last?.isOpen ?? false,
        `round ${round}: ${JSON.stringify({ shapes, place })}`,
      );
    }
  }
});

test("a wall faces the floor: both ways in a room, and inwards in a gap", () => {
  const draft = room(EMPTY, 1024, 1024, 2048, 2048);
  assert.equal(drawWalls(draft, [at(1200, 1500), at(1700, 1500)], "a 0").lines.length, 6);
  const [gone, ...rest] = draft.lines;
  for (const ends of [
    [gone.left, gone.right],
    [gone.right, gone.left],
  ]) {
    const { lines } = drawWalls({ ...draft, lines: rest }, ends, "a 0");
    assert.deepEqual([lines.length, looseEnds(lines)], [4, []]);
  }
});

test("a door faces the way from which a player walks up, however near its back the start is", () => {
  let draft = [
    [1024, 1024, 1280, 2304],
    [1024, 2048, 1792, 2304],
    [1536, 1024, 1792, 2304],
  ].reduce((all, ends) => room(all, ...ends), EMPTY);
  draft = addThing(draft, { kind: "player1", at: at(1152, 1100), heading: 0, event: 1 });
  const [door, trigger] = addDoor(draft, spanAt(draft, at(1664, 1536)), "a 1").lines.slice(-2);
  assert.deepEqual([door.left, door.right, trigger.left.z], [at(1792, 1536), at(1536, 1536), 1536 + 192]);
  assert.throws(() => spanAt(draft, at(4000, 4000)), /between two walls/);
});

test("a cabinet is laid out as the one in Gloom's fourth level is", () => {
  const { lines, things } = addCabinet(room(EMPTY, 2048, 1632, 2816, 2400), at(2432, 1640));
  const [screen, trigger] = lines.slice(-2).map(({ left, right }) => [left.x, left.z, right.x, right.z]);
  assert.deepEqual(
    [screen, trigger],
    [
      [2560, 1632, 2304, 1632],
      [2464, 1664, 2400, 1664],
    ],
  );
  assert.deepEqual(
    [things[0].at, things[0].heading, looseEnds(lines.slice(0, -1))],
    [at(2432, 1792), 128, []],
  );
});

test("a pasted door has an event of its own, and the start is not copied", () => {
  const all = selecting([...EXAMPLE.lines, ...EXAMPLE.things]);
  const { draft } = paste(EXAMPLE, copy(EXAMPLE, all), at(100, 100), 128);
  assert.deepEqual(
    draft.effects.map(({ event }) => event),
    [2, 4],
  );
  assert.deepEqual(
    draft.things.filter(({ kind }) => /marine|player/.test(kind)).map(({ event }) => event),
    [1, 3, 3, 5, 5],
  );
  assert.equal(
    new Set([...draft.lines, ...draft.things, ...draft.effects].map(({ id }) => id)).size,
    2 * (all.ids.size + 1) - 1,
  );
  // It was pasted over the edge of the map, and has kept its shape.
  assert.deepEqual(looseEnds(model.fixedWalls(draft)), []);
});

test("a morph stays a ring with a shape of as many sides, whatever is done to its walls", () => {
  const pillar = paint(
    room(EMPTY, 1024, 1024, 2048, 2048),
    rectangle(at(1400, 1400), at(1600, 1600)),
    false,
    "a 0",
  );
  const one = selecting(pillar.lines.slice(-1));
  let { draft } = addEffect(pillar, one, 1, { kind: "morph", speed: 128, repeats: true, shape: [] });
  const corner = { ids: new Set(), corner: { at: at(1600, 1600), kind: "wall" } };
  for (const [edit, count] of [
    [(now) => split(now, one), 5],
    [(now) => flip(now, one), 5],
    [(now) => remove(now, corner), 4],
    [(now) => move(now, one, at(10, 20)), 4],
  ]) {
    draft = tidy(edit(draft).draft);
    const [{ walls, change }] = draft.effects;
    const ring = walls.map((wall) => draft.lines.find(({ id }) => id === wall));
    assert.deepEqual([ring.length, change.shape.length], [count, count], String(edit));
    assert.deepEqual(
      ring.map(({ right }) => right),
      [...ring.slice(1), ring[0]].map(({ left }) => left),
      String(edit),
    );
  }
  assert.throws(
    () => addEffect(pillar, selecting(pillar.lines.slice(3, 5)), 1, { kind: "turn", speed: 1 }),
    /end to end/,
  );
});
