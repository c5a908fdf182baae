// With its effects off and Classic's lens, Rebirth must show what Classic shows.

/* global rig */

import assert from "node:assert/strict";
import { browserTest } from "./harness/index.mjs";
import { EFFECTS_OFF, openRig, replay } from "./rebirth.support.mjs";

const MAPS = [1, 3, 4].flatMap((episode) => [1, 2, 3, 4, 5, 6, 7].map((map) => `map${episode}_${map}`));

/** The most by which the worst block of two pictures may differ, on average, in levels of 255. */
const TOLERANCE = 20;

/** Gives `rig` its comparison. */
function install() {
  const [WIDTH, HEIGHT, BLOCK] = [320, 240, 20];

  /** Classic samples one texel a pixel where Rebirth filters, so both are blurred over 3×3 pixels. */
  function blurred({ data }) {
    const sums = new Float32Array(data.length);
    for (let at = 4 * (WIDTH + 1); at < data.length - 4 * (WIDTH + 1); at++) {
      for (const row of [at - 4 * WIDTH, at, at + 4 * WIDTH]) {
        sums[at] += (data[row - 4] + data[row] + data[row + 4]) / 9;
      }
    }
    return sums;
  }

  /** Classic rounds places to whole units and pixels, so each block may find its match a little to one side. */
  function blockDifference(ours, theirs, left, top) {
    let least = Infinity;
    for (let shift = 0; shift < 25; shift++) {
      const offset = 4 * ((shift % 5) - 2 + WIDTH * (Math.floor(shift / 5) - 2));
      let sum = 0;
      for (let y = top; y < top + BLOCK; y += 2) {
        for (let at = 4 * (y * WIDTH + left), end = at + 4 * BLOCK; at < end; at += 8) {
          for (let part = at; part < at + 3; part++) sum += Math.abs(ours[part] - theirs[part + offset]);
        }
      }
      least = Math.min(least, sum / ((3 * BLOCK * BLOCK) / 4));
    }
    return least;
  }

  rig.difference = () => {
    const [classic, rebirth, hud] = [rig.classic(), rig.rebirth(), rig.hud()];
    for (let at = 0; at < hud.data.length; at += 4) {
      if (hud.data[at + 3] > 0) rebirth.data.set(hud.data.subarray(at, at + 4), at);
    }
    const [ours, theirs] = [rebirth, classic].map(blurred);
    let worst = 0;
    for (let top = BLOCK / 2; top + BLOCK < HEIGHT; top += BLOCK) {
      for (let left = BLOCK / 2; left + BLOCK < WIDTH; left += BLOCK) {
        worst = Math.max(worst, blockDifference(ours, theirs, left, top));
      }
    }
    return Math.round(worst);
  };
}

async function openComparison(page, site) {
  await openRig(page, site);
  await page.evaluate(install);
  const options = { ...EFFECTS_OFF, "field-of-view": "86", "smooth-frames": "off", flashes: "full" };
  await page.evaluate((options) => rig.set(options), options);
}

/** Rebirth lays decals flat on purpose, so these games leave none. */
const withoutDecals = (name) => replay(name).replace("gore messy", "gore meaty");

/** At this tick, or the first after it with no sprite so near that Classic's rounding moves it by many pixels. */
function differenceAt(page, name, tick) {
  return page.evaluate(
    ([text, tick]) => {
      function isCrowded({ cameras, objects }) {
        return cameras.some(({ x, z, heading, pixelation }, player) => {
          const [east, north] = [Math.sin, Math.cos].map((part) => part((heading * Math.PI) / 128));
          const isNear = (thing) =>
            Math.hypot(thing.x - x, thing.z - z) < 100 && (thing.x - x) * east + (thing.z - z) * north > 0;
          return pixelation > 1 || objects.some((thing) => thing.player !== player && isNear(thing));
        });
      }
      rig.seek(text, tick);
      for (let later = 1; later < 100 && isCrowded(rig.player.scene()); later++) rig.seek(null, tick + later);
      return rig.difference();
    },
    [withoutDecals(name), tick],
  );
}

browserTest(
  "Rebirth agrees with Classic in every campaign map",
  { needs: ["data"] },
  async ({ t, page, site }) => {
    await openComparison(page, site);
    const found = [];
    for (const map of MAPS) {
      for (const tick of [150, 450])
        found.push({ map, tick, difference: await differenceAt(page, map, tick) });
    }
    t.diagnostic(`Worst blocks: ${found.map(({ difference }) => difference).join(" ")}`);
    assert.deepEqual(
      found.filter(({ difference }) => difference > TOLERANCE),
      [],
    );
  },
);

const MOMENTS = {
  "a sliding door": ["powerups", 172],
  "turning walls": ["map4_4", 52],
  "a changed texture": ["map3_4", 252],
  "a translucent ghoul": ["map3_3", 220],
  "thermal vision": ["powerups", 244],
  "the damage flash": ["map1_1", 292],
  "the fall of death": ["map3_1", 1036],
  "the Defender screen": ["defender-win", 300],
  "the Defender screen, later": ["defender-win", 500],
  "two windows": ["coop-map3_1", 236],
};

browserTest("Rebirth shows all that Classic shows", { needs: ["data"] }, async ({ t, page, site }) => {
  await openComparison(page, site);
  const found = [];
  for (const [what, moment] of Object.entries(MOMENTS)) {
    found.push({ what, difference: await differenceAt(page, ...moment) });
  }
  t.diagnostic(`Worst blocks: ${found.map(({ difference }) => difference).join(" ")}`);
  assert.deepEqual(
    found.filter(({ difference }) => difference > TOLERANCE),
    [],
  );
});

/** The difference that each fault in each kind of picture makes to the present pose. */
function spoilPictures() {
  const { gl, renderer, player } = rig;
  const upload = gl.texSubImage3D.bind(gl);
  const faults = {
    missing: (rows) => rows.forEach((row) => row.fill(0)),
    // Floors and ceilings are all but symmetrical from left to right, so those are mirrored the other way.
    mirrored: (rows, _, sound, kind) =>
      rows.forEach((row, y) => (kind === "flat" ? row.set(sound.at(-1 - y)) : row.reverse())),
    wrong: (rows, last) => rows.forEach((row, y) => row.set(last?.[y]?.subarray(0, row.length) ?? [])),
  };
  // By the texture unit and the page that they go to.
  const kinds = {
    wall: (unit, page) => unit === 0 && page > 1,
    flat: (unit, page) => unit === 0 && page <= 1,
    sprite: (unit) => unit === 2,
  };
  const found = {};
  for (const [fault, spoil] of Object.entries(faults)) {
    for (const [kind, includes] of Object.entries(kinds)) {
      const last = [];
      gl.texSubImage3D = (...given) => {
        const [, level, , , page, width, height, , , , memory, offset] = given;
        const pixels = new Uint32Array(memory.slice(offset, offset + 4 * width * height).buffer);
        const rows = Array.from({ length: height }, (_, y) => pixels.subarray(y * width, (y + 1) * width));
        const sound = rows.map((row) => row.slice());
        if (includes(gl.getParameter(gl.ACTIVE_TEXTURE) - gl.TEXTURE16, page)) {
          spoil(rows, last[level], sound, kind);
          last[level] = sound;
        }
        upload(...given.slice(0, -2), new Uint8Array(pixels.buffer));
      };
      const noPack = { width: () => 0, pixels: () => new Uint8ClampedArray() };
      renderer.startUpload(player, noPack);
      for (let left = renderer.pictureNames().split("\n").length; left > 0; left--)
        renderer.uploadNext(player, noPack);
      found[`${fault} ${kind}`] = rig.difference();
    }
  }
  gl.texSubImage3D = upload;
  return found;
}

browserTest(
  "a wrong, mirrored or missing picture fails the comparison",
  { needs: ["data"] },
  async ({ t, page, site }) => {
    await openComparison(page, site);
    const found = [];
    // Two poses, as many of the game's textures are their own mirror images.
    for (const pose of [
      ["map1_2", 496],
      ["map4_1", 412],
    ]) {
      assert.ok((await differenceAt(page, ...pose)) <= TOLERANCE);
      found.push(await page.evaluate(spoilPictures));
    }
    t.diagnostic(JSON.stringify(found));
    assert.deepEqual(
      Object.keys(found[0]).filter((fault) => found.every((pose) => pose[fault] <= TOLERANCE)),
      [],
    );
  },
);
