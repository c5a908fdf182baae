//! The game for native programs: a [`Config`], a [`Session`] to step by hand, and a runner with streams.

mod config;
mod session;
#[cfg(feature = "stream")]
mod stream;

pub use config::Config;
pub use session::{LevelEnd, Output, Session};
#[cfg(feature = "stream")]
pub use stream::{RunError, Runner, WebSocketConfig};

impl crate::GameData {
    /// Glimmer, the small original game that is part of this crate. It is not Gloom.
    pub fn builtin() -> Self {
        crate::builtin::game()
    }
}
