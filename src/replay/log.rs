//! Everything that reaches the simulation during one level.

use crate::world::layout::Field;
use crate::world::{Adjustment, Gore, Input};

/// Something that happens between two ticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Note {
    /// Write a word of a player's record.
    Set {
        player: usize,
        field: Field,
        value: i16,
    },
    ChangeGore(Gore),
    /// The skill or an assist changes.
    Adjust(Adjustment),
    /// The state's digest at this point, by which a log that no longer reproduces is noticed.
    Check(u32),
}

/// A level's inputs, and what happened between its ticks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Log {
    /// Both players' inputs, each with the last tick for which they are held.
    pub(super) runs: Vec<(u32, [Input; 2])>,
    /// Each with the number of ticks before it.
    pub(super) notes: Vec<(u32, Note)>,
}

impl Log {
    pub fn ticks(&self) -> u32 {
        self.runs.last().map_or(0, |&(last, _)| last)
    }

    /// Makes room for ten minutes of the busiest play, so that recording a tick does not allocate.
    pub fn reserve(&mut self) {
        self.runs.reserve(15_000);
        self.notes.reserve(100);
    }

    pub fn push(&mut self, count: u32, inputs: [Input; 2]) {
        let end = self.ticks() + count;
        match self.runs.last_mut() {
            Some((last, held)) if *held == inputs => *last = end,
            _ if count > 0 => self.runs.push((end, inputs)),
            _ => {}
        }
    }

    pub fn note(&mut self, note: Note) {
        self.notes.push((self.ticks(), note));
    }

    /// The inputs of a tick, counting from 1.
    pub fn inputs(&self, tick: u32) -> Option<[Input; 2]> {
        self.runs.get(self.runs.partition_point(|&(last, _)| last < tick)).map(|&(_, inputs)| inputs)
    }

    /// For how many ticks from the start both logs have the same inputs.
    pub fn ticks_shared_with(&self, other: &Self) -> u32 {
        let mut shared = 0;
        for (&(last, inputs), &(other_last, other_inputs)) in self.runs.iter().zip(&other.runs) {
            if inputs != other_inputs {
                break;
            }
            shared = last.min(other_last);
            if last != other_last {
                break;
            }
        }
        shared
    }

    /// The notes that follow a tick.
    pub fn notes_after(&self, tick: u32) -> impl Iterator<Item = Note> {
        let later = &self.notes[self.notes.partition_point(|&(after, _)| after < tick)..];
        later.iter().take_while(move |&&(after, _)| after == tick).map(|&(_, note)| note)
    }

    /// Whether it has the digest of a later tick.
    pub fn is_checked_after(&self, tick: u32) -> bool {
        self.notes.iter().any(|&(after, note)| after > tick && matches!(note, Note::Check(_)))
    }

    /// Forgets the ticks after this one. The notes that directly follow it stay.
    pub fn truncate(&mut self, tick: u32) {
        if let Some(inputs) = self.inputs(tick) {
            self.runs.truncate(self.runs.partition_point(|&(last, _)| last < tick));
            self.push(tick - self.ticks(), inputs);
        }
        self.notes.truncate(self.notes.partition_point(|&(after, _)| after <= tick));
    }
}
