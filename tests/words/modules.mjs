// The page's code for words, for tests that need no browser.

import { build } from "esbuild";
import { root } from "../../scripts/esbuild.mjs";

const contents = ["markup", "phrasebook", "table"]
  .map((name) => `export * from "./www/words/${name}";`)
  .join("");
const { outputFiles } = await build({
  stdin: { contents, resolveDir: root },
  bundle: true,
  format: "esm",
  write: false,
});

export const { Phrasebook, readTable, SECTIONS, SENTENCE_BREAK, SPOKEN } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);
