//! The moments of a level in which the picture alone does not tell a player what is going on.

/// A moment of a level that needs a word to the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Situation {
    /// The rewind key is held.
    Rewinding,
    /// A player at this screen, counted from 0, has died, and fire will start their next life.
    WaitingForFire(usize),
    /// Game over, in a game that can be rewound.
    GameOver,
}

impl Situation {
    /// What the screen says.
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Rewinding => "REWINDING",
            Self::WaitingForFire(_) => "PRESS FIRE TO GO ON",
            Self::GameOver => "",
        }
    }
}
