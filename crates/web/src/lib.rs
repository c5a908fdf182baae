//! The engine's wasm module: the boundary between the `gloom` crate and the page, the download and its cache.
//!
//! The build writes its TypeScript declarations to target/web/gloom-engine.d.ts.
#![cfg(target_arch = "wasm32")]

#[cfg(feature = "bench")]
mod bench;
mod deferred;
mod demo;
mod game;
mod gamepads;
mod input;
mod layers;
mod link;
mod looks;
mod navigation;
mod options;
mod options_type;
mod panic;
mod program;
mod rebirth;
mod review;
mod saves;
mod screens;
mod sharing;
mod storage;
#[cfg(test)]
mod tests;
mod video;
mod watching;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::UnwrapThrowExt;

/// A value with the TypeScript type that was derived from it. A `Result` would cost the page an array on every call.
fn to_js<Value: Tsify + Serialize>(value: &Value) -> Ts<Value> {
    Ts::from_rust(value).ok().unwrap_throw()
}
