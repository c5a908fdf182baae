// The `signal` setting, against PeerJS's own server on loopback. link-network.test.mjs has it across networks.

import assert from "node:assert/strict";
import { once } from "node:events";
import { WebSocketServer } from "ws";
import { browserTest, until } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import { startPeerServer } from "./link-network/servers.mjs";
import {
  answer,
  assertAccessible,
  both,
  BUILT_IN,
  choose,
  hangUp,
  invite,
  LINKING,
  paste,
  rest,
  sees,
} from "./link.support.mjs";

const linked = (pages) => both(pages, (page) => button(page, "Hang up").waitFor());

const newPage = async ({ newContext }) => (await newContext(LINKING.context)).newPage();

async function inviteWith({ page, open }, signal) {
  await open({ ...BUILT_IN, signal });
  await choose(page, "REMOTE LINK");
  return invite(page);
}

async function linkByReply(host, guest, link) {
  await sees(host, "status", "The signalling server cannot be used");
  await paste(host, await answer(guest, link));
  await linked([host, guest]);
}

browserTest(
  "a guest only opens an embed's link, and the server can read nothing",
  LINKING,
  async (fixtures) => {
    const { t, page: host, site } = fixtures;
    const server = await startPeerServer(t, { flags: ["--path", "/meet", "--key", "museum"] });
    const signal = `${server.url}/meet?key=museum`;
    const guest = await newPage(fixtures);
    const sent = [];
    for (const page of [host, guest]) {
      page.on("websocket", (socket) => {
        sent.push(socket.url());
        socket.on("framesent", ({ payload }) => sent.push(payload));
      });
    }
    const element = `<gloom-player data="builtin" ice="none" signal="${signal}" autoplay></gloom-player>`;
    site.file("/museum/", `<script type="module" src="/gloom.js"></script>${element}`);
    await host.goto("/museum/");
    await choose(host, "REMOTE LINK");
    await button(host, "Invite a friend").waitFor();
    assert.deepEqual(sent, []);

    const link = await invite(host);
    await host.getByText(`find each other through 127.0.0.1:${server.port}`).waitFor();
    await assertAccessible(host);
    await guest.goto(link);
    await linked([host, guest]);
    await until(() => /Client disconnected[^]*Client disconnected/.test(server.output()));

    const notes = sent
      .filter((text) => text.includes("payload"))
      .map((text) => atob(JSON.parse(text).payload.sdp.sdp));
    assert.ok(notes.some(({ length }) => length > 100));
    // Every code is a long run of Base64.
    for (const note of notes) assert.doesNotMatch(note, /[\w+/]{30}/);
    assert.ok(!sent.join().includes(link.split("#link=")[1].slice(0, 30)));

    const latecomer = await newPage(fixtures);
    await answer(latecomer, link);
    await sees(latecomer, "status", "Your friend's page has not answered yet");
    await assertAccessible(latecomer);
  },
);

browserTest("pages that are waiting meet when the server comes back", LINKING, async (fixtures) => {
  const { t, page: host } = fixtures;
  const server = await startPeerServer(t);
  const link = await inviteWith(fixtures, server.url);
  await until(() => server.output().includes("Client connected"));
  await server.stop();
  const guest = await newPage(fixtures);
  await answer(guest, link);
  await both([host, guest], (page) => sees(page, "status", "The signalling server cannot be used"));
  await startPeerServer(t, { port: server.port });
  await linked([host, guest]);
  await rest();
  await hangUp(guest);
  await sees(host, "alert", "The link has ended");
});

browserTest(
  "a server that refuses the key, or talks rubbish, leaves the pasted codes",
  LINKING,
  async (fixtures) => {
    const { t, page: host } = fixtures;
    const guest = await newPage(fixtures);
    const strict = await startPeerServer(t, { flags: ["--key", "other"] });
    await linkByReply(host, guest, await inviteWith(fixtures, strict.url));

    const broken = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(broken, "listening");
    t.after(() => broken.close());
    broken.on("connection", (socket) =>
      socket.once("message", (own) => {
        const notes = [7, "%", btoa("x".repeat(90))].map((sdp) => ({
          type: "OFFER",
          payload: { sdp: { sdp } },
        }));
        for (const message of [null, 1, { payload: 1 }, ...notes]) socket.send(JSON.stringify(message));
        for (const text of ["{", String(own), "x".repeat(100_000)]) socket.send(text);
      }),
    );
    await linkByReply(host, guest, await inviteWith(fixtures, `ws://127.0.0.1:${broken.address().port}`));
  },
);

browserTest(
  "the signal setting names a server, its folder and its key, and nothing else",
  async (fixtures) => {
    const { page, site, open } = fixtures;
    await page.goto("/blank.html");
    const module = await site.module('export * from "./www/link/signal-setting"');
    const read = (...args) =>
      page.evaluate(
        async ([module, args]) => (await import(module)).signalServer(...args)?.href,
        [module, args],
      );
    assert.equal(await read(undefined, "https:"), undefined);
    assert.equal(await read("None", "https:"), undefined);
    assert.equal(await read("https://a.test", "https:"), "wss://a.test/peerjs?key=peerjs");
    assert.equal(await read("ws://a.test:9000/b/?id=c&key=d#e", "http:"), "ws://a.test:9000/b/peerjs?key=d");
    for (const setting of [
      "ws://a.test",
      "wss://me:secret@a.test",
      "a.test",
      "/peer",
      "javascript:alert(1)",
    ]) {
      await assert.rejects(read(setting, "https:"), /"signal" setting is/);
    }

    await open({ ...BUILT_IN, signal: "<b>here</b>" });
    await choose(page, "REMOTE LINK");
    await button(page, "Invite a friend").click();
    await sees(page, "alert", '"signal" setting is "<b>here</b>"');
  },
);
