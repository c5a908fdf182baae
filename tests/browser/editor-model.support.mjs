// The editor's edits, compiled for Node.

import { build } from "esbuild";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/esbuild.mjs";

const resolveDir = join(root, "www/editor/model");
const contents = readdirSync(resolveDir)
  .map((name) => `export * from "./${name}";`)
  .join("");
const { outputFiles } = await build({
  stdin: { contents, resolveDir },
  bundle: true,
  format: "esm",
  write: false,
});

export const model = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
