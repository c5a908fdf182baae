// Runs `gloom stream --websocket` on the built-in game, for the viewer's tests and its benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../../scripts/esbuild.mjs";

/** The path of the command: $GLOOM_BIN, or one that cargo builds with these flags. */
export function buildCommand(...flags) {
  if (process.env.GLOOM_BIN) return process.env.GLOOM_BIN;
  const build = ["build", "--locked", "--bin", "gloom", "--message-format=json-render-diagnostics"];
  const stdio = ["ignore", "pipe", "inherit"];
  // It shares what is compiled with the native tests, but must not replace their command, which has a window.
  const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  const env = { ...process.env, CARGO_BUILD_BUILD_DIR: target, CARGO_TARGET_DIR: join(target, "no-window") };
  const messages = execFileSync("cargo", [...build, ...flags], {
    cwd: root,
    env,
    stdio,
    maxBuffer: Infinity,
  });
  const artifacts = messages.toString().trim().split("\n");
  return artifacts.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/** Starts a server, and returns its viewer's address, its process id and a way to stop it. */
export async function serve(command, options = [], port = 0) {
  const child = spawn(command, ["stream", "--websocket", String(port), "--data", "builtin", ...options], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const stop = () => (child.kill(), exited);
  const log = [];
  for await (const line of createInterface(child.stderr)) {
    const url = /play at (\S+)/.exec(line)?.[1];
    if (url) return { url: new URL(url), pid: child.pid, stop };
    log.push(line);
  }
  throw new Error(`gloom stream ended: ${log.join("\n")}`);
}
