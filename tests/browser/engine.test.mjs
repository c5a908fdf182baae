import assert from "node:assert/strict";
import { browserTest } from "./harness/index.mjs";

browserTest("each engine has a memory of its own, from one download", async ({ page, site }) => {
  const module = await site.module(
    'export * from "./www/shared/engine"; export * from "./www/data/files-module"',
  );
  await page.goto("/blank.html");
  const distinct = await page.evaluate(async (module) => {
    const { loadEngine, loadFilesModule } = await import(module);
    const instances = await Promise.all([loadEngine(), loadEngine(), loadFilesModule()]);
    return new Set(instances.map(({ memory }) => memory.buffer)).size;
  }, module);
  assert.equal(distinct, 3);
  assert.equal(site.requests.filter((path) => /gloom-engine.*wasm/.test(path)).length, 1);
});
