//! The wasm-bindgen boundary.

mod storage;
