// Starts the servers that a link may use, as programs of their own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { root } from "../harness/index.mjs";

/** Runs a program until the test ends. Gives what it has printed, once that matches `ready`. */
export function startProgram(t, [program, ...args], ready) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  const stop = () => {
    child.kill("SIGKILL");
    return exited;
  };
  t.after(stop);
  let output = "";
  child.stderr.on("data", (text) => (output += text));
  return new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => {
      output += text;
      const match = ready.exec(output);
      if (match) resolve({ match, stop, output: () => output });
    });
    exited.then(() => reject(new Error(`${program} ${args.join(" ")} has stopped: ${output}`)), reject);
  });
}

/** PeerJS's own server, as `npx peer` runs it. `prefix` is a command to run it under. */
export async function startPeerServer(t, { host = "127.0.0.1", port = 0, flags = [], prefix = [] } = {}) {
  const script = join(root, "node_modules/peer/dist/bin/peerjs.js");
  // Only the variable may ask for any free port.
  const command = ["env", `PORT=${port}`, process.execPath, script, "--host", host, ...flags];
  const server = await startProgram(t, [...prefix, ...command], /port: (\d+),/);
  return { ...server, port: server.match[1], url: `ws://${host}:${server.match[1]}` };
}
