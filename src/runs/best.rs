//! The player's bests, and their stored text. docs/saves.md has the format.

use std::fmt;

use super::Score;
use crate::replay::{Note, Recording};
use crate::world::{Kit, Setup};

const FIRST_LINE: &str = "gloom-best 1";

/// The best of each figure for one level or for the campaign. They need not come from one run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Best {
    pub ticks: u32,
    pub kills: u32,
    pub pickups: u32,
    pub deaths: u32,
    /// In per cent.
    pub accuracy: u32,
    /// Of the fastest run. For a level, the tick of each event that runs once, or 0; for the campaign, each level's ticks.
    pub splits: Vec<u32>,
    /// A level's fastest run. It is empty for the campaign.
    pub replay: String,
}

impl Best {
    pub fn new(score: Score, splits: Vec<u32>, replay: String) -> Self {
        let counts = score.together();
        let (kills, pickups, deaths) = (counts.kills, counts.pickups, counts.deaths);
        Self { ticks: score.ticks, kills, pickups, deaths, accuracy: counts.accuracy(), splits, replay }
    }

    /// Takes whatever is better in another. No figure depends on the order, so two tabs lose nothing.
    fn improve(&mut self, other: Self) {
        self.kills = self.kills.max(other.kills);
        self.pickups = self.pickups.max(other.pickups);
        self.deaths = self.deaths.min(other.deaths);
        self.accuracy = self.accuracy.max(other.accuracy);
        if other.ticks < self.ticks {
            (self.ticks, self.splits, self.replay) = (other.ticks, other.splits, other.replay);
        }
    }

    /// `None` if the text is damaged, or of a later version.
    pub fn parse(text: &str) -> Option<Self> {
        let (figures, replay) = text.strip_prefix(FIRST_LINE)?.strip_prefix('\n')?.split_once('\n')?;
        let figures: Vec<u32> = figures.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (&[ticks, kills, pickups, deaths, accuracy], splits) = figures.split_first_chunk()?;
        Some(Self {
            ticks,
            kills,
            pickups,
            deaths,
            accuracy,
            splits: splits.to_vec(),
            replay: replay.to_owned(),
        })
    }
}

impl fmt::Display for Best {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{FIRST_LINE}\n{}", self.ticks)?;
        for figure in [self.kills, self.pickups, self.deaths, self.accuracy].iter().chain(&self.splits) {
            write!(out, " {figure}")?;
        }
        write!(out, "\n{}", self.replay)
    }
}

/// Every best with one game's data, by its key.
#[derive(Default)]
pub struct Bests(Vec<(String, Best)>);

impl Bests {
    pub fn get(&self, key: &str) -> Option<&Best> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, best)| best)
    }

    pub fn add(&mut self, key: &str, best: Best) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, known)) => known.improve(best),
            None => self.0.push((key.to_owned(), best)),
        }
    }
}

/// Whether a level had a cheat key, a `set` line of someone's own, or a kit that no level can leave.
pub fn has_cheats(Recording { setup: Setup { kits, .. }, log, .. }: &Recording) -> bool {
    let whole = Kit::default();
    let is_impossible = |kit: &Kit| kit.health > whole.health || !(1..=whole.reload).contains(&kit.reload);
    let is_edit =
        |note| matches!(note, Note::Set { field, value, .. } if (field.name(), value) != ("bounce", 0));
    let is_cheated = |tick: u32| {
        log.notes_after(tick).any(is_edit)
            || log.inputs(tick + 1).is_some_and(|inputs| inputs.iter().any(|input| input.cheat.is_some()))
    };
    kits.iter().any(is_impossible) || (0..log.ticks()).any(is_cheated)
}
