//! The data on which the oracle plays the later engine's replays.

use crate::data::Files;
use crate::data::GameData;
use crate::edition::{EDITIONS, Edition};

/// Zombie Massacre's executable, in its own folder. The oracle runs it for all three games, so all have its bullets.
pub const EXECUTABLE: &str = "stuf/g4.bak";

/// Which of the folders `deluxe`, `gloom3` and `massacre` an edition's files are in; none for 1995's.
pub fn folder_of(edition: &'static Edition) -> Option<&'static str> {
    let game = EDITIONS.into_iter().find(|game| *game == edition || game.with_1995_rules == Some(edition))?;
    game.with_1995_rules.map(|_| game.name)
}

/// A later game's files, with Gloom's sparks and the bullets in [`EXECUTABLE`].
pub fn as_in_the_oracle(game: GameData, gloom: &GameData, executable: &[u8]) -> GameData {
    let mut data = game.over(gloom);
    data.insert(EXECUTABLE, executable);
    data
}
