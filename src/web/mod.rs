//! The wasm-bindgen boundary.

mod link;
mod player;
mod rebirth;
mod storage;
