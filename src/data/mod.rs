//! A game's files, by the names that the game asks for.
//!
//! [`GameData`]'s own methods are enough to open a game. The rest is for the command, the page and other tools:
//!
//! - [`Files`] reads and adds single files, and [`Check`] looks for damage in them.
//! - [`collect`] finds a game's files among whatever a player supplies, and [`unused`] says why others are left out.
//! - [`layers`] lays a player's files over a game.
//! - [`manifest`] lists the files to download, and [`mirrors`] says where to try next.

#[cfg(feature = "archives")]
mod archive;
mod check;
mod choose;
pub mod collect;
mod container;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod identify;
pub mod layers;
pub mod manifest;
pub mod mirrors;
mod names;
mod recognise;
mod review;
mod twins;
pub mod unused;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use check::Check;
use layers::Layer;
pub use names::LOOSE_FILES;
use names::Place;

use crate::formats::{Fault, crunch};

/// Why game data cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    /// The game needs a file that the data lacks.
    #[error("{file} is missing from the game data")]
    Missing {
        /// Its name in the game.
        file: String,
    },
    /// The data is one of the game's two disks.
    #[error("this is only the {given} disk; add the {needed} disk too")]
    MissingDisk {
        /// `program` or `data`.
        given: &'static str,
        /// The other.
        needed: &'static str,
    },
    /// A file is damaged, or is not what its name says.
    #[error("{file} cannot be used: {fault}")]
    Unusable {
        /// Its name.
        file: String,
        /// What is wrong with it.
        fault: String,
    },
    /// Two different files have the same name in the game.
    #[error(
        "{first} and {second} differ, and both would be the same file in the game; choose one game's files"
    )]
    Ambiguous {
        /// One path.
        first: String,
        /// The other.
        second: String,
    },
}

impl DataError {
    pub(crate) fn unusable(file: &str, fault: impl ToString) -> Self {
        Self::Unusable { file: file.to_owned(), fault: fault.to_string() }
    }
}

/// The files of one game, packed or plain. Clones share the bytes.
#[derive(Clone, Default)]
pub struct GameData {
    files: BTreeMap<String, Arc<[u8]>>,
}

impl GameData {
    /// Collects files by their paths, in any letter case and at any depth, and ignores the rest.
    ///
    /// A file wins over its namesake in a folder below, as a checkout's `maps/` does over the release
    /// disk's `data/maps/`, and a whole game takes nothing from below but loose art. Namesakes that differ
    /// and lie side by side are an error.
    pub fn from_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self, DataError> {
        Ok(choose::by_folder(files)?.data)
    }

    /// Reads a file with one of the loaders, and names the file in any error.
    pub(crate) fn load<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Fault>,
    ) -> Result<T, DataError> {
        parse(&self.read(name)?).map_err(|fault| DataError::unusable(name, fault))
    }
}

/// The files of a [`GameData`], by their names in the game. Letter case makes no difference.
pub trait Files {
    /// Adds or replaces a file under exactly this name.
    fn insert(&mut self, name: &str, bytes: &[u8]);

    /// Every file with its name, as it was supplied.
    fn files(&self) -> impl Iterator<Item = (&str, &[u8])>;

    /// Whether there is a file of this name.
    fn has(&self, name: &str) -> bool;

    /// A file's unpacked bytes.
    fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, DataError>;
}

impl Files for GameData {
    fn insert(&mut self, name: &str, bytes: &[u8]) {
        self.files.insert(name.to_ascii_lowercase(), bytes.into());
    }

    fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    fn has(&self, name: &str) -> bool {
        self.files.contains_key(&name.to_ascii_lowercase())
    }

    fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, DataError> {
        let file = self.files.get(&name.to_ascii_lowercase());
        let file = file.or_else(|| self.files.get(&Place::of(name)?.name));
        let missing = || self.kind().missing_disk().unwrap_or(DataError::Missing { file: name.to_owned() });
        let file = file.ok_or_else(missing)?;
        crunch::unpack(file).map_err(|fault| DataError::unusable(name, fault))
    }
}

impl std::fmt::Debug for GameData {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "GameData({} files)", self.files.len())
    }
}
