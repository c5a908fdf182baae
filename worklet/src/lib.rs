//! The mixer as a wasm module for the AudioWorklet.
