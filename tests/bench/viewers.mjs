// Holds viewers on `gloom stream --websocket`, with the player turning so that every frame is new.
//
//   node tests/bench/viewers.mjs [SECONDS]
//
// The server's processor time and memory are read from /proc, so those columns need Linux.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { buildCommand, serve } from "../browser/stream.support.mjs";

const seconds = Number(process.argv[2] ?? 20);
const command = buildCommand("--release");
const BYTES_A_SECOND_OF_SOUND = 22050 * 4;

function usage(pid) {
  if (!existsSync("/proc/self")) return { processorSeconds: NaN, mebibytes: NaN };
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  const kibibytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
  return { processorSeconds: (user + system) / 100, mebibytes: kibibytes / 1024 };
}

async function connect(url) {
  const viewer = { socket: new WebSocket(`ws://${url.host}`), frames: 0, sound: 0, bytes: 0 };
  viewer.socket.on("message", (message) => {
    if (message[0] === 1) viewer.frames++;
    else viewer.sound += (message.length - 1) / BYTES_A_SECOND_OF_SOUND;
    viewer.bytes += message.length;
  });
  await once(viewer.socket, "open");
  return viewer;
}

async function measure(reading, stalled) {
  const { url, pid, stop } = await serve(command, ["--level", "map1_1"]);
  const all = await Promise.all(Array.from({ length: reading + stalled }, () => connect(url)));
  try {
    const viewers = all.slice(stalled);
    all.slice(0, stalled).forEach(({ socket }) => socket.pause());
    viewers[0].socket.send("d ArrowLeft");
    await sleep(3000);

    viewers.forEach((viewer) => Object.assign(viewer, { frames: 0, sound: 0, bytes: 0 }));
    const [start, before] = [performance.now(), usage(pid)];
    await sleep(seconds * 1000);
    const [elapsed, after] = [(performance.now() - start) / 1000, usage(pid)];
    const worst = (count) => Math.min(...viewers.map((viewer) => viewer[count])) / elapsed;
    const round = (number, digits) => Number(number.toFixed(digits));
    return {
      reading,
      stalled,
      "game speed": round(worst("sound"), 3),
      "worst fps": round(worst("frames"), 1),
      "kB/s each": round(worst("bytes") / 1000, 0),
      "% of a core": round((100 * (after.processorSeconds - before.processorSeconds)) / elapsed, 1),
      "MiB before": round(before.mebibytes, 1),
      "MiB after": round(after.mebibytes, 1),
    };
  } finally {
    all.forEach(({ socket }) => socket.terminate());
    await stop();
  }
}

console.table([await measure(1, 0), await measure(50, 0), await measure(50, 10)]);
