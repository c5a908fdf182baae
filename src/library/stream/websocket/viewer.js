// The viewer page's script. It is plain JavaScript, so that `cargo install` needs no bundler.
/* global addEventListener, AudioContext, createImageBitmap, document, location */

const VIDEO = 1;
const AUDIO = 2;
const SAMPLE_RATE = 22050;
/** In seconds: how far ahead sound is queued after a gap, and how far it may get before some is dropped. */
const LEAD = 0.08;
const MAX_LEAD = 0.3;
const RETRY_MILLISECONDS = 1000;

const canvas = document.querySelector("canvas");
const screen = canvas.getContext("2d");
const speaker = new AudioContext({ sampleRate: SAMPLE_RATE });
// A proxy can make the request for this page look local, but not the socket's, which names its origin.
const isLoopback = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);
if (!isLoopback && !/[?&]token=/.test(location.search)) document.documentElement.dataset.role = "watcher";
const mayPlay = document.documentElement.dataset.role === "player";
const held = new Set();
let socket;
let hasSound = false;
let soundEnds = 0;
let nextPicture;
let drawing = false;

function report() {
  const online = socket.readyState === WebSocket.OPEN;
  const muted = hasSound && speaker.state !== "running";
  const text = online
    ? muted
      ? "Press a key or click for sound."
      : ""
    : "The game has stopped, or refuses this page: its log says why. Trying again…";
  document.body.classList.toggle("offline", !online);
  document.querySelector("#status").textContent = text;
}

function connect() {
  socket = new WebSocket(location.href.replace(/^http/, "ws").replace(/#.*/, ""));
  socket.binaryType = "arraybuffer";
  socket.onopen = report;
  socket.onclose = () => {
    held.clear();
    report();
    setTimeout(connect, RETRY_MILLISECONDS);
  };
  socket.onmessage = ({ data }) => {
    const kind = new DataView(data).getUint8(0);
    if (kind === VIDEO) draw(new Blob([new Uint8Array(data, 1)], { type: "image/jpeg" }));
    if (kind === AUDIO) play(new DataView(data, 1));
  };
}

/** Decodes one picture at a time, and then the newest that has come meanwhile. */
async function draw(picture) {
  nextPicture = picture;
  if (drawing) return;
  drawing = true;
  try {
    while (nextPicture) {
      const decoding = createImageBitmap(nextPicture);
      nextPicture = undefined;
      const bitmap = await decoding;
      const { width, height } = bitmap;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.classList.toggle("large", height > 480);
      screen.drawImage(bitmap, 0, 0);
      bitmap.close();
    }
  } finally {
    drawing = false;
  }
}

function play(pcm) {
  if (!hasSound) {
    hasSound = true;
    report();
  }
  const now = speaker.currentTime;
  if (speaker.state !== "running" || soundEnds > now + MAX_LEAD) return;
  const buffer = speaker.createBuffer(2, pcm.byteLength / 4, SAMPLE_RATE);
  for (const side of [0, 1]) {
    const samples = buffer.getChannelData(side);
    for (let n = 0; n < samples.length; n++) samples[n] = pcm.getInt16(4 * n + 2 * side) / 32768;
  }
  // Chunks join without a click only if each starts on a whole sample.
  if (soundEnds < now) soundEnds = Math.ceil((now + LEAD) * SAMPLE_RATE) / SAMPLE_RATE;
  const source = speaker.createBufferSource();
  source.buffer = buffer;
  source.connect(speaker.destination);
  source.start(soundEnds);
  soundEnds += buffer.duration;
}

function key(code, down) {
  if (!mayPlay || socket.readyState !== WebSocket.OPEN || held.has(code) === down) return;
  if (down) held.add(code);
  else held.delete(code);
  socket.send(JSON.stringify({ t: down ? "d" : "u", k: code }));
}

function releaseAll() {
  for (const code of held) key(code, false);
}

addEventListener("keydown", (event) => {
  speaker.resume();
  // macOS reports no release of a key while Command is down.
  if (event.metaKey) releaseAll();
  const isBrowsers = event.ctrlKey || event.altKey || event.metaKey || /^(Tab|F\d+|)$/.test(event.code);
  if (isBrowsers || !mayPlay) return;
  event.preventDefault();
  key(event.code, true);
});
addEventListener("keyup", (event) => key(event.code, false));
addEventListener("click", () => speaker.resume());
canvas.addEventListener("pointerdown", (event) => event.button === 0 && key("Mouse0", true));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => key("Mouse0", false));
addEventListener("blur", releaseAll);
speaker.addEventListener("statechange", () => hasSound && report());

connect();
