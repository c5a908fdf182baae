//! Saving and loading, and handing the host the game in progress whenever it could otherwise be lost.

use super::flow::Screen;
use super::host::Saving;
use super::page::Page;
use super::{Error, Event, Game};
use crate::data::{Files, GameData};
use crate::replay::{DataId, Recording, Replay, ReplayError, TICKS_PER_SECOND};
use crate::runs::Best;
use crate::saves::{Place, Progress, SavedGame};

const AUTOSAVE_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// Writing a save takes longer as the log grows, so the time between saves grows with each such stretch of a level.
const LONG_STRETCH_TICKS: u32 = 1000 * TICKS_PER_SECOND;

impl Game {
    /// The level in progress, or the one that the story is leading to. `None` outside a game.
    pub fn save(&self) -> Option<Replay> {
        let recording = match self.flow.screen() {
            Screen::Level(_) => self.level_so_far()?,
            Screen::Story(screen) => {
                self.recording_after_story(screen, screen.story.next_level(&self.assets)?)
            }
            Screen::Arena(_, next) => Recording::clone(&next.as_ref()?.0),
            _ => return None,
        };
        Some(self.replay_of(vec![recording]))
    }

    /// Every level of the game in progress or just ended. `None` if none has been played.
    pub fn replay(&self) -> Option<Replay> {
        if let Some(watched) = self.flow.watched() {
            return Some(Replay::clone(watched.replay()));
        }
        let current = self.flow.level().map(|screen| screen.timeline().recording_so_far());
        let mut recordings: Vec<Recording> =
            self.flow.run().recordings().iter().cloned().chain(current).collect();
        recordings.drain(..Replay::levels_too_many(&recordings));
        Some(self.replay_of(recordings)).filter(|replay| !replay.recordings.is_empty())
    }

    /// Carries on from the end of a save or a replay.
    ///
    /// If it no longer reproduces, its level starts afresh behind a menu that says so.
    pub fn load(&mut self, save: &Replay) -> Result<(), Error> {
        self.load_from(save, None, u32::MAX)
    }

    /// `key` is that of the save's entry in the list of recent games. No more of it than `borrowed_ticks` may be
    /// someone else's play.
    pub(super) fn load_from(
        &mut self,
        save: &Replay,
        key: Option<String>,
        borrowed_ticks: u32,
    ) -> Result<(), Error> {
        let reproduces = self.enter_save(save)?;
        self.flow.borrowed_ticks = self.flow.borrowed_ticks.min(borrowed_ticks);
        if let (Some(_), Some(last)) = (&key, save.recordings.last()) {
            let difficulty = self.difficulty_to_carry_on(last);
            self.settings.hold_difficulty(difficulty);
        }
        if reproduces {
            // It becomes the newest game at once, so that Carry on opens it.
            self.autosaves.continue_from(key);
            self.keep_game();
        } else {
            self.keep_nothing_until_played();
        }
        Ok(())
    }

    /// False if only the level's start could be reached.
    pub(super) fn enter_save(&mut self, save: &Replay) -> Result<bool, Error> {
        self.flow.check_unlinked()?;
        self.check_data(save)?;
        let (last, earlier) = save.recordings.split_last().ok_or(ReplayError::NotAReplay)?;
        let (timeline, reproduces) = self.flow.load_level_to_end(&self.assets.data, last)?;
        self.begin_game();
        self.settings.hold_difficulty(last.last_difficulty());
        self.flow.start_run(earlier.to_vec());
        self.flow.borrowed_ticks = self.flow.run().ticks() + timeline.tick();
        self.play_level(timeline);
        if !reproduces {
            self.open(Page::Diverged);
        }
        Ok(reproduces)
    }

    pub(super) fn keep_nothing_until_played(&mut self) {
        self.autosaves.skip(self.save().map(|save| save.to_string()));
    }

    pub(super) fn check_data(&self, replay: &Replay) -> Result<(), ReplayError> {
        let mut editions = replay.recordings.iter().map(|recording| recording.setup.edition);
        let theirs = match (&replay.data, editions.find(|edition| !self.can_play(edition))) {
            (Some(theirs), _) if theirs.digest != self.assets.id.digest => theirs.to_string(),
            (_, Some(edition)) if edition.under_1995_rules() == self.assets.edition.under_1995_rules() => {
                format!("{}, with its gun, panel, font and palette", edition.texts.title)
            }
            (_, Some(edition)) => edition.texts.title.to_owned(),
            _ => return Ok(()),
        };
        Err(ReplayError::OtherData { theirs, ours: self.assets.id.to_string() })
    }

    pub(super) fn replay_of(&self, recordings: Vec<Recording>) -> Replay {
        Replay::new(Some(self.assets.id.clone()), recordings)
    }

    /// Keeps the current game as it is now, if any of it has been played.
    pub(super) fn autosave(&mut self) {
        let has_ticks = self.flow.level().is_some_and(|screen| screen.timeline().tick() > 0);
        if has_ticks || !self.flow.run().recordings().is_empty() {
            self.keep_game();
        }
    }

    fn keep_game(&mut self) {
        if !self.autosaves.is_started() || self.flow.watched().is_some() {
            return;
        }
        let Some(save) = self.save() else { return };
        let (place, text) = (Place::of(&save.recordings[0]), save.to_string());
        if self.autosaves.knows(&text) {
            return;
        }
        let game = self.with_run_and_thumbnail(text);
        self.autosaves.add(game, &self.assets.id);
        self.unlocked.note_saved(place);
        self.outbox.emit_once(Event::Autosave);
    }

    /// Call this after each new tick.
    pub(super) fn autosave_if_due(&mut self) {
        let Some(tick) = self.flow.level().map(|screen| screen.timeline().tick()) else { return };
        if tick.is_multiple_of(AUTOSAVE_TICKS * (1 + tick / LONG_STRETCH_TICKS)) {
            self.autosave();
        }
    }

    fn with_run_and_thumbnail(&mut self, text: String) -> SavedGame {
        let earlier =
            if self.flow.watched().is_some() { None } else { self.flow.run().text(&self.assets.id) };
        // A level ends with its view broken up, and the story begins in the dark.
        let is_mid_level = self.flow.level().is_some_and(|screen| screen.world().outcome().is_none());
        let earlier_picture = if is_mid_level { None } else { self.autosaves.last_thumbnail() };
        let thumbnail = earlier_picture.unwrap_or_else(|| halve(&self.bare_frame()));
        let borrowed_ticks = if self.flow.watched().is_some() { u32::MAX } else { self.flow.borrowed_ticks };
        SavedGame { text, earlier, thumbnail, borrowed_ticks }
    }
}

impl Saving for Game {
    fn start_autosaving(&mut self, host: &str) {
        self.autosaves.start(host);
    }

    fn next_progress(&mut self) -> Option<Progress> {
        self.autosaves.take()
    }

    fn offer_carry_on(&mut self, place: Option<Place>) {
        self.unlocked.set_carry_on(place);
    }

    fn saved_game(&mut self) -> Option<SavedGame> {
        let text = self.save()?.to_string();
        Some(self.with_run_and_thumbnail(text))
    }

    fn describe(&self, replay: &Replay) -> Result<String, Error> {
        self.check_data(replay)?;
        let recording = replay.recordings.last().ok_or(ReplayError::NotAReplay)?;
        self.assets.data.read(&recording.setup.map_file())?;
        let line = recording.describe(self.assets.campaign.find(&recording.setup.map))
            + self.remark_on_rules(recording);
        Ok(recording.last_difficulty().words().fold(line, |line, words| line + ", " + words))
    }

    fn set_reached(&mut self, levels: usize) {
        self.unlocked.restore_levels(levels, &self.assets.campaign);
    }

    fn merge_best(&mut self, key: &str, stored: Option<&str>) -> Option<String> {
        if let Some(best) = stored.and_then(Best::parse) {
            self.unlocked.bests.add(key, best);
        }
        self.best(key).map(Best::to_string)
    }

    fn data(&self) -> &GameData {
        &self.assets.data
    }

    fn data_id(&self) -> &DataId {
        &self.assets.id
    }

    fn load_stored(
        &mut self,
        text: &str,
        earlier: Option<&str>,
        key: Option<&str>,
        borrowed_ticks: u32,
    ) -> Result<(), Error> {
        self.load_from(&whole_run(text, earlier)?, key.map(str::to_owned), borrowed_ticks)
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
