// Keeps the first load in few files.
//
// esbuild makes a chunk for each set of scripts that share a module. That would cut the launcher into twenty pieces,
// which compress badly. If every script that is loaded after the launcher imports all of it, there is only one such set.

import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root } from "./esbuild.mjs";

export const LAUNCHER = "www/element/launch.ts";

/** The modules that are imported on demand, and to which every way leads through the launcher. */
function afterLauncher({ inputs }, entryPoints) {
  const others = new Set(entryPoints);
  for (const path of others)
    for (const { path: next } of inputs[path]?.imports ?? []) if (next !== LAUNCHER) others.add(next);
  const imports = Object.values(inputs).flatMap(({ imports }) => imports);
  const lazy = imports.filter(({ kind }) => kind === "dynamic-import").map(({ path }) => path);
  return new Set(lazy.filter((path) => path !== LAUNCHER && !others.has(path)));
}

/** A plugin for a second build, from the `metafile` of a first one. */
export function wholeLauncher(metafile, entryPoints) {
  const late = afterLauncher(metafile, entryPoints);
  const line = `\nimport ${JSON.stringify(join(root, LAUNCHER))};`;
  return {
    name: "whole-launcher",
    setup(plugin) {
      plugin.onLoad({ filter: /\.ts$/ }, ({ path }) =>
        late.has(relative(root, path))
          ? { contents: readFileSync(path, "utf8") + line, loader: "ts" }
          : undefined,
      );
    },
  };
}
