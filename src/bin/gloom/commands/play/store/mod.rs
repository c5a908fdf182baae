//! What lasts from one visit to the next, as files in one folder. docs/desktop.md lists them.

pub mod autosaver;
pub mod backup;
pub mod games;
pub mod notes;
pub mod shelf;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::commands::files::read_text_past;

/// What a key's parts lose in a file's name. With no dot left, none can lead out of the folder.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b',').remove(b'=');

#[derive(Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// The platform's place for a program's data.
    pub fn usual() -> Option<Self> {
        Some(Self(directories::BaseDirs::new()?.data_dir().join("gloom")))
    }

    /// Waits until no other window is at work in it. One that cannot be written can still be read.
    pub fn begin(&self) -> Transaction<'_> {
        let open = |()| File::options().write(true).create(true).truncate(false).open(self.0.join("lock"));
        let lock = fs::create_dir_all(&self.0).and_then(open);
        // Some file systems have no locks. No save is ever written over, so there only an option could be lost.
        let lock = lock.inspect(|lock| _ = lock.lock());
        let mut transaction = Transaction { folder: self, _lock: None, failure: None };
        match lock {
            Ok(lock) => transaction._lock = Some(lock),
            Err(error) => transaction.fail(&self.0, error),
        }
        transaction
    }

    /// The file for one of the page's keys, such as `DATA/reached`.
    pub fn path(&self, key: &str, extension: &str) -> PathBuf {
        self.place(key).with_extension(extension)
    }

    fn place(&self, key: &str) -> PathBuf {
        let parts = key.split('/').map(|part| utf8_percent_encode(part, ESCAPED).to_string());
        self.0.join(parts.collect::<PathBuf>())
    }

    /// The keys that start with a prefix, of the files with an extension.
    fn keys(&self, prefix: &str, extension: &str) -> Vec<String> {
        let place = self.place(prefix.rsplit_once('/').map_or("", |(folder, _)| folder));
        let key_of = |path: &Path| {
            let name = path.strip_prefix(&self.0).ok()?.with_extension("");
            let parts = name.iter().map(|part| percent_decode_str(part.to_str()?).decode_utf8().ok());
            let key = parts.collect::<Option<Vec<_>>>()?.join("/");
            (key.starts_with(prefix) && self.path(&key, extension) == path).then_some(key)
        };
        let files = walkdir::WalkDir::new(place).sort_by_file_name().into_iter().flatten();
        files.filter_map(|file| key_of(file.path())).collect()
    }
}

/// Reads and writes with no other window's between them. After a failure it changes nothing more, so that a save is
/// never removed in favour of one that was not written.
pub struct Transaction<'a> {
    pub folder: &'a Folder,
    _lock: Option<File>,
    failure: Option<anyhow::Error>,
}

impl Transaction<'_> {
    /// Says whether all that was written is on the disk.
    pub fn finish(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn fail(&mut self, path: &Path, error: io::Error) {
        let error = Err::<(), _>(error).with_context(|| format!("cannot write {}", path.display())).err();
        self.failure = self.failure.take().or(error);
    }

    /// Writes a file whole or not at all.
    pub fn write(&mut self, path: &Path, bytes: impl AsRef<[u8]>) {
        let write = || {
            let place = path.parent().unwrap_or(&self.folder.0);
            fs::create_dir_all(place)?;
            // The library's own message would name the draft, which means nothing to the player.
            let mut draft = tempfile::NamedTempFile::new_in(place).map_err(|error| error.kind())?;
            draft.write_all(bytes.as_ref())?;
            draft.as_file().sync_all()?;
            draft.persist(path)?;
            // The new name must be on the disk before an old file's removal is. Not every system can promise it.
            _ = File::open(place).and_then(|place| place.sync_all());
            io::Result::Ok(())
        };
        if self.failure.is_none()
            && let Err(error) = write()
        {
            self.fail(path, error);
        }
    }

    fn delete(&mut self, path: &Path) {
        if self.failure.is_none()
            && let Err(error) = fs::remove_file(path)
            && error.kind() != ErrorKind::NotFound
        {
            self.fail(path, error);
        }
    }

    /// Changes a file whose first line is its `format` and a version, unless a later release wrote it.
    fn update(&mut self, path: &Path, format: &str, change: impl FnOnce(Option<&str>) -> Option<String>) {
        let old = match read(path) {
            Ok(old) if is_newer(&old, format) => return,
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return self.fail(path, error),
        };
        if let Some(new) = change(old.as_deref()).filter(|new| Some(new) != old.as_ref()) {
            self.write(path, new);
        }
    }
}

fn read(path: &Path) -> io::Result<String> {
    // A best is a replay with two lines more, and a save one with a line more.
    read_text_past(path, gloom::replay::MAX_BYTES)
}

fn is_newer(text: &str, format: &str) -> bool {
    let version =
        text.strip_prefix(format).and_then(|rest| rest.split_whitespace().next()?.parse::<u32>().ok());
    version.is_some_and(|version| version > 1)
}

/// No two windows, and no two visits, come to the same one.
pub fn unique_name() -> String {
    // Each of these has random keys of its own.
    format!("{:016x}", RandomState::new().hash_one((games::now(), std::process::id())))
}

/// A path in a folder that nothing has yet, named after some text of any origin.
pub fn free_path(place: &Path, name: &str, extension: &str) -> PathBuf {
    let letter = |letter: char| match letter {
        ':' => '.',
        _ if letter.is_alphanumeric() || " ,-".contains(letter) => letter,
        _ => '_',
    };
    let name: String = name.chars().take(60).map(letter).collect();
    let (mut path, mut number) = (place.join(format!("{name}.{extension}")), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = place.join(format!("{name} ({number}).{extension}"));
    }
    path
}

#[cfg(test)]
mod tests;
