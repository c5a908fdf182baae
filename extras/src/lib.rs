//! The second wasm module: what few players need, loaded on demand.
