//! Starts and ends the game's side of a remote link. The session in crates/link decides which ticks run, and with what.

mod command;
mod level;
mod offers;

use std::time::Duration;

pub use command::{LinkCommand, LinkPhase, LinkReply};

pub use offers::Offer;

use super::flow::{LinkTerms, Screen};
use super::host::Linking;
use super::{Error, Game};
use crate::data::Files;
use crate::machine::digest;
use crate::replay::{Context, Log, Recording, Replay, ReplayError};
use crate::ui::combat;
use crate::world::{Mode, Setup};

/// Linked games must be of one version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

impl Game {
    /// Starts a linked game as player `seat`, from 0. The plan may be the other side's, and so anything.
    fn link_begin(&mut self, plan: &str, seat: usize) -> Result<(), Error> {
        let recording =
            Replay::parse(plan)?.recordings.pop().filter(|recording| recording.setup.mode != Mode::Single);
        let recording = Recording { log: Log::default(), ..recording.ok_or(ReplayError::NotAReplay)? };
        let Setup { gore, difficulty, .. } = recording.setup;
        let terms = LinkTerms { seat: seat.min(1), gore, difficulty };
        match recording.context {
            Context::Campaign(level) if level >= self.assets.campaign.levels.len() => {
                return Err(ReplayError::NotAReplay.into());
            }
            Context::Campaign(level) => {
                self.begin_game();
                self.flow.start_link(terms);
                self.flow.set_edition(recording.setup.edition);
                self.show_story(level.checked_sub(1), Mode::Coop, recording.setup.kits, true);
            }
            _ => {
                let timeline = self.flow.load_level(&self.assets.data, recording)?;
                self.begin_game();
                self.flow.start_link(terms);
                self.play_level(timeline);
            }
        }
        // The options show it, and it lasts if the game goes on without the link.
        self.settings.hold_difficulty(difficulty);
        Ok(())
    }
}

impl Linking for Game {
    fn link_data(&self) -> String {
        let (data, edition) = (&self.assets.data, self.assets.edition);
        let mut digest = digest::new();
        digest.update(edition.name.as_bytes());
        digest.update(&self.assets.id.digest.to_be_bytes());
        for arena in (1..=edition.texts.series.len()).flat_map(|series| combat::arenas(&self.assets, series))
        {
            digest.update(&data.read(&edition.files.map_file(&arena)).unwrap_or_default());
        }
        format!("{:08x} {}", digest.finalize(), self.assets.id.name)
    }

    fn link_end(&mut self) {
        if !self.flow.is_linked() {
            return;
        }
        self.flow.end_link();
        if self.flow.level().is_some() {
            self.controls.share();
        }
        self.open_pause_menu();
        self.autosave();
    }

    fn link_phase(&self) -> LinkPhase {
        match (self.flow.screen(), self.linked_level()) {
            _ if !self.flow.is_linked() => LinkPhase::Off,
            (_, Some(linked)) if linked.is_concluded() => LinkPhase::Finished,
            (_, Some(_)) if !self.menus.is_open() => LinkPhase::Playing,
            (_, Some(_)) => LinkPhase::Paused,
            (Screen::Story(screen), _) if screen.story.next_level(&self.assets).is_some() => {
                LinkPhase::Between
            }
            (Screen::Arena(_, Some(_)), _) => LinkPhase::Between,
            _ => LinkPhase::Finished,
        }
    }

    fn link_command(&mut self, command: LinkCommand) -> LinkReply {
        let (mut value, mut refusal) = (0, None);
        match command {
            LinkCommand::Report => {}
            LinkCommand::Begin(plan, seat) => {
                refusal = self.link_begin(&plan, seat).err().map(|error| error.to_string());
            }
            LinkCommand::End => self.link_end(),
            LinkCommand::DigestEntry => value = self.entry_digest(),
            LinkCommand::DigestState => value = self.state_digest(),
            LinkCommand::ReadInput => value = self.read_linked_input(),
            LinkCommand::Undo(tick) => self.undo_linked_ticks(tick),
            LinkCommand::Run(inputs) => self.run_linked_tick(inputs),
            LinkCommand::Show(lag, held) => self.show_linked_level(Duration::from_micros(lag.into()), held),
            LinkCommand::Conclude => self.conclude_linked_level(),
        }
        LinkReply {
            phase: self.link_phase(),
            has_ended: self.has_level_ended(),
            speed: self.difficulty().speed,
            value,
            refusal,
        }
    }

    fn link_offers(&self, named: Option<(&str, Mode)>, lives: i16) -> Vec<Offer> {
        self.offers(named, lives)
    }

    fn link_offer_of_save(&self, save: &str) -> Option<Offer> {
        self.offer_of_save(save)
    }
}
