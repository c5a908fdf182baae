//! A MED player that tells Paula what Gloom's replayer (`medplay`) tells it, tick for tick.

mod cursor;
mod effects;
mod pitch;
mod track;

use super::paula::Span;
use crate::formats::med::{Cell, INSTRUMENTS, Module, TRACKS};
use cursor::Cursor;
use track::Track;

/// The clock of a PAL Amiga's timers.
pub const TIMER_HZ: u32 = 709_379;
/// The volume at which a song starts.
pub const FULL_VOLUME: u8 = 64;

/// The commands by their numbers in a [`Cell`]. 0E, 10 and 1C serve synth sounds and MIDI, and do nothing.
mod command {
    pub const ARPEGGIO: u8 = 0x00;
    pub const SLIDE_UP: u8 = 0x01;
    pub const SLIDE_DOWN: u8 = 0x02;
    pub const PORTAMENTO: u8 = 0x03;
    pub const VIBRATO: u8 = 0x04;
    pub const PORTAMENTO_AND_FADE: u8 = 0x05;
    pub const VIBRATO_AND_FADE: u8 = 0x06;
    pub const TREMOLO: u8 = 0x07;
    pub const HOLD_AND_DECAY: u8 = 0x08;
    pub const SPEED: u8 = 0x09;
    pub const FADE_AS_PROTRACKER: u8 = 0x0a;
    pub const JUMP: u8 = 0x0b;
    pub const VOLUME: u8 = 0x0c;
    pub const FADE: u8 = 0x0d;
    pub const MISC: u8 = 0x0f;
    pub const FINE_SLIDE_UP: u8 = 0x11;
    pub const FINE_SLIDE_DOWN: u8 = 0x12;
    pub const SHALLOW_VIBRATO: u8 = 0x14;
    pub const FINETUNE: u8 = 0x15;
    pub const LOOP: u8 = 0x16;
    pub const CUT: u8 = 0x18;
    pub const SAMPLE_OFFSET: u8 = 0x19;
    pub const FINE_FADE_UP: u8 = 0x1a;
    pub const FINE_FADE_DOWN: u8 = 0x1b;
    pub const NEXT_BLOCK_AT: u8 = 0x1d;
    pub const REPEAT_LINE: u8 = 0x1e;
    pub const DELAY_AND_RETRIGGER: u8 = 0x1f;

    // The operands of `MISC`. Those between the first two set the tempo.
    pub const NEXT_BLOCK: u8 = 0x00;
    pub const TWICE: u8 = 0xf1;
    pub const LATE: u8 = 0xf2;
    pub const THRICE: u8 = 0xf3;
    pub const FILTER_OFF: u8 = 0xf8;
    pub const FILTER_ON: u8 = 0xf9;
    pub const SET_PITCH: u8 = 0xfd;
    pub const END_SONG: u8 = 0xfe;
    pub const END_NOTE: u8 = 0xff;
}

/// Whether Paula is fetching a voice's sound.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dma {
    /// The voice is silent.
    #[default]
    Off,
    /// It goes on from the tick before.
    Running,
    /// It starts afresh on this tick.
    Started,
}

/// What the player has told one of Paula's voices.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Registers {
    /// Ticks of Paula's clock for each byte.
    pub period: u16,
    /// 64 is full.
    pub volume: u8,
    /// Whether it sounds.
    pub dma: Dma,
    /// What it played first when it last started; `None` before its first note.
    pub attack: Option<Span>,
    /// What it repeats after that; `None` is silence.
    pub repeat: Option<Span>,
}

/// Plays one [`Module`], which every call must be given. It never allocates.
pub struct Sequencer {
    /// Scales every voice from the next tick on; 0 to [`FULL_VOLUME`].
    pub volume: u8,
    tracks: [Track; TRACKS],
    /// The tracks of the line in hand. The others go on sounding as they are.
    tracks_in_use: usize,
    /// Each instrument's volume, which a song can change.
    instrument_volumes: [u8; INSTRUMENTS],
    cursor: Cursor,
    ticks_per_line: u8,
    tick_in_line: u8,
    /// One more than the times that the line in hand is yet to be repeated, or 0.
    line_repeats: u16,
    timer: u16,
    /// With tempos in beats per minute the timer runs four times too fast, to stay within 16 bits.
    idle_interrupts: u8,
    filter: bool,
    ended: bool,
}

impl Sequencer {
    /// A player about to start the song.
    pub fn new(module: &Module) -> Self {
        Self {
            volume: FULL_VOLUME,
            tracks: module.track_volumes.map(Track::new),
            tracks_in_use: 0,
            instrument_volumes: std::array::from_fn(|index| module.instruments[index].volume),
            cursor: Cursor::default(),
            ticks_per_line: module.ticks_per_line,
            tick_in_line: module.ticks_per_line,
            line_repeats: 0,
            timer: timer_for(module, module.tempo),
            idle_interrupts: 0,
            filter: module.filter,
            ended: false,
        }
    }

    /// The timer's reload value: the next [`Self::tick`] is due in `timer + 1` ticks of [`TIMER_HZ`].
    pub fn timer(&self) -> u16 {
        self.timer
    }

    /// Whether the song wants the Amiga's low-pass filter.
    pub fn filter(&self) -> bool {
        self.filter
    }

    /// Whether the song has stopped itself. Most songs start again instead.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// The four voices after the last tick.
    pub fn voices(&self) -> [Registers; TRACKS] {
        self.tracks.each_ref().map(|track| track.voice)
    }

    /// Handles one interrupt of the timer.
    pub fn tick(&mut self, module: &Module) {
        for track in self.tracks.iter_mut().filter(|track| track.voice.dma == Dma::Started) {
            track.voice.dma = Dma::Running;
        }
        if self.ended {
            return;
        }
        if self.idle_interrupts > 0 {
            self.idle_interrupts -= 1;
            return;
        }
        self.idle_interrupts = if module.lines_per_beat.is_some() { 3 } else { 0 };

        self.tick_in_line = self.tick_in_line.wrapping_add(1);
        if self.tick_in_line.cast_signed() >= self.ticks_per_line.cast_signed() {
            self.tick_in_line = 0;
        }
        if self.tick_in_line == 0 {
            self.line_repeats = self.line_repeats.saturating_sub(1);
            if self.line_repeats == 0 {
                self.play_line(module);
            }
        }
        if !self.ended {
            self.run_effects(module);
        }
    }

    fn play_line(&mut self, module: &Module) {
        let block = self.cursor.block(module);
        self.tracks_in_use = block.tracks.min(TRACKS);
        for index in 0..self.tracks_in_use {
            let cell = module.cell(block, self.cursor.line(), index);
            self.steer(module, cell);
            if self.ended {
                for track in &mut self.tracks {
                    track.silence();
                }
                return;
            }
            self.tracks[index].read(module, cell, &mut self.instrument_volumes);
        }
        self.cursor.advance(module);
        for (index, track) in self.tracks.iter_mut().enumerate() {
            let next = module.cell(self.cursor.block(module), self.cursor.line(), index);
            track.hold_into(next, self.ticks_per_line);
        }
    }

    /// Obeys the commands that act on the whole song as their line is read.
    fn steer(&mut self, module: &Module, cell: Cell) {
        use command::*;
        match (cell.command, cell.data) {
            (SPEED, ticks) => self.ticks_per_line = ticks,
            (JUMP, position) => self.cursor.jump_to(position),
            (LOOP, 0) => self.cursor.mark_loop(),
            (LOOP, times) => self.cursor.close_loop(times),
            (NEXT_BLOCK_AT, line) => self.cursor.leave_block_for(line),
            (MISC, NEXT_BLOCK) => self.cursor.leave_block(),
            (MISC, tempo @ ..TWICE) => self.timer = timer_for(module, tempo.into()),
            (MISC, END_SONG) => self.ended = true,
            _ => {}
        }
    }

    fn run_effects(&mut self, module: &Module) {
        use command::*;
        for track in &mut self.tracks[..self.tracks_in_use] {
            match (track.cell.command, track.cell.data) {
                (REPEAT_LINE, times) if self.line_repeats == 0 => self.line_repeats = u16::from(times) + 1,
                (MISC, FILTER_OFF) => self.filter = false,
                (MISC, FILTER_ON) => self.filter = true,
                _ => {}
            }
            track.tick(module, self.tick_in_line, self.volume);
        }
    }
}

fn timer_for(module: &Module, tempo: u16) -> u16 {
    /// Tempos 1 to 10 stand for Soundtracker's speeds.
    const SOUNDTRACKER: [u16; 10] = [2417, 4833, 7250, 9666, 12083, 14500, 16916, 19332, 21436, 24163];
    const BEAT_DIVIDEND: u32 = 1_773_447;
    match (module.lines_per_beat, tempo) {
        // A 68000 division that overflows leaves its dividend in place.
        (Some(lines), _) => u16::try_from(BEAT_DIVIDEND / (u32::from(tempo) * u32::from(lines)))
            .unwrap_or(BEAT_DIVIDEND as u16),
        (None, ..=10) => SOUNDTRACKER[usize::from(tempo) - 1],
        (None, _) => (470_000 / u32::from(tempo)) as u16,
    }
}
