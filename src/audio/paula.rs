//! The voices of Paula, the Amiga's sound chip.
//!
//! A voice plays one stretch of memory and then repeats another. It holds each signed byte for `period`
//! ticks of its clock, scaled by a volume of 0 to 64. Voices 0 and 3 are on the left, 1 and 2 on the right.

use super::steps::{Bus, FRAME, StepTable, Time};

/// Paula's clock in a PAL Amiga.
pub const CLOCK_HZ: u32 = 3_546_895;
/// The side that each voice is wired to; 0 is left.
const SIDES: [usize; 4] = [0, 1, 1, 0];
/// The highest finetuned note. Paula cannot fetch bytes any faster, and it bounds the work.
const SHORTEST_PERIOD: u16 = 108;
/// Where Paula would click, a voice glides: to a new volume in about 1 ms, and to silence in about 3 ms.
const VOLUME_GLIDE_TICKS: f32 = CLOCK_HZ as f32 * 0.001;
const RELEASE_TICKS: f32 = CLOCK_HZ as f32 * 0.003;
/// 100 dB down.
const INAUDIBLE: f32 = 1e-5;

/// A stretch of sound in memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    /// The offset of its first byte.
    pub start: u32,
    /// Its length in pairs of bytes.
    pub words: u16,
}

impl Span {
    /// The offset after its last byte.
    pub fn end(self) -> u32 {
        self.start + 2 * u32::from(self.words)
    }
}

/// One voice.
#[derive(Default)]
pub(super) struct Voice {
    period: u16,
    volume: u8,
    /// The bytes that are left of the stretch in hand.
    position: std::ops::Range<u32>,
    repeat: Option<Span>,
    playing: bool,
    /// When the next byte is due, from the start of the block.
    due: Time,
    gain: f32,
    /// What is left of the level at which the last sound was cut.
    tail: f32,
    /// The output, from −1 to 1.
    level: f32,
}

impl Voice {
    /// Takes effect from the next byte on.
    pub fn tune(&mut self, period: u16, volume: u8) {
        // Paula counts a period of 0 down from 65,536.
        self.period = if period == 0 { u16::MAX } else { period.max(SHORTEST_PERIOD) };
        // Bit 6 means full volume, and bit 7 is not wired.
        self.volume = (volume & 0x7f).min(64);
    }

    pub fn start(&mut self, attack: Span, repeat: Option<Span>) {
        self.stop();
        (self.position, self.repeat) = (attack.start..attack.end(), repeat);
        (self.playing, self.due) = (true, 0);
    }

    pub fn stop(&mut self) {
        (self.playing, self.gain, self.tail) = (false, 0.0, self.level);
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn is_silent(&self) -> bool {
        !self.playing && self.level == 0.0
    }

    /// The next byte, from −128 to 127. Beyond the end of `memory` there is silence.
    fn fetch(&mut self, memory: &[u8]) -> f32 {
        if self.position.is_empty()
            && let Some(repeat) = self.repeat
        {
            self.position = repeat.start..repeat.end();
        }
        match self.position.next() {
            Some(offset) => memory.get(offset as usize).map_or(0.0, |byte| byte.cast_signed().into()),
            None => {
                self.stop();
                0.0
            }
        }
    }
}

/// Four voices and the two sides that they feed.
pub(super) struct Paula {
    pub voices: [Voice; 4],
    pub sides: [Bus; 2],
    /// One tick of the clock.
    tick: Time,
}

impl Paula {
    pub fn new(frame_rate: u32) -> Self {
        let tick = FRAME * Time::from(frame_rate) / Time::from(CLOCK_HZ);
        Self { voices: Default::default(), sides: [Bus::SILENT; 2], tick }
    }

    /// Adds the next `frames` of one voice, whose spans lie in `memory`, to its side.
    pub fn play(&mut self, number: usize, memory: &[u8], table: &StepTable, frames: usize) {
        let (voice, side) = (&mut self.voices[number], &mut self.sides[SIDES[number]]);
        let end = frames as Time * FRAME;
        let period = f32::from(voice.period);
        let glide = (period / VOLUME_GLIDE_TICKS).min(1.0);
        let release = (1.0 - period / RELEASE_TICKS).max(0.0);
        let target = f32::from(voice.volume) / (64.0 * 128.0);
        while voice.due < end && !voice.is_silent() {
            let byte = if voice.playing { voice.fetch(memory) } else { 0.0 };
            let to_go = target - voice.gain;
            voice.gain = if to_go.abs() < INAUDIBLE / 128.0 { target } else { voice.gain + to_go * glide };
            voice.tail = if voice.tail.abs() < INAUDIBLE { 0.0 } else { voice.tail * release };
            let level = byte * voice.gain + voice.tail;
            if level != voice.level {
                side.step(table, voice.due, level - voice.level);
                voice.level = level;
            }
            voice.due += Time::from(voice.period) * self.tick;
        }
        voice.due = voice.due.saturating_sub(end);
    }

    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(Voice::is_silent)
    }
}
