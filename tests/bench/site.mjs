// The host of the benchmarks that run in Chromium.

import { DATA } from "../browser/harness/needs.mjs";
import { Site } from "../browser/harness/site.mjs";

export async function startSite() {
  if (!DATA) throw new Error("The benchmark needs Gloom's data: run ./build.sh fetch, or set GLOOM_DATA.");
  const site = await Site.start();
  // An isolated page gets a clock of 5 µs rather than 100.
  site.headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  return site;
}
