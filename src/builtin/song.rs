//! The two tunes, as MED modules (MMD1).
//!
//! sources/songs.txt lists the statements.

use std::collections::BTreeMap;

use super::sound::synthesise;
use crate::data::{Files, GameData};
use crate::formats::med::write::{Cell, TRACKS, write};
use crate::mapkit::source::{Block, Result, Statement, blocks};

const LINES: usize = 32;
const NOTE_NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
/// C-3, at which an instrument sounds as it was synthesised.
const NATURAL_NOTE: u8 = 25;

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
        let mut played = Vec::new();
        for mut words in blocks {
            let mut lines = vec![[Cell::default(); TRACKS]; LINES];
            for track in 0..TRACKS {
                for (line, cell) in lines.iter_mut().zip(words.read("a phrase", |word| self.track(word))?) {
                    line[track] = cell;
                }
            }
            played.push(lines);
        }
        let instruments: Vec<&[u8]> = self.instruments.iter().map(|(_, samples)| &samples[..]).collect();
        Ok(write(ticks_a_line, &played, &instruments))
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
