// A static host on loopback, which a test can add to and bend.

import { build } from "esbuild";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import sirv from "sirv";
import { pageOptions, root } from "../../../scripts/esbuild.mjs";
import { DATA } from "./needs.mjs";

export const DIST = join(root, "dist");

export class Site {
  /** The path of every request so far. */
  requests = [];
  /** Headers for every response. */
  headers = {};
  /** The newest handler is asked first. */
  #handlers = [];
  #server = createServer((request, response) => this.#answer(request, response));

  /** Serves dist/ at /, an empty page at /blank.html, and Gloom's data at /data/ if there is any. */
  static async start() {
    const site = new Site();
    site.mount("/", DIST);
    if (DATA) site.mount("/data/", DATA);
    site.file("/blank.html", "<!doctype html><html lang=en><title>Test</title><body>");
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    site.port = site.#server.address().port;
    site.origin = new URL(site.url()).origin;
    return site;
  }

  /** The host `localhost` is cross-site to the default, and `gloom.test` is not a secure context. */
  url(path = "/", host = "127.0.0.1") {
    return new URL(path, `http://${host}:${this.port}/`).href;
  }

  /** Hands the requests whose path starts with `prefix` to `handler(request, response, next)`. */
  route(prefix, handler) {
    this.#handlers.unshift({ prefix, handler });
  }

  mount(prefix, folder) {
    const serve = sirv(folder, { dev: true, etag: true });
    this.route(prefix, (request, response, next) =>
      serve({ url: request.url.slice(prefix.length - 1), headers: request.headers }, response, next),
    );
  }

  file(path, body, type = "text/html; charset=utf-8") {
    this.route(path, (_, response) => response.writeHead(200, { "Content-Type": type }).end(body));
  }

  /**
   * Bundles TypeScript, with imports relative to the checkout, and returns its address for `import()`:
   * `await site.module('export * from "./www/shared/engine"')`.
   */
  async module(contents) {
    const assets = JSON.parse(readFileSync(join(root, "target/web/assets.json"), "utf8"));
    const stdin = { contents, resolveDir: root, loader: "ts" };
    const { outputFiles } = await build({ ...pageOptions(assets), stdin, outdir: "assets" });
    const paths = outputFiles.map(({ path, text }) => {
      this.file(`/assets/${basename(path)}`, text, "text/javascript");
      return `/assets/${basename(path)}`;
    });
    return paths.find((path) => path.startsWith("/assets/stdin-"));
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #answer(request, response) {
    const [path] = request.url.split("?");
    this.requests.push(path);
    for (const [name, value] of Object.entries(this.headers)) response.setHeader(name, value);
    const handlers = this.#handlers.filter(({ prefix }) => path.startsWith(prefix));
    const next = () => {
      const found = handlers.shift();
      if (found) found.handler(request, response, next);
      else response.writeHead(404).end();
    };
    next();
  }
}
