//! Reads game data from the file system.

use std::path::Path;

use walkdir::WalkDir;

use super::collect::{Collector, Found, MAX_ENTRIES, is_archive};
use super::names::Place;
use super::{DataError, GameData};

impl GameData {
    /// Reads the game's files from a folder, an archive or a disk image, at any depth and within one another;
    /// or one file by itself, such as a map or a level's text.
    ///
    /// Use [`Self::over`] to join two disks, or to lay the result over Gloom's own data.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DataError> {
        Ok(Found::open(path)?.data)
    }
}

impl Found {
    /// As [`GameData::open`], with the files that are not used.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DataError> {
        let title = path.as_ref().to_string_lossy();
        let root = path.as_ref().canonicalize().map_err(|error| DataError::unusable(&title, error))?;
        // Names start with the folder's own, which may be `maps`.
        let own_name = path.as_ref().file_name().or(root.file_name()).unwrap_or_default().to_string_lossy();
        let name_of = |file: &Path| {
            let below = file.strip_prefix(&root).unwrap_or(file).iter().map(|part| part.to_string_lossy());
            [own_name.clone()].into_iter().chain(below).collect::<Vec<_>>().join("/")
        };

        let mut collector = Collector::default();
        let mut files = Vec::new();
        let walk = WalkDir::new(&root).follow_links(true).into_iter();
        // One entry past the limit is enough for the collector to refuse the folder.
        for entry in walk.filter_entry(|entry| entry.file_name() != ".git").take(MAX_ENTRIES + 1) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    files.push((name_of(entry.path()), entry.into_path()))
                }
                Ok(entry) => collector.count(&name_of(entry.path()))?,
                Err(error) => {
                    // A broken link or a locked folder matters only where the game's files would be.
                    let name = name_of(error.path().unwrap_or(&root));
                    if error.depth() == 0 || Place::of(&name).is_some() {
                        return Err(DataError::unusable(&name, error));
                    }
                    collector.count(&name)?;
                    collector.leave_out(&name, error);
                }
            }
        }
        files.sort_by_cached_key(|(name, _)| (is_archive(name), Place::of(name).is_none(), name.clone()));
        for (name, file) in files {
            let unreadable = |error| DataError::unusable(&name, error);
            if collector.wants(&name, file.metadata().map_err(unreadable)?.len())? {
                match std::fs::read(&file) {
                    Ok(bytes) => collector.add(&name, bytes)?,
                    Err(error) if Place::of(&name).is_some() => return Err(unreadable(error)),
                    Err(error) => collector.reject(&name, error),
                }
            }
        }
        collector.finish(&title)
    }
}
