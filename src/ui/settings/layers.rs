//! Who has a say in one option's value, and whose say wins.

use super::row::Row;

/// Each value is a place among the option's values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Layers {
    /// What holds until anyone chooses: the table's default, or the host's, as under `prefers-reduced-motion`.
    pub default: u8,
    /// The player's choice, which is stored.
    pub chosen: Option<u8>,
    /// For this visit only, as a URL parameter asks.
    imposed: Option<u8>,
    /// For the game in progress only, which was saved with it.
    held: Option<u8>,
    pub as_in_1995: AsIn1995,
}

/// Whether the original's value lies over the others. It changes none of them, so it can be lifted again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum AsIn1995 {
    #[default]
    No,
    /// Over the player's choice, but under what has been imposed or held since.
    OverChoice,
    OverAll,
}

impl Layers {
    pub fn new(row: &Row) -> Self {
        Self { default: row.default, ..Self::default() }
    }

    /// The value, unless it is left to the default.
    pub fn decided(self, row: &Row) -> Option<u8> {
        let for_now = self.held.or(self.imposed);
        match self.as_in_1995 {
            AsIn1995::No => for_now.or(self.chosen),
            AsIn1995::OverChoice => for_now.or(row.in_1995).or(self.chosen),
            AsIn1995::OverAll => row.in_1995.or(for_now).or(self.chosen),
        }
    }

    /// The player's choice takes the place of all else.
    pub fn choose(&mut self, place: u8) {
        *self = Self { default: self.default, chosen: Some(place), ..Self::default() };
    }

    pub fn impose(&mut self, place: u8) {
        (self.imposed, self.held) = (Some(place), None);
        self.lower_1995();
    }

    pub fn hold(&mut self, place: u8) {
        self.held = Some(place);
        self.lower_1995();
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    fn lower_1995(&mut self) {
        if self.as_in_1995 == AsIn1995::OverAll {
            self.as_in_1995 = AsIn1995::OverChoice;
        }
    }
}
