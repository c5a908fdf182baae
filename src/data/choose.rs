//! Chooses among files that would have the same name in the game.

use std::collections::{BTreeMap, BTreeSet};

use super::collect::Found;
use super::layers::Kind;
use super::names::Place;
use super::unused::Unused;
use super::{DataError, Files, LOOSE_FILES, twins};
use crate::formats::{crunch, text};

/// The rules are those of [`super::GameData::from_files`].
pub fn by_folder(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Found, DataError> {
    let mut by_root = BTreeMap::new();
    for (path, bytes) in files {
        if let Some(Place { root, name }) = Place::of(&path) {
            by_root.insert((name, root, path), bytes);
        }
    }
    let places: BTreeSet<(&str, &str)> = by_root.keys().map(|(name, root, _)| (&**root, &**name)).collect();
    let roots: BTreeSet<&str> = places.iter().map(|(root, _)| *root).collect();
    let games =
        roots.into_iter().filter(|root| Kind::of(|name| places.contains(&(root, name))) == Kind::Game);
    let games: Vec<String> = games.map(String::from).collect();
    let is_below = |root: &str, above: &str| root != above && root.starts_with(above);

    let mut found = Found::default();
    let mut chosen_root = String::new();
    for ((name, root, path), bytes) in by_root {
        let is_below_a_game = games.iter().any(|game| is_below(&root, game));
        let reason = match found.data.files.get(&name) {
            _ if is_below_a_game && !LOOSE_FILES.contains(&name.as_str()) => {
                "a whole game lies in a folder above"
            }
            None => {
                found.take(name, path, bytes);
                chosen_root = root;
                continue;
            }
            Some(_) if is_below(&root, &chosen_root) => "its namesake in a folder above is used",
            Some(chosen) if crunch::unpack(chosen) == crunch::unpack(&as_stored(&name, bytes)) => {
                "it is a copy of a file that is used"
            }
            Some(_) => return Err(DataError::Ambiguous { first: found.paths[&name].clone(), second: path }),
        };
        found.unused.push(Unused::new(&path, reason));
    }
    Ok(found)
}

impl Found {
    pub(super) fn take(&mut self, name: String, path: String, bytes: Vec<u8>) {
        self.data.insert(&name, &as_stored(&name, bytes));
        self.paths.insert(name, path);
    }
}

/// The engine reads a script as UTF-8, so it is decoded here, on its way in. No editor saves a packed one.
fn as_stored(name: &str, bytes: Vec<u8>) -> Vec<u8> {
    let is_plain_script = twins::is_script(name) && !bytes.starts_with(b"CrM2");
    if is_plain_script { text::decode(&bytes).into_owned().into_bytes() } else { bytes }
}
