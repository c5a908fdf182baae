//! What is found by playing a run again.

use std::fmt;

use super::{Score, Time};
use crate::world::{Difficulty, Mode};

/// What a run was, and whether it stands. Its `Display` is a sentence that says so, or why not.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The name of the game's data.
    pub game: String,
    /// `1995`, or `later` for those of Gloom Deluxe, Gloom 3 and Zombie Massacre.
    pub rules: &'static str,
    /// Who played its first level.
    pub mode: Mode,
    /// The lowest skill, the slowest speed and every assist that held for a tick.
    pub difficulty: Difficulty,
    /// Each level that was played, in order.
    pub levels: Vec<LevelReport>,
    /// The first reason why it does not pass.
    pub objection: Option<Objection>,
}

/// How one level of a run went. The counts are those of both players together.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelReport {
    /// Its map.
    pub map: String,
    /// Its number in the campaign, from 1, if the script has it.
    pub number: Option<usize>,
    /// How long it lasted, at 25 ticks a second.
    pub ticks: u32,
    /// Never more than `monsters`.
    pub kills: u32,
    /// The level's total.
    pub monsters: u32,
    /// Lives that were lost.
    pub deaths: u32,
    /// Whether it was played to the exit.
    pub is_finished: bool,
    pub(crate) score: Score,
}

/// A fault, and where it is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objection {
    /// What is wrong.
    pub fault: Fault,
    /// The map in which it is.
    pub map: String,
    /// The tick, counted through all the run's levels.
    pub tick: u32,
    /// The same tick within its level. It is 0 for a fault in how the level is entered.
    pub level_tick: u32,
}

/// Why a run does not pass. Each one's `Display` says what it means.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum Fault {
    #[error("a cheat key is pressed")]
    CheatKey,
    #[error("a set line changes a player")]
    SetLine,
    #[error("an assist is on")]
    Assist,
    #[error("the skill changes during the run")]
    SkillChanged,
    #[error("the rules change during the run")]
    RulesChanged,
    #[error("the number of players changes during the run")]
    ModeChanged,
    #[error("its game line names another game than the data is")]
    OtherGame,
    #[error("the first level does not start with the game's own kit")]
    FirstKit,
    #[error("a level is not entered with the kit that the last one left")]
    CarriedKit,
    #[error("a level is not the script's next")]
    NotNext,
    #[error("a level's tile, campaign or arenas line is not the one that the script gives it")]
    WrongEntry,
    #[error("it has an input that the controls cannot give")]
    ImpossibleInput,
    #[error("the game differs from a check line")]
    WrongCheck,
    #[error("the log goes on after the level has ended")]
    PastTheEnd,
    #[error("a level that another follows is not played to the exit")]
    LevelSkipped,
    #[error("a level cannot be loaded: {0}")]
    Unplayable(String),
    #[error("combat has no exit to reach")]
    Combat,
    #[error("the game is over before the exit")]
    GameOver,
    #[error("its last level is not played to the exit")]
    Unfinished,
}

impl Fault {
    /// Whether an honest run can have it.
    pub(super) fn is_innocent(&self) -> bool {
        matches!(self, Self::Combat | Self::GameOver | Self::Unfinished)
    }
}

impl Verdict {
    /// Whether the run is honest, and its last level is played to the exit.
    pub fn passes(&self) -> bool {
        self.objection.is_none()
    }

    /// Whether nothing is wrong with the run but, perhaps, that it reaches no exit.
    pub fn is_honest(&self) -> bool {
        self.objection.as_ref().is_none_or(|objection| objection.fault.is_innocent())
    }

    /// The time of all its levels.
    pub fn ticks(&self) -> u32 {
        self.score().ticks
    }

    pub(crate) fn score(&self) -> Score {
        self.levels.iter().fold(Score::default(), |sum, level| sum + level.score)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.objection {
            None => write!(out, "Verified: an honest run to the exit in {}.", Time(self.ticks())),
            Some(objection) => write!(out, "Not verified: {objection}."),
        }
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { fault, map, tick, level_tick } = self;
        write!(out, "{fault}, at tick {level_tick} of {map:.40}")?;
        if tick == level_tick { Ok(()) } else { write!(out, " (tick {tick} of the run)") }
    }
}
