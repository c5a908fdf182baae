//! Recordings. A replay is each level's entry state plus its input log, and a save is a replay of one level.
//!
//! Loading, watching, rewinding and network play all mean playing a log forward. docs/replays.md has the format.

mod difficulty;
mod history;
mod keys;
mod limits;
mod log;
mod parse;
mod survey;
mod timeline;
mod track;
mod write;

pub(crate) use history::{History, Mark};
pub use limits::{MAX_BYTES, MAX_LEVELS, MAX_TICKS};
pub(crate) use log::{Log, Note};
pub(crate) use survey::{Survey, place_of};
pub(crate) use timeline::Timeline;
pub(crate) use track::{Footprint, Track};

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::edition::Edition;
use crate::view::{Surface, View};
use crate::world::{Mode, Setup};

/// The rate of the simulation.
pub const TICKS_PER_SECOND: u32 = 25;
/// The newest version of the text format.
const FORMAT: u32 = 2;
/// Goes up if the same inputs would ever give another game.
const RULES: u32 = 1;

/// Why a save or a replay cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is some other kind of file.
    #[error("this is not a Gloom save or replay: it does not start with \"gloom-replay\"")]
    NotAReplay,
    /// It is past the size limit.
    #[error("this file is larger than the limit of 16 MiB for a save or replay")]
    TooLarge,
    /// A line makes no sense, or the file is incomplete or altered.
    #[error("this save or replay is damaged: line {line}: {fault}")]
    Damaged {
        /// Counting from 1.
        line: usize,
        /// What is wrong there.
        fault: String,
    },
    /// A later release wrote it.
    #[error("this save or replay comes from a newer version of the game; update to open it")]
    Newer,
    /// It is for an edition of the game that this release lacks.
    #[error(
        "this save or replay is for the game \"{name}\", which this version cannot play; update to open it"
    )]
    UnknownEdition {
        /// What its `game` line calls the edition.
        name: String,
    },
    /// It was made with other game data.
    #[error("this save or replay was made with other game data: {theirs}, where this is {ours}")]
    OtherData {
        /// The name and digest of its data.
        theirs: String,
        /// Those of the data in use.
        ours: String,
    },
}

/// Names a game's data, by all of it that the rules depend on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DataId {
    /// The CRC-32 of the campaign's maps and of what the rules take from the sprites.
    pub digest: u32,
    /// For people; only the digest is compared.
    pub name: String,
}

impl std::fmt::Display for DataId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} ({:08x})", self.name, self.digest)
    }
}

/// The recordings of one or more levels. It is read with [`Replay::parse`] and written with `to_string`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Replay {
    /// Version 1 does not say.
    pub(crate) data: Option<DataId>,
    pub(crate) picture: Picture,
    /// Never empty once parsed.
    pub(crate) recordings: Vec<Recording>,
}

impl Replay {
    pub(crate) fn new(data: Option<DataId>, recordings: Vec<Recording>) -> Self {
        Self { data, picture: Picture::default(), recordings }
    }

    /// Its length, at 25 ticks a second.
    pub fn ticks(&self) -> u32 {
        self.recordings.iter().map(|recording| recording.log.ticks()).sum()
    }

    /// Whether it says which game data it was made with, as all that the game writes do.
    pub fn names_its_data(&self) -> bool {
        self.data.is_some()
    }

    /// The game and the rules of its first level.
    pub fn edition(&self) -> &'static Edition {
        self.recordings.first().map(|recording| recording.setup.edition).unwrap_or_default()
    }
}

/// The files of a replay's maps, as paths from the data's root.
pub fn map_files(replay: &Replay) -> impl Iterator<Item = String> {
    replay.recordings.iter().map(|recording| recording.setup.map_file())
}

/// How a trace of the replay is drawn. It has no effect on the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Picture {
    /// For a level with the 1995 rules.
    pub view: View,
    /// For one with the later rules.
    pub framing: Framing,
    /// A frame is drawn after each tick whose number this divides.
    pub every: u32,
    /// The floor and the ceiling.
    pub surfaces: [Surface; 2],
}

impl Default for Picture {
    fn default() -> Self {
        Self { view: View::default(), framing: Framing::default(), every: 1, surfaces: Default::default() }
    }
}

/// How much of the later engine's screen a trace covers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Framing {
    /// All of it.
    #[default]
    Panel,
    /// The views, with the gun but without the panels.
    Scene,
}

/// One level of a replay: how it was entered, and its log.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Recording {
    pub setup: Setup,
    pub context: Context,
    pub log: Log,
}

impl Recording {
    /// A line such as "Level 3, two players at 1:05". `level` numbers a map that was started by name, from 0.
    pub fn describe(&self, level: Option<usize>) -> String {
        let level = if let Context::Campaign(level) = self.context { Some(level) } else { level };
        let level = level.map_or_else(|| self.setup.map.clone(), |level| format!("Level {}", level + 1));
        let mode = match self.setup.mode {
            Mode::Single => "",
            Mode::Coop => ", two players",
            Mode::Combat => ", combat",
        };
        let seconds = self.log.ticks() / TICKS_PER_SECOND;
        format!("{level}{mode} at {}:{:02}", seconds / 60, seconds % 60)
    }
}

/// Where a level stands in a longer game, which decides what follows it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Context {
    /// It was started by name.
    #[default]
    Alone,
    /// It is this level of the script, counting from 0.
    Campaign(usize),
    /// It is this round of a combat game, whose arenas the seed shuffles.
    Combat { seed: u16, round: u16 },
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
