//! Writes a plain module (MMD1): four tracks, notes with no commands, and samples with no loops.

use crate::formats::writer::Writer;

/// One for each of Paula's voices.
pub(crate) const TRACKS: usize = 4;
/// Fifty ticks a second.
const TEMPO: u16 = 33;
const INSTRUMENT_SLOTS: usize = 63;
const FULL_VOLUME: u8 = 64;

/// A line of one track: a note from 1 and an instrument from 1, or zeros.
pub(crate) type Cell = [u8; 2];

/// Writes a module that plays each block once, in order. A block is its lines, and an instrument its signed bytes.
pub(crate) fn write(ticks_a_line: u8, blocks: &[Vec<[Cell; TRACKS]>], instruments: &[&[u8]]) -> Vec<u8> {
    let mut file = Writer(b"MMD1".to_vec());
    let [length_at, song_at, blocks_at, samples_at] = [4, 8, 16, 24];
    file.reserve(44);
    file.words([-1, 0]); // no line is playing

    file.point_here(song_at);
    for _ in 0..INSTRUMENT_SLOTS {
        file.0.extend([0, 0, 0, 0, 0, 0, FULL_VOLUME, 0]);
    }
    file.words([blocks.len() as u16; 2]);
    file.0.extend((0..=u8::MAX).map(|place| if usize::from(place) < blocks.len() { place } else { 0 }));
    file.words([TEMPO]);
    file.0.extend([0, 0, 0, ticks_a_line]);
    file.0.extend([FULL_VOLUME; 17]); // each track's volume, and the master's
    file.0.push(instruments.len() as u8);

    file.point_here(blocks_at);
    let block_list = file.reserve(4 * blocks.len());
    file.point_here(samples_at);
    let sample_list = file.reserve(4 * instruments.len());
    for (number, lines) in blocks.iter().enumerate() {
        file.point_here(block_list + 4 * number);
        file.words([TRACKS as u16, lines.len() as u16 - 1, 0, 0]);
        for &[note, instrument] in lines.as_flattened() {
            file.0.extend([note, instrument, 0, 0]);
        }
    }
    for (number, &samples) in instruments.iter().enumerate() {
        file.point_here(sample_list + 4 * number);
        file.0.extend((samples.len() as u32).to_be_bytes());
        file.words([0]); // a plain sample
        file.0.extend(samples);
    }
    file.point_here(length_at);
    file.0
}
