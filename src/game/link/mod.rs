//! Starts and ends the game's side of a remote link. The session in extras/src/link decides which ticks run, and with what.

mod level;

use std::time::Duration;

pub(super) use level::Linked;
use serde::Serialize;

use super::{Driver, Error, Game, Screen};
use crate::machine::digest;
use crate::replay::{Context, Log, Replay, ReplayError, Take};
use crate::shell::combat;
use crate::world::{Gore, Kit, Mode};

/// Linked games must be of one version.
#[doc(hidden)]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A game that is shared with another machine.
pub(super) struct Link {
    /// The player at this screen.
    pub seat: usize,
    /// The host's choice, which neither side's options change.
    pub gore: Gore,
}

/// Where a linked game is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
#[doc(hidden)]
pub enum LinkPhase {
    /// There is none.
    Off,
    /// On a screen that leads to a level.
    Between,
    Playing,
    /// In a level, behind a menu.
    Paused,
    /// Past its last level.
    Finished,
}

/// A game that a host can propose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[doc(hidden)]
pub struct Offer {
    pub mode: Mode,
    pub name: String,
    /// A save of its first level's entry, for [`Game::link_begin`] on both sides.
    pub plan: String,
}

#[doc(hidden)]
impl Game {
    /// What both sides must have alike: a digest of the rules' data and the arenas, then the data's name.
    pub fn link_data(&self) -> String {
        let data = &self.assets.data;
        let mut digest = digest::new();
        digest.update(&self.assets.id.digest.to_be_bytes());
        for arena in (1..=combat::SERIES.len()).flat_map(|series| combat::arenas(data, series)) {
            digest.update(&data.read(&format!("maps/{arena}")).unwrap_or_default());
        }
        format!("{:08x} {}", digest.finalize(), self.assets.id.name)
    }

    /// The two-player game in hand, the map `named`, each level that has been reached, and the combat series.
    pub fn link_offers(&self, named: Option<(&str, Mode)>, lives: i16) -> Vec<Offer> {
        let mut offers = Vec::new();
        let mut offer = |name: String, take: Take| {
            let mode = take.setup.mode;
            offers.push(Offer { mode, name, plan: self.recording(vec![take]).to_string() });
        };
        let (fighters, seed) = ([Kit { lives, ..Kit::default() }; 2], self.seed());
        let bout = |map: &str| self.new_take(map, Mode::Combat, fighters, Context::Combat { seed, round: 0 });
        let coop = |map: &str, context| self.new_take(map, Mode::Coop, Default::default(), context);

        let in_hand = self.save().and_then(|mut save| save.takes.pop()).filter(|take| {
            take.setup.mode != Mode::Single && named.is_none_or(|(map, _)| map != take.setup.map)
        });
        if let Some(take) = in_hand {
            let context = if take.setup.mode == Mode::Combat { take.context } else { Context::Alone };
            offer(
                format!("This game, from the start of {}", take.setup.map),
                Take { context, log: Log::default(), ..take },
            );
        }
        match named {
            Some((map, Mode::Combat)) => offer(format!("Start in {map}"), bout(map)),
            Some((map, _)) => offer(format!("Start in {map}"), coop(map, Context::Alone)),
            None => {}
        }
        for (number, level) in self.assets.campaign.levels.iter().enumerate().take(self.reached.max(1)) {
            let name = if number == 0 { "New game".to_owned() } else { format!("Level {}", number + 1) };
            offer(name, coop(&level.map, Context::Campaign(number)));
        }
        for (series, name) in (1..).zip(combat::SERIES) {
            if let Some(map) = combat::arena(&self.assets.data, series, seed, 0) {
                let name = if self.assets.is_named() {
                    format!("Series {series}")
                } else {
                    format!("{}{} series", &name[..1], name[1..].to_ascii_lowercase())
                };
                offer(name, bout(&map));
            }
        }
        offers
    }

    /// Starts a linked game as player `seat`, from 0. The plan may be the other side's, and so anything.
    pub fn link_begin(&mut self, plan: &str, seat: usize) -> Result<(), Error> {
        let take = Replay::parse(plan)?.takes.pop().filter(|take| take.setup.mode != Mode::Single);
        let take = Take { log: Log::default(), ..take.ok_or(ReplayError::NotAReplay)? };
        let link = Some(Link { seat: seat.min(1), gore: take.setup.gore });
        match take.context {
            Context::Campaign(level) if level >= self.assets.campaign.levels.len() => {
                return Err(ReplayError::NotAReplay.into());
            }
            Context::Campaign(level) => {
                self.begin_game();
                self.link = link;
                self.tell(level.checked_sub(1), Mode::Coop, Default::default(), false);
            }
            _ => {
                let timeline = self.load_level(take)?;
                self.begin_game();
                self.link = link;
                self.enter(timeline, Driver::Players);
            }
        }
        Ok(())
    }

    /// Leaves the game paused, for two players at this screen.
    pub fn link_end(&mut self) {
        if self.link.take().is_none() {
            return;
        }
        if let Screen::Level(play) = &mut self.screen {
            (play.driver, play.lag) = (Driver::Players, Duration::ZERO);
            self.controls.shared = true;
        }
        self.open_pause_menu();
        self.stale = true;
    }

    pub fn link_phase(&self) -> LinkPhase {
        match (&self.screen, self.linked()) {
            _ if self.link.is_none() => LinkPhase::Off,
            (_, Some(linked)) if linked.concluded => LinkPhase::Finished,
            (_, Some(_)) if self.menus.is_empty() => LinkPhase::Playing,
            (_, Some(_)) => LinkPhase::Paused,
            (Screen::Story(tale), _) if tale.story.next_level(&self.assets).is_some() => LinkPhase::Between,
            (Screen::Arena(_, Some(_)), _) => LinkPhase::Between,
            _ => LinkPhase::Finished,
        }
    }

    pub(super) fn linked(&self) -> Option<&Linked> {
        if let Driver::Link(linked) = &self.play()?.driver { Some(linked) } else { None }
    }

    /// Refuses what would change the game on one side only.
    pub(super) fn check_unlinked(&self) -> Result<(), Error> {
        if self.link.is_some() { Err(Error::Linked) } else { Ok(()) }
    }
}
