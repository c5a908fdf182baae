//! What differs between the games that run on Gloom's engines: one [`Edition`] for each.
//!
//! An edition is plain data. The engine reads it, and never asks which one it is. CONTRIBUTING.md shows how to
//! add one.

mod deluxe;
mod drawing;
mod files;
mod gloom_1995;
mod massacre;
mod rules;
mod screens;
mod texts;

pub use deluxe::{DELUXE, GLOOM_3};
pub use drawing::{Drawing, IndexedFiles, Wave};
pub use files::{ArtNames, Figure, FileNames, FontFile, FontFormat, Sound};
pub use gloom_1995::GLOOM_1995;
pub use massacre::{MASSACRE, MASSACRE_1995};
pub use rules::{Death, Messages, Rules, Settling};
pub use screens::{Caption, ScreenStyle};
pub use texts::{MenuWords, Message, Texts};

/// Every edition that this release plays.
pub static EDITIONS: [&Edition; 5] = [&GLOOM_1995, &DELUXE, &GLOOM_3, &MASSACRE, &MASSACRE_1995];

/// One game's rules, file names, texts and art. It is always held as `&'static Edition`, whose default is 1995's.
#[derive(Clone, Copy)]
pub struct Edition {
    /// What a replay's `game` line and the link's handshake call it: one word in lower case, which never changes.
    pub name: &'static str,
    /// The row that plays the same files by the 1995 rules, unless this one does.
    pub with_1995_rules: Option<&'static Edition>,
    /// What is its own in the simulation.
    pub rules: Rules,
    /// How its levels are drawn.
    pub drawing: Drawing,
    /// Where its levels, sprites and sounds are.
    pub files: FileNames,
    /// The words that its executable held.
    pub texts: Texts,
    /// Where the pictures and fonts of its screens are.
    pub art: ArtNames,
}

impl Edition {
    /// The edition of this name, if this release has it.
    pub fn named(name: &str) -> Option<&'static Self> {
        EDITIONS.into_iter().find(|edition| edition.name == name)
    }

    /// The row that plays this one's files by the 1995 rules, which may be itself.
    pub fn under_1995_rules(&'static self) -> &'static Self {
        self.with_1995_rules.unwrap_or(self)
    }
}

impl Default for &'static Edition {
    fn default() -> Self {
        &GLOOM_1995
    }
}

impl PartialEq for Edition {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Edition {}

impl std::fmt::Debug for Edition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}
