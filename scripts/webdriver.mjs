// Prints the capabilities with which `wasm-pack test` starts the browser that the other tests use.

import { findChromium, OFFLINE_FLAGS } from "../tests/browser/harness/chromium.mjs";

console.log(JSON.stringify({ "goog:chromeOptions": { binary: findChromium(), args: OFFLINE_FLAGS } }));
