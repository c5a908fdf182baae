//! Reads game data from the file system.

use std::path::Path;

use super::{DataError, GameData};

impl GameData {
    /// Reads the game's files from a folder, at any depth.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DataError> {
        let root = path.as_ref();
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(root).follow_links(true) {
            let entry = entry.map_err(|error| DataError::unusable(&root.to_string_lossy(), error))?;
            let name = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy().into_owned();
            if entry.file_type().is_file() && Self::wants(&name) {
                let bytes = std::fs::read(entry.path()).map_err(|error| DataError::unusable(&name, error))?;
                files.push((name, bytes));
            }
        }
        Self::from_files(files)
    }
}
