//! The proof: each reference replay is a test of its own, against the original executable's trace of it.
//!
//! `cargo test --test reference map1_3` runs one. src/trace/proof.rs runs them all as wasm.

#[cfg(not(target_arch = "wasm32"))]
mod trials;

#[cfg(not(target_arch = "wasm32"))]
use gloom::GameData;

fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials::all()).exit();
}
