//! The game, as a session sees it.

pub use gloom::host::{LinkCommand as Command, LinkPhase as Phase, LinkReply as Reply};

/// Stands for `Game::link_command`. In the page that game is in another wasm module.
pub trait LinkedGame {
    fn command(&mut self, command: Command) -> Reply;

    fn phase(&mut self) -> Phase {
        self.command(Command::Report).phase
    }
}
