//! Sound effects, and which of them get the four voices.

use super::SAMPLES;
use super::paula::{Paula, Span};
use super::steps::StepTable;
use crate::formats::sample::Sample;

/// A request for a sound.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Effect {
    pub sample: u8,
    pub volume: u8,
    pub priority: i8,
}

#[derive(Default)]
struct Sound {
    period: u16,
    pcm: Vec<u8>,
}

/// What a voice is for (`fx_*`).
#[derive(Clone, Copy, Default)]
struct Slot {
    effect: Effect,
    /// Frames until the effect starts, if it took the voice from another.
    wait: Option<usize>,
}

/// The effects' half of the mixer.
pub struct Effects {
    pub paula: Paula,
    sounds: [Sound; SAMPLES],
    slots: [Slot; 4],
    /// A PAL frame, in the device's frames.
    handover: usize,
}

impl Effects {
    pub fn new(frame_rate: u32) -> Self {
        Self {
            paula: Paula::new(frame_rate),
            sounds: Default::default(),
            slots: Default::default(),
            handover: frame_rate as usize / 50,
        }
    }

    pub fn load(&mut self, id: u8, sample: Sample) {
        self.sounds[usize::from(id)] = Sound { period: sample.period, pcm: sample.pcm.to_vec() };
    }

    /// Takes the first free voice, or else the first with a lower priority, or else none (`playsfx`).
    pub fn request(&mut self, effect: Effect) {
        if self.sounds.get(usize::from(effect.sample)).is_none_or(|sound| sound.pcm.is_empty()) {
            return;
        }
        let free =
            |&voice: &usize| self.slots[voice].wait.is_none() && !self.paula.voices[voice].is_playing();
        if let Some(voice) = (0..4).find(free) {
            self.slots[voice].effect = effect;
            self.start(voice);
        } else if let Some(voice) = self.slots.iter().position(|slot| slot.effect.priority < effect.priority)
        {
            // The old sound stops now (`queuesfx`), and the new one starts with the next frame (`sfxvbint`).
            self.paula.voices[voice].stop();
            self.slots[voice] = Slot { effect, wait: self.slots[voice].wait.or(Some(self.handover)) };
        }
    }

    pub fn stop(&mut self) {
        self.slots = Default::default();
        for voice in &mut self.paula.voices {
            voice.stop();
        }
    }

    /// Starts what is due, and returns the frames until something else is.
    pub fn prepare(&mut self) -> usize {
        for voice in 0..4 {
            if self.slots[voice].wait.take_if(|wait| *wait == 0).is_some() {
                self.start(voice);
            }
        }
        self.slots.iter().filter_map(|slot| slot.wait).min().unwrap_or(usize::MAX)
    }

    /// Plays no more frames than [`Self::prepare`] allowed.
    pub fn play(&mut self, table: &StepTable, frames: usize) {
        for (voice, slot) in self.slots.iter_mut().enumerate() {
            self.paula.play(voice, &self.sounds[usize::from(slot.effect.sample)].pcm, table, frames);
            slot.wait = slot.wait.map(|wait| wait - frames);
        }
    }

    /// `playsfxnow`.
    fn start(&mut self, voice: usize) {
        let Effect { sample, volume, .. } = self.slots[voice].effect;
        let sound = &self.sounds[usize::from(sample)];
        let voice = &mut self.paula.voices[voice];
        voice.tune(sound.period, volume);
        voice.start(Span { start: 0, words: (sound.pcm.len() / 2) as u16 }, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: u8 = 0;
    /// Lasts 50.5 ms.
    const SHORT: u8 = 1;

    fn effects(playing: &[(u8, i8)]) -> Effects {
        let mut effects = Effects::new(1000);
        effects.load(LONG, Sample { period: 355, pcm: &[9; 10_000] });
        effects.load(SHORT, Sample { period: 358, pcm: &[9; 500] });
        for &(sample, priority) in playing {
            effects.request(Effect { sample, volume: 64, priority });
        }
        effects
    }

    /// The priority sounding on each voice after some milliseconds.
    fn after(effects: &mut Effects, milliseconds: usize) -> [Option<i8>; 4] {
        let table = StepTable::new();
        for _ in 0..milliseconds {
            effects.play(&table, 1);
            effects.prepare();
        }
        std::array::from_fn(|n| {
            effects.paula.voices[n].is_playing().then_some(effects.slots[n].effect.priority)
        })
    }

    #[test]
    fn a_sound_takes_the_first_free_voice_and_frees_it_at_its_end() {
        let mut effects = effects(&[(LONG, 1), (SHORT, 2), (LONG, 3)]);
        assert_eq!(after(&mut effects, 50), [Some(1), Some(2), Some(3), None]);
        assert_eq!(after(&mut effects, 1), [Some(1), None, Some(3), None]);
        effects.request(Effect { sample: LONG, volume: 64, priority: -5 });
        assert_eq!(after(&mut effects, 0), [Some(1), Some(-5), Some(3), None]);
    }

    #[test]
    fn it_replaces_the_first_lower_priority_not_the_lowest_one_frame_later() {
        let mut effects = effects(&[(LONG, 5), (LONG, 1), (LONG, -5), (LONG, 0), (LONG, 2)]);
        assert_eq!(after(&mut effects, 19), [Some(5), None, Some(-5), Some(0)]);
        assert_eq!(after(&mut effects, 1), [Some(5), Some(2), Some(-5), Some(0)]);
    }

    #[test]
    fn it_is_dropped_among_equals() {
        let mut effects = effects(&[(LONG, 1), (LONG, 1), (LONG, 1), (LONG, 1), (SHORT, 1)]);
        assert_eq!(after(&mut effects, 100), [Some(1); 4]);
    }

    #[test]
    fn a_waiting_sound_holds_its_voice_against_all_but_higher_priorities() {
        let mut effects =
            effects(&[(LONG, 0), (LONG, 0), (LONG, 0), (LONG, 0), (LONG, 2), (LONG, 1), (LONG, 3)]);
        assert_eq!(after(&mut effects, 20), [Some(3), Some(1), Some(0), Some(0)]);
    }

    #[test]
    fn a_sound_that_is_not_loaded_takes_no_voice() {
        assert_eq!(after(&mut effects(&[(7, 1), (200, 1), (LONG, 2)]), 0), [Some(2), None, None, None]);
    }
}
