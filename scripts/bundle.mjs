// Assembles the site from www/ and the wasm modules in target/web. Run by itself, it writes dist/.
//
// Everything in assets/ has its hash in its name, so no cache can mix two versions.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse, relative } from "node:path";
import { LAUNCHER, wholeLauncher } from "./chunks.mjs";
import { bundledText, pageOptions, root } from "./esbuild.mjs";
import { icon } from "./icons.mjs";
import { shippedTables } from "./words.mjs";

const read = (path) => readFileSync(join(root, path));
const sha256 = (contents) => createHash("sha256").update(contents).digest("hex");

/** Bundles some entry points into `files`, and returns a function that says where a source went. */
async function bundleScripts(files, assets, entryPoints) {
  const options = {
    ...pageOptions(assets),
    entryPoints,
    outdir: "assets",
    metafile: true,
  };
  const plugin = wholeLauncher((await build(options)).metafile, Object.values(options.entryPoints));
  const { outputFiles, metafile } = await build({ ...options, plugins: [...options.plugins, plugin] });
  const outputs = Object.values(metafile.outputs);
  const lazy = outputs.flatMap(({ imports }) => imports).filter(({ kind }) => kind === "dynamic-import");
  // Their names are known only now. The hash of the script that lists them covers them already, as it imports them.
  const lazyNames = JSON.stringify([...new Set(lazy.map(({ path }) => basename(path)))]);
  for (const { path, text } of outputFiles) {
    files.set(relative(root, path), text.replace(/\bLAZY_SCRIPTS\b/g, lazyNames));
  }
  return (source) => {
    const [path, { imports }] = Object.entries(metafile.outputs).find(
      ([, { entryPoint }]) => entryPoint === source,
    );
    return {
      path,
      imports: imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path),
    };
  };
}

/** The site's files, by path. `source` reads the files that go into it unchanged. */
export async function assemble(source = read) {
  const files = new Map();
  const assets = {};
  function addAsset(name, contents) {
    const { name: stem, ext } = parse(name);
    assets[name] = `${stem}-${sha256(contents).slice(0, 8)}${ext}`;
    files.set(`assets/${assets[name]}`, contents);
    return `assets/${assets[name]}`;
  }
  const copyAsset = (path) => addAsset(basename(path), source(path));

  copyAsset("target/web/gloom-engine.wasm");
  copyAsset("target/web/gloom-deferred.wasm");
  copyAsset("target/web/gloom-worklet.wasm");
  copyAsset("target/web/gloom-files.wasm");
  copyAsset("target/web/gloom-link.wasm");
  copyAsset("www/art/logo.svg");
  copyAsset("www/art/poster.svg");
  for (const table of shippedTables()) {
    addAsset(`words-${table.lang}.json`, JSON.stringify(table));
    // For sites to copy.
    files.set(`words/${table.lang}.json`, `${JSON.stringify(table, null, 2)}\n`);
  }
  addAsset("gloom-worklet.js", await bundledText("worklet/processor.ts"));
  const output = await bundleScripts(files, assets, { gloom: "www/gloom.ts", page: "www/page/index.ts" });
  files.set("gloom.js", `export * from "./${output("www/gloom.ts").path}";\n`);
  files.set("launcher.json", JSON.stringify({ path: output(LAUNCHER).path }));
  files.set("gloom.d.ts", read("www/api.ts"));

  const page = output("www/page/index.ts");
  const check = await bundledText("www/page/check.ts", { format: "iife", target: "es2017" });
  const preloads = page.imports.map((path) => `<link rel="modulepreload" href="${path}" />\n    `);
  const html = String(read("index.html"))
    .replace("www/page/page.css", addAsset("page.css", await bundledText("www/page/page.css")))
    .replace("www/page/check.ts", addAsset("check.js", check))
    .replace("www/page/index.ts", page.path)
    .replace("<script", `${preloads.join("")}<script`);
  files.set("index.html", html);

  // Bundled by itself, so that what it shares with the game does not cut the game's first load into more pieces.
  copyAsset("target/web/gloom-editor.wasm");
  const editorSource = "www/editor/index.tsx";
  const editor = (await bundleScripts(files, assets, { editor: editorSource }))(editorSource);
  const editorHtml = String(read("editor.html"))
    .replace("www/editor/editor.css", addAsset("editor.css", await bundledText("www/editor/editor.css")))
    .replace(editorSource, editor.path);
  files.set("editor.html", editorHtml);

  files.set("manifest.webmanifest", read("www/page/manifest.webmanifest"));
  for (const size of [192, 512]) files.set(`icon-${size}.png`, icon(size));

  const digests = [...files]
    .filter(([path]) => path.startsWith("assets/"))
    .map(([path, contents]) => [path, sha256(contents)]);
  const define = {
    SITE: JSON.stringify({
      scripts: { game: page.path, editor: editor.path },
      assets: Object.fromEntries(digests),
    }),
  };
  files.set(
    "service-worker.js",
    await bundledText("www/service-worker/index.ts", { format: "iife", define }),
  );
  return { files, assets };
}

export function write(folder, files) {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, contents] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

if (process.argv[1] === import.meta.filename) {
  const { files, assets } = await assemble();
  write(join(root, "dist"), files);
  // For the tests that bundle a module of their own.
  writeFileSync(join(root, "target/web/assets.json"), JSON.stringify(assets));
}
