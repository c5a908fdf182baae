//! Commands in, stereo frames out.

use super::Command;
use super::effects::{Effect, Effects};
use super::music::Music;
use super::output::Output;
use super::schedule::Schedule;
use super::steps::{BLOCK, StepTable};
use crate::formats::med::Module;
use crate::formats::sample::Sample;
use crate::formats::{Fault, ensure};

/// The sound effects that can be loaded.
pub const SAMPLES: usize = 32;
/// The songs that can be loaded: 0 is the title's, and 1 plays between levels.
pub const SONGS: usize = 2;
/// The Amiga puts each voice in one ear only, which is tiring on headphones.
pub const DEFAULT_SEPARATION: f32 = 0.35;

/// Four voices of effects and four of music. Only [`Mixer::new`] and loading allocate.
///
/// An effect with no wait starts at the next frame rendered, and is heard 16 frames after that.
pub struct Mixer {
    table: StepTable,
    schedule: Schedule,
    effects: Effects,
    music: Music,
    output: Output,
}

impl Mixer {
    /// A silent mixer at full volume. Rates outside 1 kHz to 1 MHz count as the nearest of those.
    pub fn new(sample_rate: u32) -> Self {
        let rate = sample_rate.clamp(1000, 1_000_000);
        Self {
            table: StepTable::new(),
            schedule: Schedule::new(rate),
            effects: Effects::new(rate),
            music: Music::new(rate),
            output: Output::new(rate),
        }
    }

    /// Delays effects by `seconds`, so that they stay even when commands come up to that much late.
    ///
    /// A game that is stepped in time with [`Self::render`] needs none.
    pub fn with_slack(mut self, seconds: f64) -> Self {
        self.schedule.slack = seconds;
        self
    }

    /// Checks an unpacked sound effect and keeps a copy. A bad one changes nothing.
    pub fn load_sample(&mut self, id: u8, unpacked: &[u8]) -> Result<(), Fault> {
        ensure!(usize::from(id) < SAMPLES, "there is room for only {SAMPLES} sounds");
        self.effects.load(id, Sample::parse(unpacked)?);
        Ok(())
    }

    /// Checks an unpacked song and keeps a copy. A bad one changes nothing.
    pub fn load_song(&mut self, id: u8, unpacked: &[u8]) -> Result<(), Fault> {
        ensure!(usize::from(id) < SONGS, "there is room for only {SONGS} songs");
        self.music.load(id, Module::parse(unpacked)?);
        Ok(())
    }

    /// Obeys a command. An effect that is not loaded is skipped.
    pub fn command(&mut self, command: Command) {
        match command {
            Command::Effect { sample, volume, priority, at } => {
                self.schedule.add(Effect { sample, volume, priority }, at);
            }
            Command::StartSong(id) => self.music.start(id),
            Command::FadeSong => self.music.fade(),
            Command::StopSong => self.music.stop(),
            Command::Pause(paused) => {
                self.output.set_paused(paused);
                self.schedule.resynchronise();
                self.settle_if_silent();
            }
            Command::StopEffects => {
                self.schedule.clear();
                self.effects.stop();
            }
            Command::Levels { music, effects, separation } => {
                self.output.set_levels([music, effects, separation]);
                self.settle_if_silent();
            }
        }
    }

    /// Fills both channels, as far as the shorter goes, with values between −1 and 1.
    pub fn render(&mut self, left: &mut [f32], right: &mut [f32]) {
        let length = left.len().min(right.len());
        let mut done = 0;
        while done < length && self.output.frames_to_pause() > 0 {
            let frames = self.prepare().min(length - done);
            self.effects.play(&self.table, frames);
            self.music.play(&self.table, frames);
            self.schedule.advance(frames);
            let (block, filter) = (done..done + frames, self.music.filter());
            let out = [&mut left[block.clone()], &mut right[block]];
            self.output.mix(&mut self.music.paula, &mut self.effects.paula, filter, out);
            done += frames;
        }
        left[done..length].fill(0.0);
        right[done..length].fill(0.0);
    }

    /// Does what is due now, and returns the frames for which nothing else will be.
    fn prepare(&mut self) -> usize {
        self.effects.prepare();
        while let Some(effect) = self.schedule.take_due() {
            self.effects.request(effect);
        }
        let next_event = self.schedule.frames_to_next().min(self.effects.prepare()).min(self.music.prepare());
        next_event.min(self.output.frames_to_pause()).min(BLOCK)
    }

    /// With nothing to click there is no need for a ramp, and a muted game must not start with a blip.
    fn settle_if_silent(&mut self) {
        if self.effects.paula.is_silent() && self.music.paula.is_silent() {
            self.output.settle();
        }
    }
}
