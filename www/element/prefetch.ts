// An update of the site removes the files that an open game has yet to load. The service worker keeps
// them for the top-level page; any other game gets them before they are needed.

import { downloadModule } from "../shared/wasm";
import type { Placement } from "./settings";

/** The scripts that are loaded on demand, relative to this one. The bundler fills this in. */
declare const LAZY_SCRIPTS: string[];

const lacksServiceWorker = ({ embedded }: Placement) => embedded || !isSecureContext;

/** Whatever fails here is tried again, and reported, when it is needed. */
const ignore = () => undefined;

/** It has the muxers. */
const isLarge = (script: string) => script.startsWith("export-dialog-");

function prefetchScripts(scripts: string[]): void {
  for (const script of scripts) import(new URL(script, import.meta.url).href).catch(ignore);
}

export function prefetchSmallParts(placement: Placement): void {
  if (!lacksServiceWorker(placement)) return;
  prefetchScripts(LAZY_SCRIPTS.filter((script) => !isLarge(script)));
  downloadModule("gloom-worklet.wasm").catch(ignore);
}

/** Call it after the data's download, which it would slow. */
export function prefetchLargeParts(placement: Placement): void {
  if (!lacksServiceWorker(placement)) return;
  for (const name of ["gloom-deferred.wasm", "gloom-files.wasm", "gloom-link.wasm"] as const)
    downloadModule(name).catch(ignore);
  prefetchScripts(LAZY_SCRIPTS.filter(isLarge));
}
