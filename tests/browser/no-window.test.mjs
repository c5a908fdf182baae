// The command as `cargo install` builds it. The native tests have the `window` feature, so they cannot see this.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { root } from "../../scripts/esbuild.mjs";
import { buildCommand } from "./stream.support.mjs";

test("only the window feature needs ALSA, udev or a display's libraries", () => {
  const needs = (...flags) => {
    const tree = ["tree", "--locked", "--edges=no-dev", "--prefix=none", "--target=x86_64-unknown-linux-gnu"];
    const crates = execFileSync("cargo", [...tree, ...flags], { cwd: root, encoding: "utf8" });
    return ["alsa-sys", "libudev-sys", "winit", "glow"].filter((name) => crates.includes(`\n${name} `));
  };
  assert.deepEqual(needs(), []);
  assert.equal(needs("--features=window").length, 4);
});

test("without it, gloom play says how to get it", () => {
  const { status, stderr } = spawnSync(buildCommand(), ["play", "--scale", "2"], {
    env: {},
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /\.\/build\.sh play.*--features window/);
});
