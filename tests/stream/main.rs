//! The game without a browser: the library, the streams and the commands, nearly all on the built-in game.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

#[path = "../../examples/bot.rs"]
#[allow(dead_code, reason = "an example, with a `main` of its own")]
mod bot;
mod commands;
mod lockstep;
#[cfg(unix)]
mod outputs;
mod pipe;
#[cfg(unix)]
mod record;
mod runner;
mod session;
mod simulation;
mod sizes;
mod support;
#[cfg(unix)]
mod terminal;
#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod testing;
mod video;
mod websocket;

use gloom::GameData;
