//! The two tunes, as MED modules (MMD1).
//!
//! sources/songs.txt lists the statements.

use std::collections::BTreeMap;

use super::sound::synthesise;
use crate::GameData;
use crate::mapkit::encode::Writer;
use crate::mapkit::source::{Block, Result, Statement, blocks};

const TRACKS: usize = 4;
const LINES: usize = 32;
const NOTE_NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
/// C-3, at which an instrument sounds as it was synthesised.
const NATURAL_NOTE: u8 = 25;
/// Fifty ticks a second.
const TEMPO: u16 = 33;

/// A line of one track: a note from 1 and an instrument from 1, or zeros.
type Cell = [u8; 2];

#[derive(Default)]
struct Score {
    instruments: Vec<(&'static str, Vec<u8>)>,
    phrases: BTreeMap<&'static str, Vec<Cell>>,
}

impl Score {
    fn instrument(&self, name: &str) -> Option<u8> {
        self.instruments.iter().position(|(known, _)| *known == name).map(|index| index as u8 + 1)
    }

    /// A rest, a note on `instrument`, or a drum's name.
    fn cell(&self, word: &str, instrument: u8) -> Option<Cell> {
        if let Some(drum) = self.instrument(word) {
            return Some([NATURAL_NOTE, drum]);
        }
        let Some((name, octave @ ("1" | "2" | "3"))) = word.split_at_checked(word.len() - 1) else {
            return (word == ".").then_some([0, 0]);
        };
        let semitone = NOTE_NAMES.iter().position(|known| *known == name)? as u8;
        Some([12 * (octave.parse::<u8>().ok()? - 1) + semitone + 1, instrument])
    }

    /// A phrase, repeated to fill a block, and transposed if it is written `NAME@SEMITONES`.
    fn track(&self, word: &str) -> Option<Vec<Cell>> {
        let (name, shift) = word.split_once('@').unwrap_or((word, "0"));
        let shift: i8 = shift.parse().ok()?;
        let transpose = |&[note, instrument]: &Cell| {
            [if note == 0 { 0 } else { note.wrapping_add_signed(shift) }, instrument]
        };
        Some(self.phrases.get(name)?.iter().cycle().take(LINES).map(transpose).collect())
    }

    fn module(&self, ticks_a_line: u8, blocks: Vec<Statement>) -> Result<Vec<u8>> {
        let mut file = Writer(b"MMD1".to_vec());
        let [length_at, song_at, blocks_at, samples_at] = [4, 8, 16, 24];
        file.reserve(44);
        file.words([-1, 0]); // no line is playing

        file.point_here(song_at);
        (0..63).for_each(|_| file.0.extend([0, 0, 0, 0, 0, 0, 64, 0])); // no loop, full volume
        file.words([blocks.len() as u16; 2]);
        file.0.extend((0..=u8::MAX).map(|place| if usize::from(place) < blocks.len() { place } else { 0 }));
        file.words([TEMPO]);
        file.0.extend([0, 0, 0, ticks_a_line]);
        file.0.extend([64; 17]); // each track's volume, and the master's
        file.0.push(self.instruments.len() as u8);

        file.point_here(blocks_at);
        let block_list = file.reserve(4 * blocks.len());
        file.point_here(samples_at);
        let sample_list = file.reserve(4 * self.instruments.len());
        for (number, mut words) in blocks.into_iter().enumerate() {
            let tracks = (0..TRACKS)
                .map(|_| words.read("a phrase", |word| self.track(word)))
                .collect::<Result<Vec<_>>>()?;
            file.point_here(block_list + 4 * number);
            file.words([TRACKS as u16, LINES as u16 - 1, 0, 0]);
            file.0.extend(
                (0..LINES)
                    .flat_map(|line| tracks.iter().flat_map(move |track| [track[line], [0, 0]]))
                    .flatten(),
            );
        }
        for (number, (_, samples)) in self.instruments.iter().enumerate() {
            file.point_here(sample_list + 4 * number);
            file.0.extend((samples.len() as u32).to_be_bytes());
            file.words([0]); // a plain sample
            file.0.extend(samples);
        }
        file.point_here(length_at);
        Ok(file.0)
    }
}

pub fn add(data: &mut GameData) -> Result<()> {
    let mut score = Score::default();
    for Block { mut head, body } in blocks(include_str!("sources/songs.txt")) {
        let (kind, name) = (head.word("a kind")?, head.word("a name")?);
        match kind {
            "instrument" => score.instruments.push((name, synthesise(Block { head, body })?)),
            "phrase" => {
                let (instrument, mut cells) =
                    (head.read("an instrument", |name| score.instrument(name))?, Vec::new());
                for mut words in body {
                    while words.has_more() {
                        cells.push(words.read("a note", |word| score.cell(word, instrument))?);
                    }
                }
                score.phrases.insert(name, cells);
            }
            _ => data.insert(&format!("sfxs/{name}"), &score.module(head.parse("ticks a line")?, body)?),
        }
    }
    Ok(())
}
