#!/usr/bin/env node
// Serves the built site on loopback. This is the npm package's command.

import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE = `Usage: gloom-player [--port N] [--data FOLDER]

Serves Gloom on this computer, and prints its address.

  --port N       the port (default: 8068, or the next that is free)
  --data FOLDER  a copy of earok/GloomAmiga to play from, instead of downloading it
                 (default: $GLOOM_DATA)`;

/** Saves belong to an origin, so the port should be the same from one day to the next. */
const DEFAULT_PORT = 8068;
const DATA_PATH = "/data/";
const dist = fileURLToPath(new URL("../dist", import.meta.url));

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function readOptions() {
  const options = {
    port: { type: "string" },
    data: { type: "string", default: process.env.GLOOM_DATA ?? "" },
    help: { type: "boolean", short: "h" },
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return fail(`${error.message}\n\n${USAGE}`);
  }
}

const { port, data, help } = readOptions();
if (help) {
  console.log(USAGE);
  process.exit(0);
}
if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) fail(`"${port}" is not a port.`);
if (data && !statSync(data, { throwIfNoEntry: false })?.isDirectory()) fail(`${data} is not a folder.`);

const serveSite = sirv(dist, { dev: true, etag: true });
const serveData = data && sirv(data, { dev: true, etag: true, extensions: [] });

const server = createServer((request, response) => {
  const [path] = request.url.split("?");
  if (serveData && path.startsWith(DATA_PATH)) {
    request.url = request.url.slice(DATA_PATH.length - 1);
    serveData(request, response);
  } else if (serveData && (path === "/" || path === "/index.html")) {
    const page = readFileSync(`${dist}/index.html`, "utf8");
    response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache" });
    response.end(page.replace("<gloom-player", `<gloom-player data=".${DATA_PATH}"`));
  } else {
    serveSite(request, response);
  }
});

let candidate = Number(port ?? DEFAULT_PORT);
server.on("error", (error) => {
  if (error.code === "EADDRINUSE" && port === undefined) server.listen(++candidate, "127.0.0.1");
  else fail(`Cannot serve on port ${candidate} (${error.code}). Choose another with --port.`);
});
server.listen(candidate, "127.0.0.1", () => {
  console.log(`Gloom is at http://127.0.0.1:${server.address().port}/`);
  console.log(data ? `Its data comes from ${data}` : "The page downloads the game's data by itself.");
});
