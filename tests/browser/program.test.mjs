// The element's API for programs.

import assert from "node:assert/strict";
import { CORS, show } from "./embed.support.mjs";
import { browserTest } from "./harness/index.mjs";
import { hostElsewhere, snippet } from "./harness/player.mjs";

/** Starts a level, paused, and puts the API in `window.program`. */
async function start(fixtures) {
  await show(fixtures, '<gloom-player data="builtin" level="map1_1"></gloom-player>');
  await fixtures.page.evaluate(async () => {
    const started = window.player.start();
    window.player.pause();
    await started;
    window.program = await window.player.program();
  });
}

/** Every record of every database of the site. */
function stored(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const records = {};
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        const values = await result(database.transaction(store).objectStore(store).getAll());
        records[`${name}/${store}`] = JSON.stringify(values);
      }
      database.close();
    }
    return records;
  });
}

browserTest("a program hears and sees the game on the screen", async (fixtures) => {
  const { page } = fixtures;
  await start(fixtures);
  const seen = await page.evaluate(async () => {
    const { player, program } = window;
    const shot = new Promise((resolve) => program.addEventListener("shot", ({ detail }) => resolve(detail)));
    player.resume();
    player.key("Space", true);
    const detail = await shot;
    player.pause();
    const { width, height, labels, depths, walls } = program.sight();
    const { label, pixels, depth } = walls[0].patch;
    const own = depths.filter((_, pixel) => labels[pixel] === label);
    return {
      detail,
      hasShots: program.counts().players[0].shots > 0,
      isOne: program === (await player.program()),
      size: [width, height, labels.length, labels.at(-1)],
      wall: [own.length - pixels, own.reduce((least, next) => Math.min(least, next)) - depth],
    };
  });
  assert.deepEqual(seen, {
    detail: { type: "shot", player: 0 },
    hasShots: true,
    isOne: true,
    size: [320, 240, 320 * 240, 1],
    wall: [0, 0],
  });
});

browserTest(
  "a simulation finishes a level, and the player's game and saves stay as they were",
  async (fixtures) => {
    const { page } = fixtures;
    await start(fixtures);
    // The player's own game, which pausing saves.
    await page.evaluate(() => window.player.resume());
    await page.waitForFunction(() => window.player.state().tick > 3);
    const save = await page.evaluate(() => (window.player.pause(), window.player.save()));
    let before;
    do before = await stored(page);
    while (!Object.values(before).join().includes(JSON.stringify(save)));

    const played = await page.evaluate(() => {
      const simulation = window.program.simulation({ size: "400x300" });
      const startsThere = simulation.state().tick === window.player.state().tick;
      const types = new Set();
      for (let tick = 0; tick < 5000 && !simulation.counts().outcome; tick++) {
        const [me] = simulation.state().players;
        // It stands and shoots until its first kill.
        const [monster] = types.has("kill") ? [] : simulation.sight().monsters;
        const [x, z] = monster ? [monster.x, monster.z] : (simulation.way() ?? [me.x, me.z]);
        const heading = (Math.atan2(x - me.x, z - me.z) / Math.PI) * 32768;
        const turn = Math.max(((heading - me.heading * 256) << 16) >> 16, -32767);
        const snapshot = simulation.snapshot();
        simulation.step({ forward: -1, steer: 1 });
        simulation.restore(snapshot);
        snapshot.free();
        const events = simulation.step({ forward: monster ? 0 : 1, turn, fire: tick % 2 === 0 });
        for (const { type } of events) types.add(type);
      }
      const { outcome, ticks } = simulation.counts();
      const [replay, { width, height }] = [simulation.replay(), simulation.frame()];
      const sizes = [width, height, simulation.sight().depths.length];
      const next = [simulation.nextLevel(), simulation.state().level];
      simulation.free();
      return { startsThere, types: [...types], outcome, ticks, replay, sizes, next };
    });
    assert.deepEqual(
      [played.startsThere, played.outcome, played.sizes, played.next],
      [true, "leveldone", [400, 300, 400 * 300], [true, "map1_2"]],
    );
    for (const type of ["shot", "hit", "kill", "door", "outcome"])
      assert.ok(played.types.includes(type), type);
    assert.equal(await page.evaluate(() => window.player.save()), save);
    assert.deepEqual(await stored(page), before);

    // A replay that did not reproduce would open at tick 0.
    const shown = await page.evaluate((replay) => {
      const { player, program } = window;
      program.watch(replay);
      const { length } = player.state().replay;
      player.load(replay);
      return [length, player.state().tick];
    }, played.replay);
    assert.deepEqual(shown, [played.ticks, played.ticks]);
  },
);

browserTest("a program's mistakes get errors, and the game goes on", async (fixtures) => {
  await start(fixtures);
  const messages = await fixtures.page.evaluate(async () => {
    const { player, program } = window;
    const [one, other] = [program.simulation(), program.simulation({ level: "com1_1", mode: "combat" })];
    const freed = one.snapshot();
    freed.free();
    freed.free();
    const endlessly = (call) => () => Array.from({ length: 2000 }, call);
    const messages = [];
    for (const mistake of [
      () => one.step({ forward: 2 }),
      () => one.step({ turn: 0.5 }),
      () => one.step([{}, {}]),
      () => one.restore(freed),
      () => one.restore(other.snapshot()),
      () => program.simulation({ level: "nowhere" }),
      () => program.simulation({ size: "1x1" }),
      () => program.simulation({ level: "map1_1", mode: "solo" }),
      () => program.watch("nonsense"),
      endlessly(() => one.snapshot()),
      endlessly(() => program.simulation()),
      () => (one.free(), one.free(), one.step()),
      () => (program.simulation().step(), player.isRunning() && player.stop(), program.sight()),
      () => player.program(),
    ]) {
      try {
        messages.push(`no error: ${await mistake()}`);
      } catch (error) {
        messages.push(error.message);
      }
    }
    return messages;
  });
  const expected = [
    ...[/"forward" must be/, /"turn" must be/, /an object for each/, /not been freed/, /of this simulation/],
    ...[/nowhere/, /320/, /"mode"/, /not a Gloom save/, /1024 snapshots/, /4 simulations/, /has been freed/],
    ...[/has stopped/, /No game is running/],
  ];
  expected.forEach((pattern, place) => assert.match(messages[place], pattern));
});

browserTest("the manual's program finds the best way to turn", async (fixtures) => {
  fixtures.site.headers = CORS;
  await fixtures.page.goto(await hostElsewhere(fixtures, (origin) => snippet("program", origin)));
  await fixtures.page.getByText(/^Best: \d+ kills/).waitFor();
});
