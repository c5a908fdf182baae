// The TypeScript's imports go one way. docs/architecture.md has the picture.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import ts from "typescript";

const root = new URL("../", import.meta.url);

/** Lowest first. A part imports only from itself and from the rows before its own. */
const LAYERS = [
  ["www/api", "www/modules.d", "worklet", "src/render/rebirth/shaders"],
  ["www/shared"],
  ["www/stage", "www/link", "www/rebirth", "www/data", "www/words"],
  ["www/looks", "www/video"],
  ["www/element"],
  ["www/page", "www/editor", "www/gloom", "www/service-worker"],
];

const isWithin = (path, part) => path === part || path.startsWith(`${part}/`);
const withoutExtension = (path) => path.replace(/\.tsx?$/, "");

function partOf(path) {
  const part = LAYERS.flat().find((part) => isWithin(path, part));
  assert.ok(part, `Add the folder of ${path} to LAYERS.`);
  return { part, layer: LAYERS.findIndex((row) => row.includes(part)) };
}

/** Every `[importer, imported]` pair, types, style sheets and `import()` included. */
function importsOf(sources) {
  const pairs = [];
  for (const [path, text] of Object.entries(sources)) {
    const names = path.endsWith(".css")
      ? [...text.matchAll(/@import "(.*?)"/g)].map(([, name]) => name)
      : ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    for (const name of names.filter((name) => name.startsWith("."))) {
      const target = posix.join(posix.dirname(path), name);
      const imported = `${target}/index.ts` in sources ? `${target}/index` : target;
      pairs.push([withoutExtension(path), withoutExtension(imported)]);
    }
  }
  return pairs;
}

function cyclesIn(pairs) {
  const [cycles, finished] = [[], new Set()];
  function visit(node, trail) {
    if (trail.includes(node)) return cycles.push([...trail.slice(trail.indexOf(node)), node].join(" → "));
    if (finished.has(node)) return;
    for (const [from, to] of pairs) if (from === node && to !== node) visit(to, [...trail, node]);
    finished.add(node);
  }
  for (const [from] of pairs) visit(from, []);
  return cycles;
}

function faultsIn(sources) {
  const pairs = importsOf(sources);
  const againstLayers = pairs.filter((pair) => {
    const [from, to] = pair.map(partOf);
    return from.part !== to.part && to.layer >= from.layer;
  });
  // The files at the top of www are each a part of their own.
  const folderOf = (path) => (posix.dirname(path) === "www" ? path : posix.dirname(path));
  const folders = pairs.map((pair) => pair.map(folderOf));
  const messages = againstLayers.map(([from, to]) => `${from} may not import ${to}`);
  return [...new Set([...messages, ...cyclesIn(pairs), ...cyclesIn(folders)])];
}

test("the page's imports go one way, and make no cycle of files or folders", () => {
  const sources = {};
  for (const folder of ["www", "worklet"]) {
    for (const name of readdirSync(new URL(folder, root), { recursive: true })) {
      const path = `${folder}/${name}`;
      if (/\.(tsx?|css)$/.test(path)) sources[path] = readFileSync(new URL(path, root), "utf8");
    }
  }
  assert.ok(importsOf(sources).length > 100);
  assert.deepEqual(faultsIn(sources), []);
});

test("an import upwards or sideways is found, in any form", () => {
  const upwards = { "www/shared/a.ts": 'import type { B } from "../stage/b";' };
  assert.deepEqual(faultsIn(upwards), ["www/shared/a may not import www/stage/b"]);
  const sideways = { "www/stage/a.ts": 'void import("../link");', "www/link/index.ts": "" };
  assert.deepEqual(faultsIn(sideways), ["www/stage/a may not import www/link/index"]);
  const styles = { "www/rebirth/a.css": '@import "../data/b.css";' };
  assert.deepEqual(faultsIn(styles), ["www/rebirth/a.css may not import www/data/b.css"]);
});

test("a cycle is found, of files or of folders", () => {
  const files = { "www/data/a.ts": 'export * from "./b";', "www/data/b.ts": 'import "./a";' };
  assert.deepEqual(faultsIn(files), ["www/data/a → www/data/b → www/data/a"]);
  const folders = { "www/stage/a.ts": 'import "./saves/b";', "www/stage/saves/b.ts": 'import "../c";' };
  assert.deepEqual(faultsIn(folders), ["www/stage → www/stage/saves → www/stage"]);
});
