//! Judging a run: its score, the verdict on its honesty, and the player's bests. docs/runs.md has the rules.

mod score;
mod verdict;
mod verifier;

pub use score::{Score, Time};
pub use verdict::{Fault, LevelReport, Objection, Verdict};
pub use verifier::Verifier;
