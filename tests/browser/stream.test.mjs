// The viewer page of `gloom stream --websocket`. It needs cargo, but not dist/.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { browserTest, until } from "./harness/index.mjs";
import { buildCommand, serve } from "./stream.support.mjs";

const command = buildCommand();

async function start(t, ...rest) {
  const server = await serve(command, ...rest);
  t.after(server.stop);
  return server;
}

/** Opens the viewer, and returns the list that gathers the messages that it sends. */
async function view(page, url) {
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  await page.goto(String(url));
  await until(() => colour(page), isColourful);
  return sent;
}

/** How far the top of the picture is from grey, which a level is behind the pause menu. */
function colour(page) {
  return page.evaluate(() => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 320, 40);
    return data.reduce((sum, red, n) => sum + (n % 4 ? 0 : Math.abs(red - data[n + 2])), 0) / (320 * 40);
  });
}
const isColourful = (colour) => colour > 2;
const isGrey = (colour) => colour < 0.5;

browserTest("the viewer shows the game, sounds and plays", async ({ t, page }) => {
  const sent = await view(page, (await start(t, ["--level", "map1_1"])).url);
  await page.keyboard.down("Space");
  await until(() => page.evaluate(() => window.loudest > 0.02));
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await page.keyboard.press("Escape");
  await until(() => colour(page), isGrey);
  await until(() => sent.length === 4);
  assert.deepEqual(
    sent.map(({ t, k }) => `${t} ${k}`),
    ["d Space", "u Space", "d Escape", "u Escape"],
  );
});

browserTest("the viewer takes the size of the frames", async ({ t, page }) => {
  await view(page, (await start(t, ["--level", "map1_1", "--size", "854x360"])).url);
  assert.deepEqual(await page.locator("canvas").evaluate(({ width, height }) => [width, height]), [854, 360]);
});

browserTest("a viewer without the token says that it only watches", async ({ t, page, context }) => {
  const { url } = await start(t, ["--level", "map1_1", "--token", "sesame"]);
  await view(page, url.origin);
  assert.ok(await page.getByText("You are watching").isVisible());

  const player = await context.newPage();
  await view(player, url);
  assert.ok(await player.getByText("You are watching").isHidden());
  await player.keyboard.press("Escape");
  await until(() => colour(page), isGrey);
});

/** A proxy that, as nginx does by default, puts the server's address in `Host` and adds no header. */
async function startProxy(t, upstream) {
  const proxy = createServer((client) => {
    const server = connect(upstream().port, upstream().hostname);
    client.once("data", (request) => {
      server.write(String(request).replace(/^Host: .*/m, `Host: ${upstream().host}`));
      client.pipe(server).pipe(client);
    });
    for (const socket of [client, server]) socket.on("error", () => socket.destroy());
    t.after(() => client.destroy());
  });
  t.after(() => proxy.close());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return `http://game.test:${proxy.address().port}`;
}

browserTest("behind a proxy, a viewer plays only with the printed token", async ({ t, page, context }) => {
  const origin = await startProxy(t, () => url);
  const { url } = await start(t, ["--level", "map1_1", "--allow-origin", origin]);
  await view(page, origin);
  assert.ok(await page.getByText("You are watching").isVisible());

  const player = await context.newPage();
  await view(player, origin + url.search);
  await player.keyboard.press("Escape");
  await until(() => colour(page), isGrey);
});

browserTest("the viewer says when the game stops, and returns with it", async ({ t, page }) => {
  const { url, stop } = await start(t, ["--level", "map1_1"]);
  await view(page, url);
  await stop();
  await page.getByText("The game has stopped").waitFor();
  await start(t, [], url.port);
  await page.getByText("The game has stopped").waitFor({ state: "hidden" });
});

browserTest("a page of another origin connects only if it is allowed", async ({ t, page, site }) => {
  await page.goto("/blank.html");
  const connects = async (options) =>
    page.evaluate(
      (host) =>
        new Promise((resolve) => {
          const handlers = { onmessage: () => resolve(true), onclose: () => resolve(false) };
          Object.assign(new WebSocket(`ws://${host}`), handlers);
        }),
      (await start(t, options)).url.host,
    );
  assert.equal(await connects([]), false);
  assert.equal(await connects(["--allow-origin", new URL(site.url()).origin]), true);
});
