import assert from "node:assert/strict";
import { browserTest, until, waitForState } from "./harness/index.mjs";

const AUTOPLAY = { args: ["--autoplay-policy=no-user-gesture-required"] };
const SHOT = [0, 0, 64, 0, 0];
const MUTE = [6, 0, 0, 1, 0];
const HARD_STEREO = [6, 1, 1, 1, 0];

/** Runs in the page: notes each audio context and the mixer's node, and listens to the destination. */
function wiretap(sampleRate) {
  const audio = (window.audio = {});
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super({ ...options, sampleRate });
      audio.context = this;
      audio.analyser = new AnalyserNode(this, { fftSize: 32768 });
    }
  };
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) connect.call(this, audio.analyser);
    else audio.mixer ??= this;
    return connect.call(this, target);
  };
  audio.peak = () => {
    const wave = new Float32Array(32768);
    audio.analyser.getFloatTimeDomainData(wave);
    return wave.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0);
  };
}

/** Runs in the page: records the mixer's left side on the audio thread, into `audio.blocks`. */
async function record() {
  const code = `registerProcessor("tape", class extends AudioWorkletProcessor {
    process([[left]]) { if (left) this.port.postMessage({ frame: currentFrame, left }); return true; } })`;
  const { audio } = window;
  await audio.context.audioWorklet.addModule(
    URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
  );
  audio.blocks = [];
  audio.tape = new AudioWorkletNode(audio.context, "tape", { numberOfOutputs: 0 });
  audio.tape.port.onmessage = ({ data }) => audio.blocks.push(data);
  audio.mixer.connect(audio.tape);
}

/** A page with a speaker whose effect 0 is a square wave of 277 Hz and 14 seconds. `early` is sent at once. */
async function speakerPage(site, early = []) {
  const module = await site.module(`
    import { Speaker } from "./www/stage/audio/speaker";
    const speaker = new Speaker((blocked) => console.log("blocked " + blocked));
    const tone = new Uint8Array(64004).map((_, index) => (index & 8 ? 100 : -100));
    tone.set([800 >> 8, 800 & 255, 32000 >> 8, 32000 & 255]);
    speaker.loadSample(0, tone);
    tone.fill(0);
    speaker.send(new Float64Array(${JSON.stringify(early)}));
    addEventListener("keydown", () => speaker.unlock());
    Object.assign(window, { speaker });`);
  site.file("/speaker.html", `<!doctype html><script type=module src="${site.url(module)}"></script>`);
  site.headers["Access-Control-Allow-Origin"] = "*";
}

const ready = (page) =>
  until(() => page.evaluate(() => window.audio.mixer && window.audio.context.state === "running"));
const send = (page, words) => page.evaluate((words) => window.speaker.send(new Float64Array(words)), words);
const peak = (page) => page.evaluate(() => window.audio.peak());
const mixerKind = (page) => page.evaluate(() => window.audio.mixer.constructor.name);

async function shoot(page) {
  await ready(page);
  await send(page, SHOT);
  await until(
    () => peak(page),
    (peak) => peak > 0.05,
  );
}

/** Waits for the audio clock to move on. */
async function listen(page, seconds) {
  const now = () => page.evaluate(() => window.audio.context.currentTime);
  const start = await now();
  await until(now, (time) => time > start + seconds);
}

for (const rate of [44_100, 48_000]) {
  browserTest(
    `no gap at ${rate} Hz while the page is blocked for 300 ms`,
    AUTOPLAY,
    async ({ page, site }) => {
      await speakerPage(site);
      await page.addInitScript(wiretap, rate);
      await page.goto("/speaker.html");
      await ready(page);
      await page.evaluate(record);
      await shoot(page);
      const [from, to] = await page.evaluate(() => {
        const { context } = window.audio;
        const [start, from] = [performance.now(), context.currentTime];
        // The audio clock has to get there by itself; the limit only ends a failing test.
        while (context.currentTime < from + 0.3 && performance.now() < start + 10_000);
        while (performance.now() < start + 300);
        return [from, context.currentTime].map((time) => time * context.sampleRate);
      });
      await until(() => page.evaluate((to) => window.audio.blocks.at(-1).frame > to, to));
      const wave = await page.evaluate(
        ([from, to]) =>
          window.audio.blocks
            .filter(({ frame }) => frame >= from && frame <= to)
            .flatMap(({ left }) => [...left]),
        [from, to],
      );
      assert.ok(wave.length > 0.29 * rate, `only ${wave.length} frames were played`);
      // A lost, silent or repeated block would make one half-wave the wrong length.
      const crossings = wave.flatMap((value, frame) =>
        frame > 0 && value > 0 !== wave[frame - 1] > 0 ? [frame] : [],
      );
      const halfWave = (8 * 800 * rate) / 3_546_895;
      assert.ok(crossings.length > wave.length / halfWave - 2);
      assert.ok(
        crossings.slice(1).every((frame, index) => Math.abs(frame - crossings[index] - halfWave) < 1.5),
      );
    },
  );
}

browserTest(
  "levels sent before the mixer is up are kept, and shots are not",
  AUTOPLAY,
  async ({ page, site }) => {
    await speakerPage(site, [...MUTE, ...SHOT, ...HARD_STEREO, ...SHOT]);
    await page.addInitScript(wiretap);
    await page.goto("/speaker.html");
    await ready(page);
    await page.evaluate(record);
    await listen(page, 0.2);
    assert.equal(await peak(page), 0);
    await shoot(page);
    await listen(page, 0.1);
    // One voice on its own side has 0.26 and the ringing of its edges; the default separation leaves it 0.17.
    const left = await page.evaluate(() =>
      Math.max(...window.audio.blocks.map(({ left }) => Math.max(...left))),
    );
    assert.ok(left > 0.27 && left < 0.36, `${left}`);
  },
);

browserTest("a suspended speaker does no work, and is not blocked", AUTOPLAY, async ({ page, site }) => {
  await speakerPage(site);
  await page.addInitScript(wiretap);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } }),
  );
  await page.goto("/speaker.html");
  await shoot(page);
  assert.equal(await page.evaluate(() => navigator.audioSession.type), "playback");
  const state = () => page.evaluate(() => [window.audio.context.state, window.speaker.blocked].join());
  await page.evaluate(() => window.speaker.suspend());
  await until(state, (state) => state === "suspended,false");
  await page.evaluate(() => window.speaker.resume());
  await listen(page, 1);
  assert.ok((await peak(page)) > 0.05);
  await page.evaluate(() => window.speaker.close());
  await until(state, (state) => state === "closed,false");
});

browserTest("a plain-HTTP host has sound without a worklet", AUTOPLAY, async ({ page, site }) => {
  await speakerPage(site);
  const module = await (await fetch(site.url("/speaker.html"))).text();
  site.file("/plain.html", module.replace("127.0.0.1", "gloom.test"));
  await page.addInitScript(wiretap);
  await page.goto(site.url("/plain.html", "gloom.test"));
  await shoot(page);
  assert.equal(await mixerKind(page), "ScriptProcessorNode");
});

browserTest(
  "the worklet runs from another origin under a strict policy",
  AUTOPLAY,
  async ({ page, site }) => {
    await speakerPage(site);
    site.headers["Content-Security-Policy"] =
      `default-src 'none'; script-src ${site.url()} 'wasm-unsafe-eval'; connect-src ${site.url()}`;
    await page.addInitScript(wiretap);
    await page.goto(site.url("/speaker.html", "localhost"));
    await shoot(page);
    assert.equal(await mixerKind(page), "AudioWorkletNode");
  },
);

browserTest("a sandboxed frame without an origin has sound", AUTOPLAY, async ({ page, site }) => {
  await speakerPage(site);
  site.file(
    "/host.html",
    `<iframe sandbox=allow-scripts allow=autoplay src="${site.url("/speaker.html")}"></iframe>`,
  );
  await page.addInitScript(wiretap);
  await page.goto(site.url("/host.html", "localhost"));
  await shoot(page.frames()[1]);
});

browserTest("without its module the speaker warns, and stays harmless", AUTOPLAY, async ({ page, site }) => {
  await speakerPage(site);
  await page.route(/gloom-worklet.*wasm/, (route) => route.fulfill({ status: 404 }));
  const warning = page.waitForEvent("console", (message) => /no sound.*404/s.test(message.text()));
  await page.goto("/speaker.html");
  await warning;
  await send(page, SHOT);
  assert.equal(await page.evaluate(() => window.speaker.blocked), false);
});

browserTest(
  "pressing fire puts the shot in the worklet's output",
  { ...AUTOPLAY, needs: ["data"] },
  async ({ page, open }) => {
    await page.addInitScript(wiretap, 48_000);
    await open({ level: "map1_1" });
    await waitForState(page, (state) => state.tick > 0);
    await ready(page);
    await page.evaluate(record);
    assert.equal(await mixerKind(page), "AudioWorkletNode");

    // Runs in the page: how closely any stretch of the recording follows the start of the weapon's sample.
    async function likeness() {
      const file = new DataView(await (await fetch("/data/sfxs/shoot3.bin")).arrayBuffer());
      const step = 3_546_895 / file.getUint16(0) / 48_000;
      const shot = Array.from({ length: 256 }, (_, n) => file.getInt8(4 + Math.floor((200 + 8 * n) * step)));
      const wave = window.audio.blocks.splice(0).flatMap(({ left }) => [...left]);
      const size = Math.hypot(...shot);
      let best = 0;
      for (let start = 0; start + 8 * shot.length < wave.length; start += 2) {
        let [product, energy] = [0, 1e-9];
        for (let n = 0; n < shot.length; n++) {
          product += shot[n] * wave[start + 8 * n];
          energy += wave[start + 8 * n] ** 2;
        }
        best = Math.max(best, product / size / Math.sqrt(energy));
      }
      return best;
    }
    await listen(page, 0.3);
    assert.ok((await page.evaluate(likeness)) < 0.7);
    await page.locator("gloom-player").focus();
    await until(
      async () => {
        await page.keyboard.press("Space", { delay: 100 });
        await listen(page, 0.3);
        return page.evaluate(likeness);
      },
      (likeness) => likeness > 0.8,
    );
  },
);

const GESTURE = { args: ["--autoplay-policy=document-user-activation-required"] };
browserTest("blocked autoplay is reported, and the first key ends it", GESTURE, async ({ page, site }) => {
  await speakerPage(site);
  await page.addInitScript(wiretap);
  // Through the console, because the browser counts any `evaluate` as a gesture.
  const report = (text) => page.waitForEvent("console", (message) => message.text() === text);
  await Promise.all([report("blocked true"), page.goto("/speaker.html")]);
  await Promise.all([report("blocked false"), page.keyboard.press("KeyA")]);
  await shoot(page);
});

browserTest(
  "a clock that has stopped is noticed, and a key brings the sound back",
  AUTOPLAY,
  async ({ page, site }) => {
    await speakerPage(site);
    await page.addInitScript(wiretap, 48_000);
    await page.goto("/speaker.html");
    await shoot(page);
    const isBlocked = () => page.evaluate(() => window.speaker.blocked);
    const stall = () =>
      page.evaluate(() => {
        const { context } = window.audio;
        Object.defineProperty(context, "currentTime", { value: context.currentTime });
        Object.assign(window, { stalled: context }).audio.mixer = undefined;
      });
    async function recover() {
      await stall();
      await until(isBlocked);
      await page.keyboard.press("a");
      await until(() => page.evaluate(() => window.stalled.state === "closed"));
      await ready(page);
    }
    await recover();
    await shoot(page);
    assert.equal(await isBlocked(), false);

    // Every new mixer is told the volumes.
    await send(page, MUTE);
    for (let round = 0; round < 2; round++) await recover();
    await listen(page, 0.2);
    await send(page, SHOT);
    await listen(page, 1);
    assert.ok((await peak(page)) < 0.001);
  },
);
