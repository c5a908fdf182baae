//! Saves as files. Each is a save that the page can open, under a comment with what else the page's record holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use gloom::saves::{Progress, SavedGame, Store, Stored, recent_prefix};

use super::{Folder, Transaction, free_path, is_newer, read};

const FORMAT: &str = "# gloom-record";
const SAVE: &str = "save";
const REPLAY: &str = "replay";
/// Of the file beside a save that has the levels before it. Damage to that must not cost the save.
const EARLIER: &str = "earlier";

/// A save or a replay with what is known about it. This is a stored format.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub text: String,
    /// In milliseconds since 1970.
    pub time: u64,
    pub borrowed_ticks: u32,
    pub origin: Option<String>,
}

impl Record {
    pub fn of(game: &SavedGame, time: u64, origin: Option<String>) -> Self {
        Self { text: game.text.clone(), time, borrowed_ticks: game.borrowed_ticks, origin }
    }

    /// `None` for a file that has no such comment, or a later release's.
    fn parse(file: &str) -> Option<Self> {
        let (comment, text) = file.split_once('\n')?;
        let words: Vec<&str> = comment.strip_prefix(FORMAT)?.split_whitespace().collect();
        let ["1", "time", time, "borrowed", borrowed, ref rest @ ..] = words[..] else { return None };
        let origin = if let ["origin", key] = rest { Some((*key).to_owned()) } else { None };
        Some(Self {
            text: text.to_owned(),
            time: time.parse().ok()?,
            borrowed_ticks: borrowed.parse().ok()?,
            origin,
        })
    }

    /// Reads a file of ours, or one that the player has put among them, all of which counts as someone else's play.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let text = read(path)?;
        anyhow::ensure!(!is_newer(&text, FORMAT), gloom::ReplayError::Newer);
        let time = milliseconds(path.metadata()?.modified()?);
        Ok(Self::parse(&text).unwrap_or(Self { text, time, borrowed_ticks: u32::MAX, origin: None }))
    }

    fn file(&self) -> String {
        let Self { text, time, borrowed_ticks, origin } = self;
        let origin = origin.as_ref().map(|key| format!(" origin {key}")).unwrap_or_default();
        format!("{FORMAT} 1 time {time} borrowed {borrowed_ticks}{origin}\n{text}")
    }
}

fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

pub fn now() -> u64 {
    milliseconds(SystemTime::now())
}

/// One of the files in the list of saves and replays.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub path: PathBuf,
    /// That of a recent game. The others stay until they are deleted.
    pub key: Option<String>,
}

impl Entry {
    pub fn is_replay(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(REPLAY))
    }

    /// The levels of its run that came before it.
    pub fn earlier(&self) -> Option<String> {
        read(&self.path.with_extension(EARLIER)).ok().filter(|_| !self.is_replay())
    }
}

impl Folder {
    /// Where the saves and replays are that the player has kept of one game's data.
    pub fn kept(&self, digest: u32) -> PathBuf {
        self.place(&format!("{digest:08x}/kept"))
    }

    pub fn recent(&self, key: &str) -> Entry {
        Entry { path: self.path(key, SAVE), key: Some(key.to_owned()) }
    }

    /// All the saves and replays of one game's data.
    pub fn entries(&self, digest: u32) -> Vec<Entry> {
        let kept = self.kept(digest).read_dir().into_iter().flatten().flatten();
        let is_listed = |entry: &Entry| {
            let is_save =
                entry.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(SAVE));
            (is_save || entry.is_replay()) && entry.path.is_file()
        };
        let kept = kept.map(|file| Entry { path: file.path(), key: None }).filter(is_listed);
        kept.chain(self.keys(&recent_prefix(digest), SAVE).iter().map(|key| self.recent(key))).collect()
    }
}

impl Transaction<'_> {
    pub fn write_save(&mut self, path: &Path, record: &Record, earlier: Option<&str>) {
        match earlier {
            Some(earlier) => self.write(&path.with_extension(EARLIER), earlier),
            // A save of this name that was deleted by hand may have left one.
            None => self.delete(&path.with_extension(EARLIER)),
        }
        self.write(path, record.file());
    }

    /// Keeps a save until the player deletes it.
    pub fn keep_save(&mut self, digest: u32, name: &str, record: &Record, earlier: Option<&str>) -> PathBuf {
        let path = free_path(&self.folder.kept(digest), name, SAVE);
        self.write_save(&path, &Record { origin: None, ..record.clone() }, earlier);
        path
    }

    pub fn keep_replay(&mut self, digest: u32, name: &str, text: &str) -> PathBuf {
        let path = free_path(&self.folder.kept(digest), name, REPLAY);
        self.write(&path, text);
        path
    }

    pub fn delete_entry(&mut self, entry: &Entry) {
        self.delete(&entry.path);
        if !entry.is_replay() {
            self.delete(&entry.path.with_extension(EARLIER));
        }
        // A recent game has a folder of its own, which goes once it is empty.
        if let (Some(_), Some(place)) = (&entry.key, entry.path.parent()) {
            _ = fs::remove_dir(place);
        }
    }
}

impl Store for Transaction<'_> {
    fn keys(&self, prefix: &str) -> Vec<String> {
        self.folder.keys(prefix, SAVE)
    }

    fn get(&self, key: &str) -> Option<Stored> {
        let Record { text, time, origin, .. } = Record::parse(&read(&self.folder.path(key, SAVE)).ok()?)?;
        Some(Stored { text, time: time as f64, origin })
    }

    fn put(&mut self, Progress { key, origin, game }: &Progress, time: f64) {
        let record = Record::of(game, time as u64, origin.clone());
        self.write_save(&self.folder.path(key, SAVE), &record, game.earlier.as_deref());
    }

    fn remove(&mut self, key: &str) {
        self.delete_entry(&self.folder.recent(key));
    }
}
