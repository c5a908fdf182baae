// Drives www/data by itself, as the element does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./harness/index.mjs";

/** The paths that the page downloads. */
export const MANIFEST = readFileSync(join(root, "src/data/manifest.tsv"), "utf8").match(/^\S+/gm);

/** Opens an empty page, with `obtain(options)` and `openFiles(dropped)` on its window. */
export async function visit(page, site, host) {
  const module = await site.module('export * from "./www/shared/engine"; export * from "./www/data"');
  await page.goto(site.url("/blank.html", host));
  await page.evaluate(async (module) => {
    const { loadEngine, obtainData, openFiles } = await import(module);
    const engine = await loadEngine();
    const shadow = document.body.appendChild(document.createElement("main")).attachShadow({ mode: "open" });
    const container = shadow.appendChild(document.createElement("div"));
    window.obtain = async (options) => {
      const progress = [];
      const onProgress = (...pair) => progress.push(pair);
      try {
        const { data, notes } = await obtainData(engine, { scope: "test", onProgress, ...options });
        window.data = data;
        return { notes: notes.join(" "), progress };
      } catch (error) {
        return { error: error.message, name: error.name };
      }
    };
    window.openFiles = (dropped) => {
      window.outcome = openFiles(engine, container, { scope: "test", dropped });
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      window.openFiles([...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()));
    });
  }, module);
}

/** `{notes, progress}`, or `{error}`. */
export const obtain = (page, options = { source: "/data/" }) =>
  page.evaluate((options) => window.obtain(options), options);

/** The files asked of the site's copy of the data since the last call. */
export function takeDownloads(site) {
  const paths = site.requests.splice(0).filter((path) => path.startsWith("/data/"));
  return paths.map((path) => path.slice("/data/".length)).sort();
}

/** As a sandboxed frame does. */
export function forbidStorage(context) {
  return context.addInitScript(() => {
    Object.defineProperty(window, "indexedDB", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  });
}
