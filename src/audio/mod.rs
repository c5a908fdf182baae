//! Sound: Paula's voices, the MED player and the mixer.
//!
//! The game only issues [`Command`]s. A [`Mixer`] turns them into samples wherever those are wanted: in
//! the page's AudioWorklet, in a stream, or in a file.

mod command;
mod effects;
pub mod med;
mod mixer;
mod music;
mod output;
pub mod paula;
mod schedule;
mod steps;

pub use command::Command;
pub use mixer::{DEFAULT_SEPARATION, Mixer, SAMPLES, SONGS};
