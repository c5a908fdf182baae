//! The wasm-bindgen boundary.

#[cfg(feature = "bench")]
mod bench;
mod link;
mod player;
mod rebirth;
mod saves;
mod screens;
mod storage;
