//! The files to download, with their hashes.
//!
//! Each line of the two tables is a path in GloomAmiga, a size and a SHA-256.

use sha2::{Digest, Sha256};

use super::{Files, GameData};

/// One file of GloomAmiga at the pinned commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Its path in the repository.
    pub path: &'static str,
    /// Its length in bytes.
    pub size: usize,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: &'static str,
}

impl Entry {
    /// Whether these bytes are this file.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.size && sha256(bytes) == self.sha256
    }

    /// What the game calls it.
    pub fn name(&self) -> &'static str {
        self.path.trim_start_matches("data/").trim_start_matches("prog/")
    }
}

/// What a player needs: the two release disks and the loose art.
pub fn game() -> impl Iterator<Item = Entry> {
    entries(include_str!("manifest.tsv"))
}

/// An empty file under each of Gloom's names, which says what the download will have before it is here.
pub fn outline() -> GameData {
    let mut data = GameData::default();
    for entry in game() {
        data.insert(entry.name(), &[]);
    }
    data
}

/// What only the tests need: the tables, the unpacked files and the earlier maps.
pub fn tests() -> impl Iterator<Item = Entry> {
    entries(include_str!("manifest-tests.tsv"))
}

/// A digest as the tables spell it.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Whether Gloom has a file of this name.
pub(super) fn lists(name: &str) -> bool {
    game().any(|entry| entry.name() == name)
}

/// Where Gloom keeps a file of this name, given without its folder.
pub(super) fn home_of(file: &str) -> Option<&'static str> {
    game().map(|entry| entry.name()).find(|name| name.rsplit('/').next() == Some(file))
}

fn entries(table: &'static str) -> impl Iterator<Item = Entry> {
    table.lines().filter_map(|line| {
        let mut fields = line.split('\t');
        Some(Entry { path: fields.next()?, size: fields.next()?.parse().ok()?, sha256: fields.next()? })
    })
}
