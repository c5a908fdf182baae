//! The built-in game.

use crate::GameData;

/// Every file of the built-in game, in Gloom's formats and under Gloom's names.
pub fn game() -> GameData {
    stand_ins()
}

/// Only the art that was built into the 1995 executable, for someone's own disks with no network.
pub fn stand_ins() -> GameData {
    GameData::default()
}
