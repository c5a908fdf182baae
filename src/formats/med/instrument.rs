//! Instruments, whose parts lie in three places: the song, the sample table and the expansion.
//!
//! ```text
//! song:      loop start:u16  loop length:u16  MIDI:2  volume:u8  transpose:i8
//! sample:    length:u32  type:i16  signed 8-bit PCM
//! extension: hold:u8  decay:u8  [MIDI:1  finetune:i8]
//! ```

use super::INSTRUMENTS;
use crate::formats::{Fault, Reader, ensure};

/// How a note sounds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Instrument {
    /// The sound, if it has one.
    pub waveform: Option<Waveform>,
    /// In words from the start of the sound.
    pub loop_start: u16,
    /// In words; 0 and 1 mean no loop.
    pub loop_length: u16,
    /// 0 to 64.
    pub volume: u8,
    /// Semitones added to its notes.
    pub transpose: i8,
    /// Eighths of a semitone, −8 to 7.
    pub finetune: i8,
    /// Ticks until a note is released; 0 is never.
    pub hold: u8,
    /// Volume lost on each tick after the release; 0 cuts the note.
    pub decay: u8,
}

/// Where an instrument's PCM is in its module.
#[derive(Debug, Clone, Copy)]
pub struct Waveform {
    /// From the start of the file.
    pub offset: u32,
    /// In bytes.
    pub length: u32,
    /// 1 to 7 recordings, from the highest octave down, each twice as long as the one before.
    pub octaves: u8,
}

impl Instrument {
    pub(super) fn parse(song: &mut Reader) -> Result<Self, Fault> {
        let (loop_start, loop_length) = (song.u16()?, song.u16()?);
        let [_, _, volume, transpose] = song.array()?;
        Ok(Self { loop_start, loop_length, volume, transpose: transpose.cast_signed(), ..Self::default() })
    }
}

pub(super) fn parse_waveforms(
    file: &[u8],
    table: usize,
    count: usize,
    instruments: &mut [Instrument],
) -> Result<(), Fault> {
    /// By the sample's type.
    const OCTAVES: [u8; 7] = [1, 5, 3, 2, 4, 6, 7];
    ensure!(count <= INSTRUMENTS, "it has {count} instruments; the most is {INSTRUMENTS}");
    let mut table = Reader::at(file, table, "its sample table")?;
    for (number, instrument) in (1..=count).zip(instruments) {
        let offset @ 1.. = table.offset()? else { continue };
        let mut sample = Reader::at(file, offset, "a sample")?;
        let (length, kind) = (sample.offset()?, sample.i16()?);
        ensure!(kind >= 0, "instrument {number} is a synth sound; only samples play");
        ensure!(kind <= 6, "instrument {number} is not a plain 8-bit mono sample");
        sample.bytes(length)?;
        let octaves = OCTAVES[kind as usize];
        instrument.waveform = Some(Waveform { offset: offset as u32 + 6, length: length as u32, octaves });
    }
    Ok(())
}

pub(super) fn parse_extensions(
    file: &[u8],
    expansion: usize,
    instruments: &mut [Instrument],
) -> Result<(), Fault> {
    let mut expansion = Reader::at(file, expansion, "its expansion")?;
    let (_next_song, table) = (expansion.offset()?, expansion.offset()?);
    if table == 0 {
        return Ok(());
    }
    let (count, entry_bytes) = (expansion.u16()?, expansion.u16()?);
    let mut table = Reader::at(file, table, "its instrument extensions")?;
    for instrument in instruments.iter_mut().take(count.into()) {
        let entry = table.bytes(entry_bytes.into())?;
        if let &[hold, decay, ..] = entry {
            (instrument.hold, instrument.decay) = (hold, decay);
        }
        if let &[_, _, _, finetune, ..] = entry {
            instrument.finetune = finetune.cast_signed().clamp(-8, 7);
        }
    }
    Ok(())
}
