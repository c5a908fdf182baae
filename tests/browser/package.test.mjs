// The npm package and its command, installed outside the checkout.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { browserTest, DATA, root, Site } from "./harness/index.mjs";
import { turn } from "./harness/player.mjs";

const SERVE = join(root, "scripts/serve.mjs");
const run = async (cwd, [program, ...args], env = {}) =>
  (await promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } })).stdout;

function temporary(t) {
  const folder = mkdtempSync(join(tmpdir(), "gloom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A git repository with the checkout's files as they are now, and the environment to build it in. */
async function repository(t) {
  const folder = temporary(t);
  const files = await run(root, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of files.split("\0").filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const git = (...args) =>
    run(folder, ["git", "-c", "user.name=test", "-c", "user.email=test@test", ...args]);
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "-m", "Test");

  // Compiling again would take minutes, so there build.sh finds this checkout's compiled modules.
  const skip = join(temporary(t), "skip.sh");
  writeFileSync(skip, `cargo() { mkdir -p target && cp -Rn "${root}/target/web" target || :; }`);
  const env = { BASH_ENV: skip, CARGO_TARGET_DIR: resolve(root, process.env.CARGO_TARGET_DIR ?? "target") };
  return { folder, env: { ...env, npm_config_prefer_offline: "true" } };
}

async function install(t, source, env) {
  const project = temporary(t);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await run(project, ["npm", "install", "--no-audit", source], env);
  return project;
}

/** Runs the command, and returns the address that it prints. */
async function serve(t, command, ...args) {
  const env = { ...process.env, GLOOM_DATA: "" };
  const server = spawn(command, ["--port", "0", ...args], {
    cwd: tmpdir(),
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  return /http:\/\/127\.0\.0\.1:\d+\//.exec(line)[0];
}

async function plays({ t, page }, project) {
  const command = join(project, "node_modules/.bin/gloom-player");
  const address = await serve(t, command, ...(DATA ? ["--data", DATA] : []));
  await page.goto(`${address}?level=map1_1${DATA ? "" : "&data=builtin"}`);
  await turn(page);
}

const USER_CODE = `
import type { GloomRequest } from "gloom-player";
const player = document.createElement("gloom-player");
player.addEventListener("error", ({ detail }) => detail.message.length);
export const health: number | undefined = player.state()?.players[0]?.health;
export const request: GloomRequest = { gloom: 1, call: "key", args: ["Space", true] };
// @ts-expect-error: a key is named by a string.
player.key(32, true);
`;

browserTest("the packed package plays, and has types", async (fixtures) => {
  const { folder, env } = await repository(fixtures.t);
  const [{ filename, files }] = JSON.parse(await run(folder, ["npm", "pack", "--json"], env));
  const expected =
    /^(dist\/(assets\/|words\/)?[^/]+\.(js|ts|wasm|html|css|svg|png|json|webmanifest)|scripts\/serve\.mjs|.*\.md|LICENSE|package\.json)$/;
  assert.deepEqual(
    files.filter(({ path }) => !expected.test(path)),
    [],
  );

  const project = await install(fixtures.t, join(folder, filename), env);
  await plays(fixtures, project);
  writeFileSync(join(project, "user.ts"), USER_CODE);
  await run(project, [
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "user.ts",
  ]);
});

browserTest("the package plays when installed from a git URL", async (fixtures) => {
  const { folder, env } = await repository(fixtures.t);
  const project = await install(fixtures.t, `git+${pathToFileURL(folder)}`, env);
  assert.ok(!readdirSync(join(project, "node_modules/gloom-player")).includes("src"));
  await plays(fixtures, project);
});

test("the command serves the data folder, and nothing above it", async (t) => {
  const folder = temporary(t);
  mkdirSync(join(folder, "data"));
  writeFileSync(join(folder, "data/title"), "inside");
  writeFileSync(join(folder, "data-private"), "outside");
  const address = await serve(t, SERVE, "--data", join(folder, "data"));
  assert.equal(await (await fetch(`${address}data/title`)).text(), "inside");
  for (const path of [
    "data/..%2fdata-private",
    "data/%2e%2e%2fdata-private",
    "..%2fpackage.json",
    "data/%zz",
  ]) {
    assert.equal((await fetch(address + path)).status, 404, path);
  }
});

test("the command explains bad arguments", async (t) => {
  const busy = await Site.start();
  t.after(() => busy.stop());
  const fails = (args, stderr) =>
    assert.rejects(run(root, [SERVE, ...args], { GLOOM_DATA: "" }), { code: 1, stderr });
  await fails(["--port", "eighty"], /"eighty" is not a port/);
  await fails(["--port", String(busy.port)], /EADDRINUSE.*--port/);
  await fails(["--data", "nowhere"], /nowhere is not a folder/);
  await fails(["--colour"], /Unknown option '--colour'[^]*Usage/);
});
