// HD packs as upscalers leave them.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { browserTest } from "./harness/index.mjs";

const NAMES = ["floor1.png", "floor10.png", "roof1.png", "txt1_1-000.png", "demon-001.png", "demon2-001.png"];

function png(side) {
  return [...PNG.sync.write(new PNG({ width: side, height: side }))];
}

async function openBlank(page, site, source) {
  const module = await site.module(source);
  await page.goto(site.url("/blank.html"));
  await page.evaluate(async (module) => (window.tested = await import(module)), module);
}

browserTest(
  "a picture is matched by the name within its file's, and the rest are named",
  async ({ page, site }) => {
    await openBlank(page, site, 'export * from "./www/rebirth/read"');
    const files = {
      "floor1.png": png(2),
      "floor1_upscayl_4x.png": png(8),
      "4x-Floor10.PNG": png(8),
      "txt1_1_000 (1).png": png(8),
      "demon2-001-topaz.png": png(8),
      "roof1_x4.jpg": [0xff, 0xd8],
      "roof12.png": png(8),
      "floor1 and roof1.png": png(8),
      "notes.txt": [],
    };
    const { widths, unused } = await page.evaluate(
      async ([files, names]) => {
        const chosen = Object.entries(files).map(([name, bytes]) => new File([new Uint8Array(bytes)], name));
        const { pictures, unused } = await window.tested.readPictures(chosen, names);
        const widths = {};
        for (const [name, file] of pictures) widths[name] = (await createImageBitmap(file)).width;
        return { widths, unused };
      },
      [files, NAMES],
    );
    assert.deepEqual(widths, { "floor1.png": 8, "floor10.png": 8, "txt1_1-000.png": 8, "demon2-001.png": 8 });
    const reasonFor = (path) => unused.find(([, paths]) => paths.includes(path))[0];
    assert.match(reasonFor("floor1.png"), /a larger picture/);
    assert.match(reasonFor("roof1_x4.jpg"), /not a PNG/);
    assert.match(reasonFor("floor1 and roof1.png"), /both floor1\.png and roof1\.png/);
    for (const path of ["roof12.png", "notes.txt"])
      assert.match(reasonFor(path), /none of this game's pictures/);
  },
);

browserTest(
  "a stored pack is matched too, and is decoded a few pictures at a time",
  async ({ page, site }) => {
    await openBlank(
      page,
      site,
      'export * from "./www/rebirth/upload-pack"; export * from "./www/rebirth/pack"',
    );
    const { uploaded, mostOpen } = await page.evaluate(async (bytes) => {
      const names = Array.from({ length: 30 }, (_, number) => `floor${number}.png`);
      const stored = names.map((name) => [name.replace(".", "_4x."), new Blob([new Uint8Array(bytes)])]);
      await window.tested.changePictures("test", new Map(stored));

      const bitmaps = [];
      let [uploaded, mostOpen] = [0, 0];
      const decode = window.createImageBitmap;
      window.createImageBitmap = async (file) => {
        const bitmap = await decode(file);
        bitmaps.push(bitmap);
        mostOpen = Math.max(mostOpen, bitmaps.filter(({ width }) => width > 0).length);
        return bitmap;
      };
      const renderer = {
        pictureNames: () => names.join("\n"),
        startUpload() {},
        uploadNext: (_, pack) => (uploaded += pack.pixels(2, 2).length / 16),
      };
      await window.tested.uploadPack(renderer, {}, { scope: "test", changed: false, isWanted: () => true });
      return { uploaded, mostOpen };
    }, png(8));
    assert.equal(uploaded, 30);
    assert.ok(mostOpen <= 4, `${mostOpen} pictures were held at once`);
  },
);
