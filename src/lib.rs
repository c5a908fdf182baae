//! Gloom (Black Magic, Amiga, 1995), tick for tick and pixel for pixel.
#![cfg_attr(not(target_arch = "wasm32"), doc = concat!("\n", include_str!("library/README.md")))]

mod art;
pub mod audio;
#[cfg(any(feature = "bench", not(target_arch = "wasm32")))]
pub mod bench;
pub mod builtin;
pub mod data;
pub mod deferred;
pub mod editing;
pub mod edition;
pub mod formats;
mod game;
#[cfg(not(target_arch = "wasm32"))]
mod library;
mod machine;
pub mod mapkit;
pub mod render;
pub mod replay;
pub mod route;
mod runs;
pub mod saves;
mod scene;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod testing;
pub mod textures;
pub mod trace;
mod ui;
mod view;
mod words;
mod world;

pub use data::{DataError, GameData};
pub use game::{
    Error, Game, LevelCounts, Patch, PlayerState, RuleSet, SeenObject, SeenWall, Sight, Simulation, Snapshot,
    State, host,
};
#[cfg(not(target_arch = "wasm32"))]
pub use library::*;
pub use replay::{Replay, ReplayError};
pub use runs::{Fault, LevelReport, Objection, Time, Verdict};
pub use view::{Size, SizeError, View};
pub use world::{Cheat, Counts, Difficulty, Input, Mode, ObjectKind, Outcome, PlayEvent, Skill, Speed};
