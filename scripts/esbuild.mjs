// How the TypeScript is bundled, for the site and for tests of single modules.

import { build } from "esbuild";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");

const optimised = !process.env.GLOOM_DEV;

/** What every bundle has in common. */
const common = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  // Older than the game needs (www/shared/browser-age.ts), so that those in between can read the script that says so.
  target: ["chrome91", "firefox90", "safari15"],
  minify: optimised,
  sourcemap: optimised ? false : "inline",
  write: false,
  logLevel: "warning",
};

/** One file and all that it imports, as one text. */
export async function bundledText(path, options) {
  const { outputFiles } = await build({ ...common, sourcemap: false, entryPoints: [path], ...options });
  return outputFiles[0].text;
}

/** Imports a style sheet as minified text, for `adoptedStyleSheets`. */
const stylesAsText = {
  name: "styles-as-text",
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await bundledText(path),
      loader: "text",
    }));
  },
};

/**
 * wasm-bindgen keeps its instance in a variable of the module. `#instance/NAME` is that module
 * wrapped in a function, so that each call makes bindings with an instance of their own.
 */
const bindingsAsFactory = {
  name: "bindings-as-factory",
  setup(plugin) {
    plugin.onResolve({ filter: /^#instance\// }, ({ path }) => ({
      path: path.slice("#instance/".length),
      namespace: "instance",
    }));
    plugin.onLoad({ filter: /./, namespace: "instance" }, async ({ path }) => {
      const body = await bundledText(`target/web/${path}.js`, { format: "iife", globalName: "bindings" });
      return { contents: `export default function () { ${body}; return bindings; }` };
    });
  },
};

/** The options for the page's modules. `assets` maps the names that `assetUrl` takes to files. */
export function pageOptions(assets) {
  return {
    ...common,
    splitting: true,
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    loader: {
      ".svg": "text",
      ".html": "text",
      ".glsl": "text",
      ".vert": "text",
      ".frag": "text",
      ".replay": "text",
    },
    define: { ASSETS: JSON.stringify(assets) },
    plugins: [stylesAsText, bindingsAsFactory],
  };
}
