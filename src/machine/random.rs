//! The game's random numbers: an additive generator with lags 24 and 55.

use super::{Fixed, Word};

const LONG_LAG: usize = 55;
const SHORT_LAG: usize = 24;

#[derive(Clone)]
pub struct Random {
    table: [Word; LONG_LAG],
    place: usize,
}

impl Random {
    /// `seedrnd`.
    pub fn new(seed: u16) -> Self {
        let mut next = Word::new(seed.cast_signed());
        let table = std::array::from_fn(|_| {
            let entry = next;
            next = (entry * 0x1efd).fraction() + 0xdff;
            entry
        });
        Self { table, place: 0 }
    }

    pub fn table(&self) -> &[Word; LONG_LAG] {
        &self.table
    }

    /// Where in the table the last word came from.
    pub fn place(&self) -> usize {
        self.place
    }

    /// Any word (`rndw`).
    pub fn word(&mut self) -> Word {
        self.place = (self.place + LONG_LAG - 1) % LONG_LAG;
        self.table[self.place] += self.table[(self.place + SHORT_LAG) % LONG_LAG];
        self.table[self.place]
    }

    /// From 0 up to, but not including, `limit` (`rndn`).
    pub fn below(&mut self, limit: impl Into<Word>) -> Word {
        limit.into().scaled(self.word().unsigned())
    }

    /// From `-reach` up to, but not including, `reach`, which is a power of two.
    pub fn spread(&mut self, reach: i16) -> Word {
        (self.word() & (2 * reach - 1)) - reach
    }

    /// A speed of up to `limit` either way, which is a power of two (`bloodspeed` and its kin).
    pub fn speed(&mut self, limit: i16) -> Fixed {
        self.word().times(limit)
    }
}
