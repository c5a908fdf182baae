//! Picks the game's files out of whatever a player supplies, and says why each of the others is not used.

use std::collections::{BTreeMap, BTreeSet};

pub use super::container::is_archive;
use super::container::{self, Container};
use super::identify::{self, Identity, SCRIPT};
use super::layers::{Kind, Layer};
use super::names::{self, Place};
use super::unused::Unused;
use super::{DataError, GameData, choose, twins};
use crate::edition::GLOOM_1995;
use crate::formats::Reader;
use crate::formats::crunch::MAX_FILE_BYTES;

/// The largest archive or disk image. GitHub's zip of GloomAmiga is a tenth of it.
pub const MAX_ARCHIVE_BYTES: u64 = 64 << 20;
/// The most that is read in all, archives and their unpacked contents alike.
pub const MAX_TOTAL_BYTES: u64 = 128 << 20;
/// The most files and folders that are looked at.
pub const MAX_ENTRIES: usize = 20_000;
/// The most archives within one another: disks in an LHA in a zip.
pub const MAX_NESTING: usize = 3;
/// The most folders within one another.
pub const MAX_DEPTH: usize = 32;
/// The most that is read besides, of files outside the game's folders, to find out what they are.
pub const MAX_STRAY_BYTES: u64 = 64 << 20;

const SECTOR_BYTES: u64 = 512;
const LITTER: &str = "it is an icon or a system's own file";
const BACKUP: &str = "it is in a subfolder, and the game has its own file of that name";
const SPARE: &str = "it is an archive beside the unpacked game";

/// What some files come to.
#[derive(Debug, Default)]
pub struct Found {
    /// The game's files.
    pub data: GameData,
    /// All the others.
    pub unused: Vec<Unused>,
    /// Where each of the game's files came from, by its name in the game.
    pub(super) paths: BTreeMap<String, String>,
    /// What an error calls the whole.
    pub(super) title: String,
}

impl Found {
    /// Adds files that were recognised outside the game's folders, best first, under the names that this game uses.
    fn take_strays(&mut self, strays: Vec<Stray>) {
        let is_game = self.data.kind() == Kind::Game;
        let naming = if is_game { self.data.naming() } else { &GLOOM_1995 };
        let mut all = self.remove_maps_outside(naming.files.maps);
        all.extend(strays);
        for Stray { path, name, bytes, .. } in all {
            let name = twins::renamed(&name, &GLOOM_1995, naming);
            let reason = match self.paths.get(&name) {
                Some(_) if is_game && names::subfolder_around(&path).is_some() => BACKUP.to_owned(),
                Some(other) => format!("{other} is used in its place"),
                None => {
                    self.take(name, path, bytes);
                    continue;
                }
            };
            self.unused.push(Unused::new(&path, reason));
        }
    }

    /// Takes out the maps that are in another game's folder of maps.
    fn remove_maps_outside(&mut self, folder: &str) -> Vec<Stray> {
        let is_outside = |name: &str| !name.starts_with(folder) && twins::in_gloom(name).starts_with("maps/");
        let mut maps = Vec::new();
        for (name, path) in self.paths.extract_if(.., |name, _| is_outside(name)) {
            let bytes = self.data.files.remove(&name).unwrap_or_default().to_vec();
            maps.push(Stray { path, name: twins::in_gloom(&name), bytes, is_compiled: false });
        }
        maps
    }

    pub(super) fn nothing_usable(&self) -> DataError {
        let mut fault =
            "there is no Gloom data in it; choose a folder or an archive with the game's maps, objs \
            and txts folders, the game's two ADF disk images, or a map"
                .to_owned();
        if let Some(file) =
            self.unused.iter().find(|file| ![identify::NO_USE, LITTER].contains(&&*file.reason))
        {
            fault += &format!(" ({}: {})", file.path, file.reason);
        }
        DataError::unusable(&self.title, fault)
    }
}

/// A file from outside the game's folders that the game can use.
struct Stray {
    path: String,
    name: String,
    bytes: Vec<u8>,
    is_compiled: bool,
}

/// Gathers files one at a time. Offer each to [`Self::wants`], archives last, and read only those.
#[derive(Default)]
pub struct Collector {
    /// Files in the game's folders.
    placed: Vec<(String, Vec<u8>)>,
    /// The names of those, by how many archives lay around them.
    names: [BTreeSet<String>; MAX_NESTING + 1],
    strays: Vec<Stray>,
    /// Archives wait until all that lies beside them is known.
    archives: Vec<(String, Vec<u8>)>,
    unused: Vec<Unused>,
    /// Files that were meant for the game. If there is nothing to play without them, the first is the error.
    faulty: Vec<Unused>,
    nesting: usize,
    entries: usize,
    bytes: u64,
    stray_bytes: u64,
}

impl Collector {
    /// Whether to read a file and [`Self::add`] it. A path with no folder is a file chosen by itself.
    pub fn wants(&mut self, path: &str, size: u64) -> Result<bool, DataError> {
        self.count(path)?;
        let too_large = |limit: u64| format!("it is larger than the limit of {} MiB", limit >> 20);
        if names::is_litter(path) {
            self.leave_out(path, LITTER);
        } else if is_archive(path) && self.is_spare(path) {
            self.leave_out(path, SPARE);
        } else if is_chosen(path) || is_archive(path) {
            if size <= MAX_ARCHIVE_BYTES {
                return self.spend(path, size).map(|()| true);
            }
            let advice = || too_large(MAX_ARCHIVE_BYTES) + "; give only the game's folder from it";
            self.reject(path, container::unread_format(path, &[]).unwrap_or_else(advice));
        } else if Place::of(path).is_none() {
            return Ok(self.wants_stray(path, size));
        } else if size <= MAX_FILE_BYTES as u64 {
            return self.spend(path, size).map(|()| true);
        } else if names::has_game_extension(path) {
            return Err(DataError::unusable(path, too_large(MAX_FILE_BYTES as u64)));
        } else {
            self.leave_out(path, identify::purpose(path));
        }
        Ok(false)
    }

    fn wants_stray(&mut self, path: &str, size: u64) -> bool {
        let may_be_disk = size.is_multiple_of(SECTOR_BYTES) && size <= MAX_ARCHIVE_BYTES;
        if names::is_media(path) || (size > MAX_FILE_BYTES as u64 && !may_be_disk) {
            match container::unread_format(path, &[]) {
                Some(reason) => self.reject(path, reason),
                None => self.leave_out(path, identify::purpose(path)),
            }
            return false;
        }
        if self.stray_bytes + size > MAX_STRAY_BYTES {
            let limit = MAX_STRAY_BYTES >> 20;
            self.leave_out(path, format!("only {limit} MiB outside the game's folders are looked at"));
            return false;
        }
        self.stray_bytes += size;
        true
    }

    /// Takes a file that [`Self::wants`] asked for.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), DataError> {
        let place = Place::of(path);
        let is_container = match Container::of(&bytes) {
            // Documents and programs of many kinds are zips inside.
            Some(Container::Zip) if !is_chosen(path) && !names::extension(path).is_empty() => {
                is_archive(path)
            }
            Some(_) => place.is_none() || is_archive(path),
            None => is_archive(path) && container::unread_format(path, &bytes).is_none(),
        };
        if is_container {
            self.archives.push((path.to_owned(), bytes));
            return Ok(());
        }
        if bytes.starts_with(b"CrM2") {
            let unpacked = Reader::at(&bytes, 6, "").and_then(|mut header| header.offset()).unwrap_or(0);
            self.spend(path, unpacked.min(MAX_FILE_BYTES) as u64)?;
        }
        if let Some(place) = place.filter(|place| !identify::is_misplaced_text(&place.name, &bytes)) {
            self.names[self.nesting].insert(place.name);
            self.placed.push((path.to_owned(), bytes));
            return Ok(());
        }
        let stray = |name, bytes, is_compiled| Stray { path: path.to_owned(), name, bytes, is_compiled };
        match identify::identify(path, &bytes, is_chosen(path)) {
            Identity::GameFile(name) => self.strays.push(stray(name, bytes, false)),
            Identity::Compiled(name, map) => self.strays.push(stray(name, map, true)),
            Identity::Faulty(fault) => self.reject(path, fault),
            Identity::Other(reason) => self.leave_out(path, reason),
        }
        Ok(())
    }

    /// The game's files among all that were added. `title` is what an error calls the whole.
    pub fn finish(mut self, title: &str) -> Result<Found, DataError> {
        self.open_archives()?;
        let mut found = choose::by_folder(self.placed)?;
        found.title = title.to_owned();
        self.strays.sort_by_cached_key(|stray| {
            let is_renamed_script = stray.name == SCRIPT && !identify::is_named_as_script(&stray.path);
            (stray.is_compiled || is_renamed_script, stray.path.matches('/').count(), stray.path.clone())
        });
        found.take_strays(self.strays);
        found.unused.append(&mut self.unused);

        let is_empty = found.data.files.is_empty();
        let lacks_script = found.data.kind() == Kind::Part && !found.data.has_script();
        let is_fatal = |file: &&Unused| {
            is_empty
                || found.data.kind().missing_disk().is_some() && is_archive(&file.path)
                || lacks_script && identify::is_named_as_script(&file.path)
        };
        if let Some(Unused { path, reason }) = self.faulty.iter().find(is_fatal) {
            return Err(DataError::unusable(path, reason));
        }
        if is_empty {
            return Err(found.nothing_usable());
        }
        found.unused.append(&mut self.faulty);
        Ok(found)
    }

    /// Lists a file that is of no use to the game.
    pub(super) fn leave_out(&mut self, path: &str, reason: impl ToString) {
        self.unused.push(Unused::new(path, reason));
    }

    /// Lists a file that may have been meant for the game, and cannot be read.
    pub fn reject(&mut self, path: &str, fault: impl ToString) {
        self.faulty.push(Unused::new(path, fault));
    }

    /// Counts a file or folder against the limits.
    pub(super) fn count(&mut self, path: &str) -> Result<(), DataError> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(past_limit(path, &format!("{MAX_ENTRIES} files")));
        }
        if path.matches(['/', '\\']).count() > MAX_DEPTH {
            return Err(past_limit(path, &format!("{MAX_DEPTH} folders within one another")));
        }
        Ok(())
    }

    /// Counts bytes against the limit.
    pub(super) fn spend(&mut self, path: &str, size: u64) -> Result<(), DataError> {
        self.bytes += size;
        if self.bytes > MAX_TOTAL_BYTES {
            return Err(past_limit(path, &format!("{} MiB unpacked", MAX_TOTAL_BYTES >> 20)));
        }
        Ok(())
    }

    /// An archive beside an unpacked game is where that came from, or something else altogether.
    fn is_spare(&self, path: &str) -> bool {
        !is_chosen(path) && Kind::of(|name| self.names[self.nesting].contains(name)) == Kind::Game
    }

    fn open_archives(&mut self) -> Result<(), DataError> {
        for (path, bytes) in std::mem::take(&mut self.archives) {
            if self.is_spare(&path) {
                self.leave_out(&path, SPARE);
            } else {
                self.open_archive(&path, &bytes)?;
            }
        }
        Ok(())
    }

    #[cfg(feature = "archives")]
    fn open_archive(&mut self, path: &str, bytes: &[u8]) -> Result<(), DataError> {
        use super::archive::{self, Stop};

        if self.nesting == MAX_NESTING {
            return Err(past_limit(path, &format!("{MAX_NESTING} archives within one another")));
        }
        let before = (self.placed.len(), self.strays.len(), self.unused.len(), self.faulty.len());
        self.nesting += 1;
        match archive::read(self, path, bytes) {
            Ok(()) => self.open_archives()?,
            Err(Stop::Refused(error)) => return Err(error),
            Err(Stop::Damaged(fault)) => {
                // Half of an archive could pass for a whole game.
                self.placed.truncate(before.0);
                self.strays.truncate(before.1);
                self.unused.truncate(before.2);
                self.faulty.truncate(before.3);
                self.archives.clear();
                self.reject(path, fault);
            }
        }
        self.names[self.nesting].clear();
        self.nesting -= 1;
        Ok(())
    }

    #[cfg(not(feature = "archives"))]
    fn open_archive(&mut self, path: &str, _: &[u8]) -> Result<(), DataError> {
        self.reject(path, "this build lacks the `archives` feature");
        Ok(())
    }
}

fn is_chosen(path: &str) -> bool {
    !path.contains('/')
}

fn past_limit(path: &str, limit: &str) -> DataError {
    let outermost = path.split('/').next().unwrap_or(path);
    DataError::unusable(
        outermost,
        format!("it is past the limit of {limit}; choose only the game's own files"),
    )
}
