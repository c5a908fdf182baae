//! Hands the host the game in progress whenever it could otherwise be lost, and knows one game from the next.

use std::collections::VecDeque;

use super::run::Run;
use super::{Error, Event, Game};
use crate::data::GameData;
use crate::game::host::Saving;
use crate::replay::{DataId, Recording, Replay, ReplayError};
use crate::saves::{Place, Progress, SavedGame, recent_prefix};

/// The game's side of the list of recent games.
#[derive(Default)]
pub struct Autosaves {
    /// What tells this host's games from another's. Without it nothing is saved.
    host: Option<String>,
    games: u32,
    saves: u32,
    /// The recent game that the one in hand was carried on from.
    origin: Option<String>,
    /// The save as it was last handed over or loaded, which is not worth an entry of its own.
    known: Option<String>,
    /// The key of the entry that holds the game in hand.
    latest: Option<String>,
    waiting: VecDeque<Progress>,
    /// What Carry on opens.
    pub newest: Option<Place>,
}

impl Game {
    /// Keeps the game in hand as it is now.
    pub(super) fn autosave(&mut self) {
        if self.autosaves.host.is_none() || self.watching().is_some() {
            return;
        }
        let Some(save) = self.save() else { return };
        let (place, text) = (Place::of(&save.recordings[0]), save.to_string());
        let is_unplayed = place.ticks == 0 && self.run.recordings().is_empty();
        if is_unplayed || self.autosaves.known.as_ref() == Some(&text) {
            return;
        }
        let game = self.illustrate(text.clone());
        let Autosaves { host: Some(host), games, saves, origin, known, latest, waiting, newest } =
            &mut self.autosaves
        else {
            return;
        };
        *saves += 1;
        let key = format!("{}/{host}-{games}/{saves:08x}", recent_prefix(self.assets.id.digest));
        waiting.push_back(Progress { key: key.clone(), origin: origin.clone(), game });
        (*known, *latest) = (Some(text), Some(key));
        if place.is_carried_on_before(newest.as_ref()) {
            *newest = Some(place);
        }
        if !self.events.contains(&Event::Autosave) {
            self.emit(Event::Autosave);
        }
    }

    /// Keeps the game in hand and leaves it. What comes next is another game, with an entry of its own.
    ///
    /// Returns the key of the entry that holds the game that was left.
    pub(super) fn begin_game(&mut self) -> Option<String> {
        self.autosave();
        self.switch(super::Screen::Title(None));
        self.run = Run::default();
        let autosaves = &mut self.autosaves;
        autosaves.games += 1;
        (autosaves.origin, autosaves.known) = (None, None);
        autosaves.latest.take()
    }

    /// Notes that the game in hand was loaded, and so is stored already: in the list, if it has a key.
    pub(super) fn note_loaded(&mut self, key: Option<String>) {
        self.autosaves.known = self.save().map(|save| save.to_string());
        self.autosaves.origin.clone_from(&key);
        self.autosaves.latest = key;
    }

    fn illustrate(&mut self, text: String) -> SavedGame {
        let earlier = if self.watching().is_some() { None } else { self.run.text(&self.assets.id) };
        SavedGame { text, earlier, thumbnail: halve(&self.bare_frame()) }
    }
}

impl Saving for Game {
    fn start_autosaving(&mut self, host: &str) {
        self.autosaves.host = Some(host.to_owned());
    }

    fn next_progress(&mut self) -> Option<Progress> {
        self.autosaves.waiting.pop_front()
    }

    fn offer_carry_on(&mut self, place: Option<Place>) {
        self.autosaves.newest = place;
        self.stale = true;
    }

    fn saved_game(&mut self) -> Option<SavedGame> {
        let text = self.save()?.to_string();
        Some(self.illustrate(text))
    }

    fn describe(&self, replay: &Replay) -> Result<String, ReplayError> {
        self.check_data(replay)?;
        let recording = replay.recordings.last().ok_or(ReplayError::NotAReplay)?;
        Ok(recording.describe(self.assets.campaign.find(&recording.setup.map)))
    }

    fn set_reached(&mut self, levels: usize) {
        self.reached = self.reached.max(levels.min(self.assets.campaign.levels.len()));
    }

    fn data(&self) -> &GameData {
        &self.assets.data
    }

    fn data_id(&self) -> &DataId {
        &self.assets.id
    }

    fn load_stored(&mut self, text: &str, earlier: Option<&str>, key: Option<&str>) -> Result<(), Error> {
        self.load_from(&whole_run(text, earlier)?, key.map(str::to_owned))
    }

    fn watch_stored(&mut self, text: &str, earlier: Option<&str>) -> Result<(), Error> {
        self.watch(whole_run(text, earlier)?)
    }
}

/// Damage to the earlier levels must not cost the save.
fn whole_run(text: &str, earlier: Option<&str>) -> Result<Replay, Error> {
    let mut run = Replay::parse(text)?;
    let mut recordings: Vec<Recording> = earlier
        .and_then(|text| Replay::parse(text).ok())
        .map(|earlier| earlier.recordings)
        .unwrap_or_default();
    recordings.append(&mut run.recordings);
    Ok(Replay { recordings, ..run })
}

/// A frame's RGBA bytes at half its width and height.
fn halve(frame: &[u8]) -> Vec<u8> {
    const ROW: usize = 4 * Game::WIDTH;
    let mean = |rows: &[u8], at: usize| {
        ([0, 4, ROW, ROW + 4].iter().map(|step| u16::from(rows[at + step])).sum::<u16>() / 4) as u8
    };
    frame
        .chunks_exact(2 * ROW)
        .flat_map(|rows| (0..ROW / 2).map(move |n| mean(rows, n / 4 * 8 + n % 4)))
        .collect()
}
