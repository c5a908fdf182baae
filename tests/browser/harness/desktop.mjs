// A screen and a sound card for one browser, and a home folder that is thrown away with them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "./index.mjs";

export class Desktop {
  #home = mkdtempSync(join(tmpdir(), "gloom-desktop-"));
  #programs = [];
  /** For a program that is to run here. It has none of the user's own session, settings or proxies. */
  env = {
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    HOME: this.#home,
    TMPDIR: this.#home,
    XDG_RUNTIME_DIR: this.#home,
    PULSE_SERVER: `unix:${join(this.#home, "sound")}`,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
  };

  async start() {
    await Promise.all([this.#startScreen(), this.#startSound()]);
  }

  async #startScreen() {
    // It prints the number of a free display once it is ready. The screen is small, since the processor draws it.
    const { stdout } = this.#run("Xvfb", ["-displayfd", "1", "-screen", "0", "720x600x24", "-noreset"]);
    let printed = "";
    stdout.on("data", (text) => (printed += text));
    await until(() => printed.endsWith("\n"));
    this.env.DISPLAY = `:${printed.trim()}`;
    // It gives a window the whole screen and the focus, without which WebKit matches no `:focus`.
    this.#run("matchbox-window-manager", ["-use_titlebar", "no"]);
  }

  /** Without a sound card, Firefox never starts an AudioContext. */
  async #startSound() {
    const socket = join(this.#home, "sound");
    this.#run("pulseaudio", [
      ...["-n", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no"],
      "--load=module-null-sink sink_name=card norewinds=1",
      `--load=module-native-protocol-unix socket=${socket}`,
    ]);
    await until(() => existsSync(socket));
  }

  /** Listens to the sound card. Returns a function that gives the loudest sample so far, from 0 to 1. */
  listen() {
    const format = ["--format=u8", "--channels=1", "--latency-msec=100"];
    const { stdout } = this.#run("parec", ["--device=card.monitor", ...format]);
    let peak = 0;
    stdout.on("data", (samples) => {
      for (const sample of samples) peak = Math.max(peak, Math.abs(sample - 128) / 128);
    });
    return () => peak;
  }

  #run(command, args) {
    const program = spawn(command, args, { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    this.#programs.push({ program, ended: once(program, "exit") });
    return program;
  }

  async stop() {
    for (const { program } of this.#programs) program.kill();
    await Promise.all(this.#programs.map(({ ended }) => ended));
    // A browser's helpers may still be writing as they leave.
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 10 });
  }
}
