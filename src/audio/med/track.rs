//! One track: what it does as a line is read, and how it starts and releases a note.

use super::command::*;
use super::effects::Oscillator;
use super::pitch::{self, Note};
use super::{Dma, Registers};
use crate::formats::med::{Cell, INSTRUMENTS, Module};

/// The state behind one voice. Its bytes wrap as the replayer's do.
#[derive(Default)]
pub struct Track {
    pub voice: Registers,
    /// The line in hand.
    pub cell: Cell,
    /// The track's own volume; 256 is full.
    scale: u16,
    instrument: Option<usize>,
    transpose: i8,
    finetune: i8,
    /// The finetune that the last note started with, by which its effects go.
    tuning: i8,
    sample_offset: u32,
    /// The last note, from 1.
    pub(super) note: u8,
    pub(super) period: u16,
    pub(super) volume: u8,
    /// The hold and decay that the next note gets.
    envelope: Envelope,
    /// Ticks until the note is released; negative after that, or if it never is.
    hold: i8,
    /// The decay that the release will start, and the one under way.
    decay_on_release: u8,
    decay: u8,
    pub(super) portamento_target: Option<u16>,
    pub(super) portamento_speed: u8,
    pub(super) vibrato: Oscillator,
    pub(super) vibrato_shift: u8,
    pub(super) tremolo: Oscillator,
    /// A note that Paula gets at the end of this tick.
    starting: Option<Note>,
}

#[derive(Default, Clone, Copy)]
struct Envelope {
    hold: u8,
    decay: u8,
}

impl Track {
    pub fn new(scale: u16) -> Self {
        Self { scale, ..Self::default() }
    }

    /// Takes in a line: its instrument, then its command, then its note.
    pub fn read(&mut self, module: &Module, cell: Cell, instrument_volumes: &mut [u8; INSTRUMENTS]) {
        self.cell = cell;
        if let Some(index) = usize::from(cell.instrument).checked_sub(1) {
            let instrument = &module.instruments[index];
            self.instrument = Some(index);
            self.envelope = Envelope { hold: instrument.hold, decay: instrument.decay };
            (self.transpose, self.finetune) = (instrument.transpose, instrument.finetune);
            self.sample_offset = 0;
            self.set_volume(instrument_volumes[index]);
        }
        let note = if cell.note < 0x80 { cell.note } else { 0 };
        match (cell.command, cell.data) {
            (PORTAMENTO, speed) => return self.aim_portamento(module, note, speed),
            (DELAY_AND_RETRIGGER, _) | (MISC, LATE) => return self.cue(note),
            (MISC, SET_PITCH) if note > 0 => {
                self.period = pitch::period(self.tuning, note.cast_signed() - 1);
                return;
            }
            (MISC, END_NOTE) => self.silence(),
            (HOLD_AND_DECAY, data) => self.envelope = Envelope { hold: data & 0x0f, decay: data >> 4 },
            (VOLUME, data @ 0x80..) => {
                instrument_volumes[self.instrument.unwrap_or(0)] = data & 0x7f;
                self.set_volume(data & 0x7f);
            }
            (VOLUME, data) if module.hex_volumes => self.set_volume(data),
            (VOLUME, digits) => self.set_volume((digits >> 4) * 10 + (digits & 0x0f)),
            (FINETUNE, data) => self.finetune = data.cast_signed().clamp(-8, 7),
            (SAMPLE_OFFSET, pages) => self.sample_offset = u32::from(pages) << 8,
            _ => {}
        }
        if note > 0 {
            self.cue(note);
            self.strike(module);
        }
    }

    /// A held note lasts through the next line if that has an instrument without a note, or slides to one.
    pub fn hold_into(&mut self, next: Cell, ticks_per_line: u8) {
        let carries_on = match next.note {
            0 => next.instrument != 0,
            0x80 => true,
            _ => next.command == PORTAMENTO,
        };
        if carries_on && self.hold >= 0 {
            self.hold = self.hold.wrapping_add_unsigned(ticks_per_line);
        }
    }

    /// Runs the envelope and the line's effect, and tells Paula.
    pub fn tick(&mut self, module: &Module, tick_in_line: u8, song_volume: u8) {
        self.release_and_decay();
        let (period, volume) = self.effect(module, tick_in_line);
        self.voice.period = period;
        if period != 0 {
            self.voice.volume = ((u16::from(volume) * u16::from(song_volume)) >> 6) as u8;
        }
        if let Some(Note { attack, repeat, .. }) = self.starting.take() {
            self.voice = Registers { dma: Dma::Started, attack: Some(attack), repeat, ..self.voice };
        }
    }

    pub fn silence(&mut self) {
        self.voice.dma = Dma::Off;
    }

    /// The period of the last note, `semitones` higher.
    pub(super) fn period_above(&self, module: &Module, semitones: u8) -> u16 {
        let note = transposed(module, self.note.wrapping_add(semitones), self.transpose);
        pitch::period(self.tuning, note)
    }

    /// Plays the last note again, part of the way through a line.
    pub(super) fn retrigger(&mut self, module: &Module, tick_in_line: u8) {
        if self.note == 0 {
            return;
        }
        if self.hold >= 0 {
            self.hold = self.hold.wrapping_add_unsigned(tick_in_line);
        } else {
            self.cue(self.note);
        }
        self.strike(module);
    }

    fn cue(&mut self, note: u8) {
        self.note = note;
        self.hold = if self.envelope.hold == 0 { -1 } else { self.envelope.hold.cast_signed() };
    }

    fn strike(&mut self, module: &Module) {
        let Some(instrument) = self.instrument.map(|index| &module.instruments[index]) else { return };
        self.silence();
        (self.decay, self.decay_on_release) = (0, self.envelope.decay);
        (self.vibrato.phase, self.tremolo.phase) = (0, 0);
        self.tuning = self.finetune;
        let note = transposed(module, self.note, instrument.transpose);
        self.starting =
            instrument.waveform.map(|waveform| Note::new(instrument, waveform, note, self.sample_offset));
        if let Some(note) = &self.starting {
            self.period = pitch::period(self.tuning, note.pitch);
        }
    }

    fn aim_portamento(&mut self, module: &Module, note: u8, speed: u8) {
        if note > 0 {
            let note @ 0.. = transposed(module, note, self.transpose) else { return };
            self.portamento_target = Some(pitch::period(self.tuning, note));
        }
        if speed > 0 {
            self.portamento_speed = speed;
        }
    }

    fn set_volume(&mut self, volume: u8) {
        self.volume = ((u16::from(volume) * self.scale) >> 8) as u8;
    }

    fn release_and_decay(&mut self) {
        if self.hold == 0 {
            self.decay = self.decay_on_release;
            if self.decay == 0 {
                self.silence();
            }
        }
        if self.hold >= 0 {
            self.hold -= 1;
        }
        if self.decay > 0 {
            self.volume = self.volume.wrapping_sub(self.decay);
            if self.volume.cast_signed() < 0 {
                (self.volume, self.decay) = (0, 0);
            }
        }
    }
}

/// A cell's note, counted from C-1 as 0, after the song's and the instrument's transposition.
fn transposed(module: &Module, note: u8, instrument: i8) -> i8 {
    note.cast_signed().wrapping_sub(1).wrapping_add(module.transpose).wrapping_add(instrument)
}
