// Assembles dist/ from www/ and the wasm modules in target/web.
//
// Everything in assets/ has its hash in its name, so no cache can mix two versions.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { common, pageOptions, root } from "./esbuild.mjs";

/** The site, by path. */
const files = new Map();
const read = (path) => readFileSync(join(root, path));
const hash = (contents) => createHash("sha256").update(contents).digest("hex").slice(0, 8);

const assets = {};
function addAsset(name, contents) {
  const { name: stem, ext } = parse(name);
  assets[name] = `${stem}-${hash(contents)}${ext}`;
  files.set(`assets/${assets[name]}`, contents);
}

for (const name of ["gloom-engine.wasm", "gloom-extras.wasm", "gloom-worklet.wasm"]) {
  addAsset(name, read(`target/web/${name}`));
}
if (existsSync(join(root, "worklet/processor.ts"))) {
  const { outputFiles } = await build({ ...common, entryPoints: ["worklet/processor.ts"] });
  addAsset("gloom-worklet.js", outputFiles[0].contents);
}
writeFileSync(join(root, "target/web/assets.json"), JSON.stringify(assets));

const page = await build({ ...pageOptions(assets), entryPoints: ["www/gloom.ts"], outdir: "dist/assets" });
for (const { path, contents } of page.outputFiles) files.set(`assets/${basename(path)}`, contents);
const entry = [...files.keys()].find((path) => /^assets\/gloom-[A-Z0-9]{8}\.js$/.test(path));
files.set("gloom.js", `export * from "./${entry}";\n`);
files.set("index.html", read("index.html"));

rmSync(join(root, "dist"), { recursive: true, force: true });
for (const [path, contents] of files) {
  mkdirSync(dirname(join(root, "dist", path)), { recursive: true });
  writeFileSync(join(root, "dist", path), contents);
}
