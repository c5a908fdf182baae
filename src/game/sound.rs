//! What the game tells the mixer, and which files the mixer needs.

use std::time::Duration;

use strum::VariantArray;

use super::Game;
use super::flow::Screen;
use super::host::Sounding;
use crate::audio::Command;
use crate::formats::Fault;
use crate::formats::med::Module;
use crate::formats::sample::Sample;
use crate::ui::settings::Setting;
use crate::world::{Sound, SoundCall};

const TITLE_SONG: u8 = 0;
const STORY_SONG: u8 = 1;
/// A host that plays no sound must not make commands pile up.
const MAX_EFFECTS: usize = 512;

/// The effects that wait for the mixer, and what it has been told so far.
pub struct SoundQueue {
    pending: Vec<Command>,
    levels: Option<Command>,
    song: Option<u8>,
    paused: bool,
}

impl Default for SoundQueue {
    fn default() -> Self {
        Self { pending: Vec::with_capacity(MAX_EFFECTS + 8), levels: None, song: None, paused: false }
    }
}

impl SoundQueue {
    /// Plays the sounds of the tick that fell at this time.
    pub fn play(&mut self, sounds: &[SoundCall], at: Duration) {
        let effects = sounds.iter().take(MAX_EFFECTS.saturating_sub(self.pending.len()));
        self.pending.extend(effects.map(|&SoundCall { sound, volume, priority, .. }| Command::Effect {
            sample: sound as u8,
            volume,
            priority,
            at: at.as_secs_f64(),
        }));
    }

    pub fn silence(&mut self) {
        self.pending.clear();
        self.pending.push(Command::StopEffects);
    }

    /// The commands that bring the mixer to this song, these levels and this pause, and then the effects that wait.
    fn drain(&mut self, song: Option<u8>, levels: Command, paused: bool) -> impl Iterator<Item = Command> {
        let ending = if self.song == Some(STORY_SONG) { Command::FadeSong } else { Command::StopSong };
        let changes = [
            (self.levels != Some(levels)).then_some(levels),
            (self.paused != paused).then_some(Command::Pause(paused)),
            (self.song != song).then_some(song.map_or(ending, Command::StartSong)),
        ];
        (self.levels, self.paused, self.song) = (Some(levels), paused, song);
        changes.into_iter().flatten().chain(self.pending.drain(..))
    }
}

/// A file for the mixer, unpacked and checked.
pub enum SoundFile {
    /// A sound effect, by the number that commands give it.
    Sample(u8, Vec<u8>),
    /// A MED module, by the number that commands give it.
    Song(u8, Vec<u8>),
}

impl Sounding for Game {
    const SOUND_FILES: usize = 2 + Sound::VARIANTS.len();

    fn audio_commands(&mut self) -> impl Iterator<Item = Command> {
        let song = match self.flow.screen() {
            Screen::Logo(..) => None,
            Screen::Title(_) | Screen::About(..) => Some(TITLE_SONG),
            Screen::Story(_) | Screen::Arena(..) => Some(STORY_SONG),
            Screen::Level(_) => self.settings.is_on(Setting::MusicInLevels).then_some(STORY_SONG),
        };
        let (levels, paused) = (self.settings.levels(), self.is_paused());
        self.sound.drain(song, levels, paused)
    }

    fn sound_file(&mut self, number: usize) -> Option<SoundFile> {
        type Check = fn(&[u8]) -> Result<(), Fault>;
        let files = &self.assets.edition.files;
        let (name, check): (String, Check) = match number.checked_sub(2) {
            None => (files.song_file(number), |bytes| Module::parse(bytes).map(drop)),
            Some(sound) => {
                (files.sound_file(*Sound::VARIANTS.get(sound)?), |bytes| Sample::parse(bytes).map(drop))
            }
        };
        let bytes = self.assets.data.load(&name, |bytes| check(bytes).map(|()| bytes.to_vec()));
        let bytes = bytes.map_err(|error| self.outbox.report(error)).ok()?;
        Some(if number < 2 {
            SoundFile::Song(number as u8, bytes)
        } else {
            SoundFile::Sample(number as u8 - 2, bytes)
        })
    }
}
