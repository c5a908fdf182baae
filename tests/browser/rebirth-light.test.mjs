// Rebirth's lights, shadows and costs.

/* global rig */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browserTest, root } from "./harness/index.mjs";
import { BUILT_IN_CAMPAIGN, EFFECTS_ON, openRig, twoRooms } from "./rebirth.support.mjs";

const source = "builtin";

/** In co-op, player 1 faces the dividing wall from the south and player 2 from the north. */
const game = (map, inputs) => `gloom-replay 1\ntile 1\nmode coop\nmap ${map}\n${inputs}\n`;

/** The most that part of each player's window changes, in levels of 255, as player 1's bullet nears the wall. */
function gainFromBullet(page, map, options = {}) {
  const games = ["-", "F"].map((trigger) => game(map, `set 2 z 2020\n70 - -\n1 ${trigger} -\n20 - -`));
  return page.evaluate(
    ([games, options]) => {
      rig.set(options);
      const [dark, lit] = games.map((text) => {
        rig.seek(text, 78);
        return rig.rebirth().data;
      });
      // Blocks of 20×10 pixels, but not the middle ones, which have the bullet itself and the other player.
      const blocks = new Float32Array(16 * 24);
      lit.forEach((level, at) => {
        const [column, row] = [((at >> 2) % 320) / 20, (at >> 2) / 3200].map(Math.floor);
        if (column < 6 || column > 9) blocks[16 * row + column] += Math.abs(level - dark[at]) / 600;
      });
      return [blocks.subarray(0, 16 * 12), blocks.subarray(16 * 12)].map((window) => Math.max(...window));
    },
    [games, { ...EFFECTS_ON, bloom: "off", ...options }],
  );
}

browserTest("a bullet lights a wall, and not the room behind it", async ({ t, page, site }) => {
  await openRig(page, site, { source, maps: { shut: twoRooms(), open: twoRooms({ open: true }) } });
  const [wall, behind] = await gainFromBullet(page, "shut");
  const [, throughDoor] = await gainFromBullet(page, "open");
  const [, unshadowed] = await gainFromBullet(page, "shut", { shadows: "off" });
  t.diagnostic(JSON.stringify({ wall, behind, throughDoor, unshadowed }));
  assert.ok(wall > 5, `the wall gained ${wall}`);
  assert.equal(behind, 0);
  assert.ok(throughDoor > 1, `through the open door, the room gained ${throughDoor}`);
  assert.ok(unshadowed > 1, `without shadows, the room gained ${unshadowed}`);
});

browserTest("a bullet keeps its weapon's colour", { needs: ["data"] }, async ({ t, page, site }) => {
  await openRig(page, site);
  const cores = await page.evaluate(() =>
    [0, 1, 2, 3, 4].map((weapon) => {
      rig.seek(`gloom-replay 1\ntile 1\nmap map1_1\nset 1 weapon ${weapon}\n70 -\n1 F\n20 -\n`, 75);
      const core = 4 * (240 * 134 + 120);
      return [...rig.rebirth(240, 180).data.subarray(core, core + 3)];
    }),
  );
  t.diagnostic(JSON.stringify(cores));
  const strongest = cores.map((levels) => "RGB"[levels.indexOf(Math.max(...levels))]);
  assert.equal(strongest.join(""), "RGGBB");
  for (const levels of cores) assert.ok(Math.max(...levels) > 220 && Math.min(...levels) < 200, `${levels}`);
});

browserTest("sixty lights shine at once", async ({ page, site }) => {
  await openRig(page, site, {
    source,
    maps: { few: twoRooms({ weapons: 40 }), many: twoRooms({ weapons: 60 }) },
  });
  const [few, many] = await page.evaluate(
    (games) =>
      games.map((text) => {
        rig.seek(text, 1);
        // The ceiling, in which no pick-up is drawn.
        const light = rig
          .rebirth()
          .data.subarray(0, 4 * 320 * 20)
          .reduce((sum, level) => sum + level);
        return { count: rig.draw(), light };
      }),
    ["few", "many"].map((map) => game(map, "2 - -")),
  );
  assert.deepEqual([few.count, many.count], [40, 60]);
  assert.ok(many.light > few.light);
});

browserTest("each effect and option changes the picture", async ({ page, site }) => {
  await openRig(page, site, { source });
  const changes = { lights: "off", shadows: "off", bloom: "off", fog: "off" };
  Object.assign(changes, { textures: "smooth", brightness: "8", "field-of-view": "95" });
  const idle = await page.evaluate(
    ([text, changes]) => {
      rig.seek(text, 496);
      const picture = () => rig.rebirth().data;
      const usual = picture();
      const isUsual = () => picture().every((level, at) => level === usual[at]);
      if (!isUsual()) return "the same options gave another picture";
      return Object.keys(changes).filter((name) => {
        const before = rig.player.option(name);
        rig.set({ [name]: changes[name] });
        const unchanged = isUsual();
        rig.set({ [name]: before });
        return unchanged;
      });
    },
    [BUILT_IN_CAMPAIGN, changes],
  );
  assert.deepEqual(idle, []);
});

browserTest("an exit or a teleport breaks the view into blocks", async ({ page, site }) => {
  await openRig(page, site, { source });
  const { side, edges } = await page.evaluate((text) => {
    rig.seek(text, 30);
    for (let tick = 31; tick < 9000 && rig.player.scene().cameras[0].pixelation < 16; tick++)
      rig.seek(null, tick);
    const row = rig.rebirth().data.subarray(4 * 320 * 200, 4 * 320 * 201);
    const edges = row.filter((level, at) => at % 4 === 1 && Math.abs(level - row[at + 4]) > 2).length;
    return { side: rig.player.scene().cameras[0].pixelation, edges };
  }, BUILT_IN_CAMPAIGN);
  assert.ok(side > 8 && edges > 2 && edges <= 320 / side, `${edges} edges between blocks of ${side}`);
});

browserTest(
  "a frame takes few draw calls, makes nothing, and draws no hidden wall",
  async ({ page, site }) => {
    await openRig(page, site, { source, maps: { rooms: twoRooms() } });
    const { draws, makes, strips } = await page.evaluate(
      (text) => {
        const { gl } = rig;
        rig.seek(text, 1);
        rig.draw();
        const calls = [];
        for (const name in gl) {
          if (!/^(draw|create|tex(Sub)?Image3D|texStorage|bufferData)/.test(name) || !gl[name].call) continue;
          const call = gl[name].bind(gl);
          gl[name] = (...given) => (calls.push([name, ...given]), call(...given));
        }
        rig.seek(null, 2);
        rig.draw();
        const draws = calls.filter(([name]) => name.startsWith("draw"));
        const strips = draws.filter(([, , , vertices]) => vertices === 18).map((call) => call[4]);
        return { draws: draws.length, makes: calls.length - draws.length, strips };
      },
      // Two windows, each with thermal vision.
      game("rooms", "set 1 thermo 500\nset 2 thermo 500\n5 - -"),
    );
    assert.ok(draws <= 14, `${draws} draw calls`);
    assert.equal(makes, 0);
    // Each player sees the three panels of the wall ahead, and none of the other room's.
    assert.deepEqual(strips, [3, 3]);
  },
);

browserTest("flat values come from the first vertex where that is faster", async ({ page, site }) => {
  await page.addInitScript(() => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    const extension = { provokingVertexWEBGL: (convention) => (window.convention = convention) };
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_provoking_vertex" ? extension : getExtension.call(this, name);
    };
  });
  await openRig(page, site, { source });
  assert.equal(await page.evaluate(() => window.convention), 0x8e4d);
});

test("no shader gives smoothstep reversed edges", () => {
  const folder = join(root, "src/render/rebirth/shaders");
  const code = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const edges = [...code.join().matchAll(/\b(?:smoothstep|fade)\(([-\d.* FAR]+),([-\d.* FAR]+),/g)];
  const value = (text) => text.split("*").reduce((all, factor) => all * factor.replace("FAR", 2048), 1);
  assert.ok(edges.length > 5);
  assert.deepEqual(
    edges.filter(([, from, to]) => !(value(from) < value(to))).map(([call]) => call),
    [],
  );
});
