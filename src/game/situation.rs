//! The moments of a level in which the picture alone does not tell a player what is going on.

use super::pages::Page;
use super::{Driver, Game, Play};
use crate::ui::controls::Action;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Situation {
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

impl Play {
    pub(super) fn is_waiting_for_fire(&self, seat: usize) -> bool {
        let world = self.level.timeline.world();
        !matches!(self.driver, Driver::Replay(_)) && world.mem[world.players()[seat]].is_waiting_to_restart()
    }
}

impl Game {
    #[doc(hidden)]
    pub fn situation(&self) -> Option<Situation> {
        let play = self.play()?;
        let can_rewind = matches!(play.driver, Driver::Players);
        match self.menus.last() {
            Some((page, _)) => (*page == Page::GameOver && can_rewind).then_some(Situation::GameOver),
            None if can_rewind && self.controls.holds(Action::Rewind) => Some(Situation::Rewinding),
            None => {
                play.seats().position(|seat| play.is_waiting_for_fire(seat)).map(Situation::WaitingForFire)
            }
        }
    }
}
