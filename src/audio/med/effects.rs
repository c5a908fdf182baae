//! The commands that work on every tick of their line.

use super::command::*;
use super::track::Track;
use crate::formats::med::Module;

/// The period of B-3, where a slide upwards stops.
const SHORTEST_PERIOD: i16 = 113;
/// The first half of a sine wave of 32 steps.
const SINE: [i16; 16] = [0, 25, 49, 71, 90, 106, 117, 125, 127, 125, 117, 106, 90, 71, 49, 25];

/// The wave behind vibrato and tremolo.
#[derive(Default)]
pub struct Oscillator {
    pub phase: u8,
    speed: u8,
    depth: u8,
}

impl Oscillator {
    /// Takes a command's two digits, of which 0 keeps what was there.
    fn set(&mut self, speed: u8, depth: u8) {
        if speed > 0 {
            self.speed = speed;
        }
        if depth > 0 {
            self.depth = depth;
        }
    }

    /// The wave's height, at `1 << slowness` of the phase to a step.
    fn next(&mut self, slowness: u8) -> i16 {
        let step = usize::from(self.phase >> slowness);
        self.phase = self.phase.wrapping_add(self.speed);
        let sine = if step & 16 == 0 { SINE[step % 16] } else { -SINE[step % 16] };
        sine * i16::from(self.depth)
    }
}

impl Track {
    /// Runs the line's command for one tick, and returns the period and volume to sound.
    ///
    /// Command 13, an early vibrato, is absent: the replayer overwrites the period that it works out.
    pub(super) fn effect(&mut self, module: &Module, tick: u8) -> (u16, u8) {
        let data = self.cell.data;
        let (high, low) = (data >> 4, data & 0x0f);
        let first = tick == 0;
        let slides = !(first && module.slides_skip_first_tick);
        match self.cell.command {
            ARPEGGIO if data > 0 => {
                return (self.period_above(module, [low, high, 0][usize::from(tick % 3)]), self.volume);
            }
            SLIDE_UP if slides => {
                self.period = self.period.cast_signed().wrapping_sub(data.into()).max(SHORTEST_PERIOD) as u16;
            }
            FINE_SLIDE_UP if first => self.period = self.period.wrapping_sub(data.into()),
            SLIDE_DOWN if slides => self.period = self.period.wrapping_add(data.into()),
            FINE_SLIDE_DOWN if first => self.period = self.period.wrapping_add(data.into()),
            PORTAMENTO if slides => self.glide(),
            PORTAMENTO_AND_FADE if slides => {
                self.fade(data);
                self.glide();
            }
            command @ (VIBRATO | SHALLOW_VIBRATO) => {
                self.vibrato_shift = if command == VIBRATO { 5 } else { 6 };
                if first {
                    self.vibrato.set(high * 2, low);
                }
                return (self.run_vibrato(), self.volume);
            }
            VIBRATO_AND_FADE if slides => {
                self.fade(data);
                return (self.run_vibrato(), self.volume);
            }
            TREMOLO => {
                if first {
                    self.tremolo.set(high * 4, low);
                }
                // A slip in the replayer: a new depth without a speed gives one tick of vibrato instead.
                if first && high == 0 && low > 0 {
                    return (self.run_vibrato(), self.volume);
                }
                return (self.period, self.run_tremolo());
            }
            FADE | FADE_AS_PROTRACKER if slides => self.fade(data),
            FINE_FADE_UP if first => self.raise_volume(data),
            FINE_FADE_DOWN if first => self.lower_volume(data),
            CUT if tick == data => self.volume = 0,
            DELAY_AND_RETRIGGER if tick >= high => {
                if high > 0 && tick == high {
                    self.retrigger(module, tick);
                }
                if low > 0 && tick.is_multiple_of(low) {
                    self.retrigger(module, tick);
                }
            }
            MISC if matches!(data, TWICE | LATE) && tick == 3 => self.retrigger(module, tick),
            // Meant for ticks 2 and 4, but the replayer's test passes on all of 2 to 7.
            MISC if data == THRICE && tick & 6 != 0 => self.retrigger(module, tick),
            _ => {}
        }
        (self.period, self.volume)
    }

    fn run_vibrato(&mut self) -> u16 {
        self.period.wrapping_add_signed(self.vibrato.next(2) >> self.vibrato_shift)
    }

    fn run_tremolo(&mut self) -> u8 {
        let swing = (self.tremolo.next(3) >> 7) as i8;
        self.volume.cast_signed().wrapping_add(swing).clamp(0, 64) as u8
    }

    fn glide(&mut self) {
        let Some(target) = self.portamento_target else { return };
        let speed = u16::from(self.portamento_speed);
        if self.period.abs_diff(target) <= speed {
            (self.period, self.portamento_target) = (target, None);
        } else if self.period < target {
            self.period += speed;
        } else {
            self.period -= speed;
        }
    }

    /// Up by the first digit or, if that is 0, down by the second.
    fn fade(&mut self, data: u8) {
        match data >> 4 {
            0 => self.lower_volume(data),
            up => self.raise_volume(up),
        }
    }

    fn raise_volume(&mut self, by: u8) {
        self.volume = self.volume.wrapping_add(by).cast_signed().min(64).cast_unsigned();
    }

    fn lower_volume(&mut self, by: u8) {
        self.volume = self.volume.wrapping_sub(by).cast_signed().max(0).cast_unsigned();
    }
}
