// `node scripts/split.mjs ENGINE DEFERRED` moves what few players need out of the engine's module, into a second one.
//
// A function moves if every way to it leads through a door or a late export. docs/architecture.md explains those.

import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";

/** src/deferred.rs lets nothing through before the second module is there. */
const DOOR = /^gloom::deferred::door::/;
/** How the exports' names start that the page calls only after `loadDeferred`. */
const LATE_EXPORTS = [
  ...["rebirth_", "__wbg_rebirth_", "game_packNames"],
  ...["review_", "game_reviewReplay", "game_advanceReview"],
  ...["layers_", "data_outlineOfGloom", "data_titlePicture", "data_titleWidth", "data_file"],
  ...["game_link", "gamepads_", "game_hide"],
  ...["game_sharedRun", "game_savedGame", "game_twin", "game_sampleGame"],
  ...["game_heldKeys", "game_stepReplay", "game_setReplaySpeed", "game_follow", "game_takeOver"],
  ...["game_race", "game_canRace", "game_replaySeconds", "game_showHud", "parseSize"],
  ...["game_simulation", "game_playEvents", "game_sight", "game_counts"],
  ...["simulation_", "__wbg_simulation_", "__wbg_snapshot_"],
];
const isLate = (name) => LATE_EXPORTS.some((start) => name.startsWith(start));

const run = (tool, ...args) => execFileSync(tool, args, { encoding: "utf8", maxBuffer: 1 << 28 });

/** Binaryen's call graph: each function's callees, and the functions that the page or a pointer can call. */
export function readGraph(dot) {
  const [calls, entries] = [new Map(), new Set()];
  for (const [, name, style] of dot.matchAll(/^ {2}"(.+)" \[(.+)\];$/gm)) {
    if (style.includes("white")) calls.set(name, []);
    else entries.add(name);
  }
  for (const [, caller, callee] of dot.matchAll(/^ {2}"(.+)" -> "(.+)"; \/\/ call$/gm)) {
    calls.get(caller).push(callee);
  }
  return { calls, entries };
}

export function deferredOf({ calls, entries }) {
  const kept = new Set([...entries].filter((name) => !isLate(name)));
  for (const name of kept) {
    for (const callee of calls.get(name) ?? []) if (!DOOR.test(callee)) kept.add(callee);
  }
  return [...calls.keys()].filter((name) => !kept.has(name));
}

if (process.argv[1] === import.meta.filename) {
  const [engine, deferred] = process.argv.slice(2);
  const list = `${deferred}.functions`;
  const graph = readGraph(run("wasm-opt", "--print-call-graph", "--quiet", engine));
  writeFileSync(list, deferredOf(graph).join("\n"));
  run("wasm-split", engine, `--split-funcs=@${list}`, "--no-placeholders", "-o1", engine, "-o2", deferred);
  rmSync(list);
}
