//! The guide: a card for each thing that the game in hand has, with its own picture of it.

mod pictures;
pub mod words;

use strum::VariantArray;

pub use pictures::picture;
pub use words::monster_name;

use super::assets::Assets;
use super::combat;
use crate::edition::{Edition, Figure};
use crate::formats::map::{Action, Map};
use crate::world::{Placed, WEAPONS};

/// A run of cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Section {
    Basics,
    Screen,
    Weapons,
    Pickups,
    Monsters,
}

/// What a card is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Basic(Basic),
    Gauge(Gauge),
    /// Counting from 0.
    Weapon(u8),
    Boost,
    Mega,
    Health,
    Thermo,
    Invisibility,
    Hyper,
    Bounce,
    Monster(Figure),
}

/// A rule that nothing in a level explains.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Basic {
    Goal,
    Doors,
    Map,
    Fighting,
    Dying,
}

/// A part of the HUD, or of the later engine's panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Gauge {
    Health,
    Weapon,
    Lives,
    /// Only the panel has this and the next.
    Mega,
    Messages,
}

/// The object types that a game's levels place, with a bit for each number.
#[derive(Clone, Copy, Default)]
pub struct Cast(u32);

impl Cast {
    /// Reads the campaign's maps and the arenas. One that is damaged is reported when it is played.
    pub fn of_game(assets: &Assets) -> Self {
        let levels = assets.campaign.levels.iter().map(|level| level.map.clone());
        let arenas = assets.series().flat_map(|(series, _)| combat::arenas(assets, series));
        let load = |name: String| assets.data.load(&assets.edition.files.map_file(&name), Map::parse).ok();
        levels.chain(arenas).filter_map(load).fold(Self::default(), |cast, map| cast.with(&map))
    }

    pub fn with(mut self, map: &Map) -> Self {
        for action in map.events.iter().flatten() {
            if let Action::Spawn(kind, _) = action {
                self.0 |= 1 << kind;
            }
        }
        self
    }

    fn has(self, wanted: Placed) -> bool {
        Placed::all().enumerate().any(|(kind, placed)| placed == wanted && self.0 >> kind & 1 == 1)
    }
}

impl Section {
    /// Its cards, for a game with this cast that is played by these rules.
    pub fn topics(self, cast: Cast, edition: &Edition) -> Vec<Topic> {
        let mut topics: Vec<Topic> = match self {
            Self::Basics => Basic::VARIANTS.iter().copied().map(Topic::Basic).collect(),
            Self::Screen => Gauge::VARIANTS.iter().copied().map(Topic::Gauge).collect(),
            Self::Weapons => {
                (0..WEAPONS as u8).map(Topic::Weapon).chain([Topic::Boost, Topic::Mega]).collect()
            }
            Self::Pickups => {
                vec![Topic::Health, Topic::Thermo, Topic::Invisibility, Topic::Bounce, Topic::Hyper]
            }
            Self::Monsters => words::MONSTERS.iter().map(|monster| Topic::Monster(monster.figure)).collect(),
        };
        topics.retain(|topic| topic.is_in(cast, edition));
        topics
    }
}

impl Topic {
    fn is_in(self, cast: Cast, edition: &Edition) -> bool {
        match self {
            Self::Gauge(Gauge::Mega | Gauge::Messages) => edition.drawing.indexed.is_some(),
            Self::Basic(_) | Self::Gauge(_) | Self::Weapon(0) | Self::Boost | Self::Mega => true,
            Self::Weapon(number) => cast.has(Placed::Weapon(number)),
            Self::Health => cast.has(Placed::Health),
            Self::Thermo => cast.has(Placed::Thermo),
            Self::Invisibility => cast.has(Placed::Invisibility),
            Self::Hyper => cast.has(Placed::Hyper) && !edition.rules.has_gun,
            Self::Bounce => cast.has(Placed::Bounce),
            Self::Monster(figure) => cast.has(Placed::Figure(figure)),
        }
    }
}
