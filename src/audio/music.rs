//! The songs: the MED player on its timer, its four voices, and the fade.

use super::SONGS;
use super::med::{Dma, Sequencer, TIMER_HZ};
use super::paula::Paula;
use super::steps::{FRAME, StepTable, Time};
use crate::formats::med::Module;

/// `fadevol` at the start of a fade, and what it loses with each PAL frame. Its top byte is the volume.
const FADE_FROM: u64 = 0x4000;
const FADE_STEP: u64 = 0x80;

/// The music's half of the mixer.
pub struct Music {
    pub paula: Paula,
    frame_rate: u64,
    songs: [Option<Module>; SONGS],
    /// The song that plays, or will when it is loaded.
    chosen: Option<usize>,
    player: Option<Sequencer>,
    /// When the timer next runs out.
    due: Time,
    /// Frames since the fade began.
    fading: Option<u64>,
}

impl Music {
    pub fn new(frame_rate: u32) -> Self {
        Self {
            paula: Paula::new(frame_rate),
            frame_rate: frame_rate.into(),
            songs: Default::default(),
            chosen: None,
            player: None,
            due: 0,
            fading: None,
        }
    }

    pub fn load(&mut self, id: u8, module: Module) {
        self.songs[usize::from(id)] = Some(module);
        if self.chosen == Some(id.into()) {
            if self.fading.is_some() { self.stop() } else { self.start(id) }
        }
    }

    pub fn start(&mut self, id: u8) {
        self.stop();
        self.chosen = Some(id.into());
        self.player = song(&self.songs, self.chosen).map(Sequencer::new);
    }

    pub fn fade(&mut self) {
        self.fading.get_or_insert(0);
    }

    pub fn stop(&mut self) {
        (self.chosen, self.player, self.due, self.fading) = (None, None, 0, None);
        for voice in &mut self.paula.voices {
            voice.stop();
        }
    }

    /// Whether the song wants the Amiga's low-pass filter.
    pub fn filter(&self) -> bool {
        self.player.as_ref().is_some_and(Sequencer::filter)
    }

    /// Runs the ticks that are due, and returns the frames until the next.
    pub fn prepare(&mut self) -> usize {
        while self.player.is_some() && self.due < FRAME {
            self.tick();
        }
        if self.player.is_some() { (self.due / FRAME) as usize } else { usize::MAX }
    }

    /// Plays no more frames than [`Self::prepare`] allowed.
    pub fn play(&mut self, table: &StepTable, frames: usize) {
        let memory = song(&self.songs, self.chosen).map_or(&[][..], Module::bytes);
        for voice in 0..4 {
            self.paula.play(voice, memory, table, frames);
        }
        self.due = self.due.saturating_sub(frames as Time * FRAME);
        self.fading = self.fading.map(|elapsed| elapsed + frames as u64);
    }

    fn tick(&mut self) {
        let (Some(player), Some(module)) = (&mut self.player, song(&self.songs, self.chosen)) else {
            return self.stop();
        };
        if let Some(elapsed) = self.fading {
            match FADE_FROM.saturating_sub(FADE_STEP * (elapsed * 50 / self.frame_rate)) {
                0 => return self.stop(),
                level => player.volume = (level >> 8) as u8,
            }
        }
        player.tick(module);
        for (voice, told) in self.paula.voices.iter_mut().zip(player.voices()) {
            voice.tune(told.period, told.volume);
            match (told.dma, told.attack) {
                (Dma::Started, Some(attack)) => voice.start(attack, told.repeat),
                (Dma::Off, _) => voice.stop(),
                _ => {}
            }
        }
        self.due += (Time::from(player.timer()) + 1) * (FRAME * self.frame_rate / Time::from(TIMER_HZ));
        if player.ended() {
            self.stop();
        }
    }
}

fn song(songs: &[Option<Module>], chosen: Option<usize>) -> Option<&Module> {
    songs.get(chosen?)?.as_ref()
}
