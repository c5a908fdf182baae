//! A game's files, by the names that the game asks for.

#[cfg(feature = "archives")]
mod archive;
mod check;
pub mod collect;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
pub mod layers;
pub mod manifest;
pub mod mirrors;
mod names;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use layers::Kind;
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
        let mut by_root = BTreeMap::new();
        for (path, bytes) in files {
            if let Some(Place { root, name }) = Place::of(&path) {
                by_root.insert((name, root, path), bytes);
            }
        }
        let places: BTreeSet<(&str, &str)> =
            by_root.keys().map(|(name, root, _)| (&**root, &**name)).collect();
        let roots: BTreeSet<&str> = places.iter().map(|(root, _)| *root).collect();
        let games =
            roots.into_iter().filter(|root| Kind::of(|name| places.contains(&(root, name))) == Kind::Game);
        let games: Vec<String> = games.map(String::from).collect();
        let is_below = |root: &str, above: &str| root != above && root.starts_with(above);
        by_root.retain(|(name, root, _), _| {
            LOOSE_FILES.contains(&name.as_str()) || !games.iter().any(|game| is_below(root, game))
        });

        let mut data = Self::default();
        let (mut chosen_root, mut chosen_path) = (String::new(), String::new());
        for ((name, root, path), bytes) in by_root {
            match data.files.get(&name) {
                None => {
                    data.files.insert(name, bytes.into());
                    (chosen_root, chosen_path) = (root, path);
                }
                Some(_) if is_below(&root, &chosen_root) => {}
                Some(chosen) if crunch::unpack(chosen) == crunch::unpack(&bytes) => {}
                Some(_) => return Err(DataError::Ambiguous { first: chosen_path, second: path }),
            }
        }
        Ok(data)
    }

    /// Adds or replaces a file under exactly this name in the game.
    #[doc(hidden)]
    pub fn insert(&mut self, name: &str, bytes: &[u8]) {
        self.files.insert(name.to_ascii_lowercase(), bytes.into());
    }

    /// Every file by its name in the game, as it was supplied.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.files.contains_key(&name.to_ascii_lowercase())
    }

    /// A file's unpacked bytes.
    #[doc(hidden)]
    pub fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, DataError> {
        let file = self.files.get(&name.to_ascii_lowercase());
        let file = file.or_else(|| self.files.get(&Place::of(name)?.name));
        let missing = || self.kind().missing_disk().unwrap_or(DataError::Missing { file: name.to_owned() });
        let file = file.ok_or_else(missing)?;
        crunch::unpack(file).map_err(|fault| DataError::unusable(name, fault))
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

impl std::fmt::Debug for GameData {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "GameData({} files)", self.files.len())
    }
}
