//! Judging a run: its score, the verdict on its honesty, and the player's bests. docs/runs.md has the rules.

mod best;
mod score;
mod verdict;
mod verifier;

pub use best::{Best, Bests, has_cheats};
pub use score::{Score, Time};
pub use verdict::{Fault, LevelReport, Objection, Verdict};
pub use verifier::Verifier;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
