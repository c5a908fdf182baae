//! The menus, and what their items can do.

use super::Request;
use super::looks::Look;
use super::strict::Course;
use crate::ui::controls::Action;
use crate::ui::guide::Section;
use crate::ui::settings::{OptionsPage, Setting};
use crate::world::Mode;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Page {
    /// Original, sharp or Rebirth.
    Looks,
    Main,
    /// New game, checkpoints and the level select, and for two players their devices.
    Start(Mode),
    Levels(Mode),
    Combat,
    Pause,
    Options(OptionsPage),
    Keys,
    Guide,
    /// One of a section of the guide, by its place.
    Card(Section, usize),
    /// Waiting for the key to bind.
    Binding(Action),
    GameOver,
    /// A save can hold no more of the level.
    Full,
    /// The results of a level that nothing follows.
    LevelDone,
    /// The results of a level, over what follows it.
    Results,
    /// The campaign's results, after the story's last screen.
    Ending,
    Strict(Mode),
    Winner(usize),
    ReplayOver,
    Diverged,
    Problem(String),
    /// One that the host has made.
    #[cfg(feature = "window")]
    Own(super::host::OwnMenu),
}

/// What choosing an item does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choice {
    Open(Page),
    Back,
    Ask(Request),
    Change(Setting),
    AsIn1995,
    Look(Look),
    Campaign(Mode, usize),
    Series(usize),
    CombatLives,
    Strict(Course),
    /// With the key of the best.
    RaceBest(String),
    ResetKeys,
    About,
    TurnCard,
    Rewind,
    Restart,
    UndoRestart,
    WatchAgain,
    TakeOver,
    Race,
    ToggleWay,
    /// A row of the host's own menu, by its place.
    #[cfg(feature = "window")]
    Own {
        row: usize,
        is_adjustable: bool,
        destroys: bool,
    },
    Quit,
}

impl Page {
    pub fn heading(&self) -> &'static str {
        match self {
            Self::Main => "",
            #[cfg(feature = "window")]
            Self::Own(_) => "",
            Self::Looks => "CHOOSE A LOOK",
            Self::Start(Mode::Single) => "ONE PLAYER GAME",
            Self::Start(_) => "TWO PLAYER GAME",
            Self::Levels(_) => "SELECT A LEVEL",
            Self::Combat => "TWO PLAYER COMBAT",
            Self::Pause => "PAUSED",
            Self::Options(page) => page.heading(),
            Self::Guide | Self::Card(..) => "GUIDE",
            Self::Keys => "KEYS",
            Self::Binding(_) => "PRESS A KEY FOR",
            Self::GameOver => "GAME OVER",
            Self::Full => "THIS LEVEL HAS LASTED TOO LONG",
            Self::LevelDone | Self::Results => "LEVEL COMPLETE",
            Self::Ending => "CAMPAIGN COMPLETE",
            Self::Strict(_) => "STRICT RUN",
            Self::Winner(0) => "PLAYER ONE WINS COMBAT GAME!",
            Self::Winner(_) => "PLAYER TWO WINS COMBAT GAME!",
            Self::ReplayOver => "END OF REPLAY",
            Self::Diverged => "THIS SAVE CANNOT BE CONTINUED",
            Self::Problem(_) => "SORRY...",
        }
    }

    /// Whether there is nothing behind it to go back to.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::GameOver | Self::Full | Self::LevelDone | Self::ReplayOver | Self::Winner(_))
    }

    /// Whether the level behind it keeps its colours, by which the picture's options are easier to choose.
    pub fn shows_level_in_colour(&self) -> bool {
        matches!(self, Self::Options(OptionsPage::Picture | OptionsPage::Rebirth))
    }
}

impl Choice {
    /// Whether left and right change it.
    pub fn is_adjustable(&self) -> bool {
        #[cfg(feature = "window")]
        if let Self::Own { is_adjustable, .. } = self {
            return *is_adjustable;
        }
        matches!(self, Self::Change(_) | Self::AsIn1995 | Self::CombatLives | Self::TurnCard)
    }

    /// Whether it ends or takes back something that the player has done.
    pub fn destroys(&self) -> bool {
        #[cfg(feature = "window")]
        if let Self::Own { destroys, .. } = self {
            return *destroys;
        }
        matches!(self, Self::Rewind | Self::Restart | Self::Quit | Self::ResetKeys)
    }
}
