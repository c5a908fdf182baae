import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { forbidStorage, MANIFEST, obtain, takeDownloads, visit } from "./download.support.mjs";
import { disk, drop, pick } from "./files.support.mjs";
import { browserTest, DATA, GAMES, root } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";

const LOOSE_ART = MANIFEST.filter((path) => !path.includes("/")).sort();
const NO_DATA = { source: "/nowhere/" };
const LHA = join(root, "tests/data/fixtures/level1.lha");

const file = (name, contents) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(contents),
});
const outcome = (page) => page.evaluate(() => window.outcome);
const alert = (page, hasText) => page.getByRole("alert").filter({ hasText }).waitFor();

async function openDialog(page) {
  await page.evaluate(() => window.openFiles());
  await page.getByRole("dialog", { name: "Your own files" }).waitFor();
}

browserTest("two disks, added apart, play with no network", { needs: ["data"] }, async ({ page, site }) => {
  await visit(page, site);
  await drop(page, disk("prog"));
  await alert(page, "add the data disk");
  await page.keyboard.press("Escape");
  assert.deepEqual(await outcome(page), { changed: true });
  assert.match((await obtain(page, NO_DATA)).error, /404.*add the data disk/);

  await visit(page, site);
  await openDialog(page);
  await pick(page, disk("data"));
  await page.getByText("Your own game is in use.").waitFor();
  await button(page, "Play").click();
  await outcome(page);
  assert.match((await obtain(page, NO_DATA)).notes, /stand-ins/);
  assert.equal((await obtain(page)).notes, "Your files are in use: prog.adf, data.adf.");
  assert.deepEqual(takeDownloads(site), LOOSE_ART);
  assert.match((await obtain(page, { ...NO_DATA, scope: "other" })).error, /404\.$/);
});

browserTest(
  "a game is remembered, switched off and removed",
  { needs: ["games"] },
  async ({ page, site }) => {
    await visit(page, site);
    await drop(page, join(GAMES, "gloom3"));
    await page.waitForFunction(() => window.outcome);
    assert.deepEqual(await outcome(page), { changed: true });

    await visit(page, site);
    await openDialog(page);
    await pick(page, join(GAMES, "deluxe"), "Choose a folder");
    await page.getByRole("checkbox", { name: "deluxe", checked: true }).waitFor();
    await page.getByRole("checkbox", { name: "gloom3", checked: false }).waitFor();
    assert.match((await obtain(page, NO_DATA)).notes, /stand-ins/);

    await page.evaluate(axe.source);
    assert.deepEqual((await page.evaluate(() => window.axe.run("main"))).violations, []);

    await button(page, "Remove deluxe").press("Enter");
    await page.getByText("None of your files is in use.").waitFor();
    assert.match((await obtain(page, NO_DATA)).error, /404/);
    await page.getByRole("checkbox", { name: "gloom3" }).press("Space");
    await page.getByText("Your own game is in use.").waitFor();

    await visit(page, site);
    await openDialog(page);
    await page.getByRole("checkbox", { name: "gloom3", checked: true }).waitFor();
    assert.equal(await page.getByRole("listitem").count(), 1);
    await button(page, "Close").click();
    assert.deepEqual(await outcome(page), { changed: false });
  },
);

browserTest(
  "only the second disk switches another game off",
  { needs: ["data", "games"] },
  async ({ page, site }) => {
    await visit(page, site);
    await openDialog(page);
    await drop(page, join(GAMES, "deluxe"));
    await page.getByRole("checkbox", { name: "deluxe", checked: true }).waitFor();
    await pick(page, disk("data"));
    await alert(page, "add the program disk");
    assert.match((await obtain(page)).notes, /in use: deluxe\./);
    await pick(page, disk("prog"));
    await page.getByRole("checkbox", { name: "deluxe", checked: false }).waitFor();
    assert.match((await obtain(page)).notes, /in use: data\.adf, prog\.adf\./);
  },
);

browserTest(
  "one map opens as a level, and its name stays text",
  { needs: ["data"] },
  async ({ page, site }) => {
    const name = "<img src=x onerror=alert(1)>";
    await visit(page, site);
    for (const map of ["map1_2", "map1_3"]) {
      await openDialog(page);
      await pick(page, file(name, readFileSync(join(DATA, "data/maps", map))));
      assert.deepEqual(await outcome(page), { changed: true, level: name });
    }
    await openDialog(page);
    await button(page, `Play ${name}`).waitFor();
    assert.deepEqual([await page.getByRole("listitem").count(), await page.locator("img").count()], [1, 0]);
  },
);

browserTest("a wrong or damaged file gets a message, and is not remembered", async ({ page, site }) => {
  await visit(page, site);
  await openDialog(page);
  await pick(page, file("cat.jpg", "meow"));
  await alert(page, /cat\.jpg.*no Gloom data.*two ADF disk images/);
  await pick(page, file("gloom.lha", readFileSync(LHA).subarray(0, 150)));
  await alert(page, /gloom\.lha cannot be used/);
  // This one unpacks, to files that are not what their names say.
  await pick(page, LHA);
  await alert(page, /objs\/marine cannot be used/);
  assert.equal(await page.getByRole("listitem").count(), 0);
  await page.keyboard.press("Escape");
  assert.deepEqual(await outcome(page), { changed: false });
});

browserTest(
  "without IndexedDB, files last until the page closes",
  { needs: ["games"] },
  async ({ page, site, context }) => {
    await forbidStorage(context);
    await visit(page, site);
    await openDialog(page);
    await drop(page, join(GAMES, "deluxe"));
    await page.getByText("cannot remember").waitFor();
    assert.match((await obtain(page, NO_DATA)).notes, /stand-ins/);
  },
);

browserTest("bundles of version 1 are read, and later ones left alone", async ({ page, site }) => {
  await visit(page, site);
  await page.evaluate(async () => {
    const files = new Map([["maps/old", new Uint8Array(1500)]]);
    const bundle = {
      version: 1,
      key: "part:Old",
      name: "Old",
      kind: "part",
      level: "old",
      files,
      inUse: true,
      order: 1,
    };
    const request = indexedDB.open("gloom-files:test", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("bundles", { keyPath: "key" });
      store.put(bundle);
      store.put({ version: 2, key: "from the future" });
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  });
  await openDialog(page);
  await page.getByRole("checkbox", { name: "Old Map · 2 KB", checked: true }).waitFor();
  assert.equal(await page.getByRole("listitem").count(), 1);
  await button(page, "Play Old").click();
  assert.equal((await outcome(page)).level, "old");
});
