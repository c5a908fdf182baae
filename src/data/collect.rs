//! Picks the game's files out of whatever a player supplies, reading no more than it must.

use std::collections::BTreeSet;

use super::layers::Kind;
pub use super::names::is_archive;
use super::names::{self, Place};
use super::{DataError, GameData, manifest};
use crate::formats::crunch::{self, MAX_FILE_BYTES};
use crate::formats::map::Map;
use crate::formats::{Reader, texture};

/// The largest zip, LHA or ADF file. GitHub's zip of GloomAmiga is a tenth of it.
pub const MAX_ARCHIVE_BYTES: u64 = 64 << 20;
/// The most that is read in all, archives and their unpacked contents alike.
pub const MAX_TOTAL_BYTES: u64 = 128 << 20;
/// The most files and folders that are looked at.
pub const MAX_ENTRIES: usize = 20_000;
/// The most archives within one another: disks in an LHA in a zip.
pub const MAX_NESTING: usize = 3;
/// The most folders within one another.
pub const MAX_DEPTH: usize = 32;

/// How many files of no known place are kept, in case they are all there is: a map and its notes in a zip.
const MAX_STRAYS: usize = 16;

const WHAT_IS_NEEDED: &str = "choose a folder, zip or LHA archive with the game's maps, objs and txts \
    folders, the game's two ADF disk images, or one map file";

/// Gathers files one at a time. Offer each to [`Self::wants`], archives last, and read only those.
#[derive(Default)]
pub struct Collector {
    /// Files in the game's folders.
    placed: Vec<(String, Vec<u8>)>,
    /// The names of those, by how many archives lay around them.
    names: [BTreeSet<String>; MAX_NESTING + 1],
    /// Files that were chosen by themselves, and files found outside the game's folders.
    chosen: Vec<(String, Vec<u8>)>,
    strays: Vec<(String, Vec<u8>)>,
    /// Trouble that matters only if no whole game turns up, such as an unrelated archive that is damaged.
    trouble: Option<DataError>,
    nesting: usize,
    entries: usize,
    bytes: u64,
}

impl Collector {
    /// Whether to read a file and [`Self::add`] it. A path with no folder is a file chosen by itself.
    pub fn wants(&mut self, path: &str, size: u64) -> Result<bool, DataError> {
        self.count(path)?;
        let too_large =
            |mib: u64| DataError::unusable(path, format!("it is larger than the limit of {mib} MiB"));
        let fits = size <= MAX_FILE_BYTES as u64;
        let wanted = if names::is_litter(path) {
            false
        } else if is_chosen(path) || is_archive(path) {
            if size > MAX_ARCHIVE_BYTES {
                self.trouble.get_or_insert(too_large(MAX_ARCHIVE_BYTES >> 20));
            }
            // An archive beside an unpacked game is where that came from, or something else altogether.
            let is_spare =
                !is_chosen(path) && Kind::of(|name| self.names[self.nesting].contains(name)) == Kind::Game;
            size <= MAX_ARCHIVE_BYTES && !is_spare
        } else if Place::of(path).is_some() {
            if !fits && names::has_game_extension(path) {
                return Err(too_large(MAX_FILE_BYTES as u64 >> 20));
            }
            fits
        } else {
            fits && self.placed.is_empty() && self.strays.len() < MAX_STRAYS && size <= 1 << 19
        };
        if wanted {
            self.spend(path, size)?;
        }
        Ok(wanted)
    }

    /// Takes a file that [`Self::wants`] asked for.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), DataError> {
        if is_archive(path) || (is_chosen(path) && names::Archive::of(&bytes).is_some()) {
            return self.add_archive(path, &bytes);
        }
        if bytes.starts_with(b"CrM2") {
            let unpacked = Reader::at(&bytes, 6, "").and_then(|mut header| header.offset()).unwrap_or(0);
            self.spend(path, unpacked.min(MAX_FILE_BYTES) as u64)?;
        }
        let list = match Place::of(path) {
            Some(place) => {
                self.names[self.nesting].insert(place.name);
                &mut self.placed
            }
            None if is_chosen(path) => &mut self.chosen,
            None => &mut self.strays,
        };
        list.push((path.to_owned(), bytes));
        Ok(())
    }

    /// The game's files among all that were added. `title` is what an error calls the whole.
    pub fn finish(mut self, title: &str) -> Result<GameData, DataError> {
        let mut data = GameData::from_files(self.placed)?;
        if data.files.is_empty() {
            self.chosen.append(&mut self.strays);
        }
        let mut damage = None;
        for (path, bytes) in self.chosen {
            match identify(&path, &bytes) {
                Ok(Some(name)) if !data.has(&name) => data.insert(&name, &bytes),
                Ok(_) => {}
                Err(error) => damage = damage.or(Some(error)),
            }
        }
        match self.trouble.or(damage) {
            Some(trouble) if data.kind() != Kind::Game => Err(trouble),
            None if data.files.is_empty() => {
                Err(DataError::unusable(title, format!("there is no Gloom data in it; {WHAT_IS_NEEDED}")))
            }
            _ => Ok(data),
        }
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

    fn spend(&mut self, path: &str, size: u64) -> Result<(), DataError> {
        self.bytes += size;
        if self.bytes > MAX_TOTAL_BYTES {
            return Err(past_limit(path, &format!("{} MiB unpacked", MAX_TOTAL_BYTES >> 20)));
        }
        Ok(())
    }

    #[cfg(feature = "archives")]
    fn add_archive(&mut self, path: &str, bytes: &[u8]) -> Result<(), DataError> {
        use super::archive::{self, Stop};

        if self.nesting == MAX_NESTING {
            return Err(past_limit(path, &format!("{MAX_NESTING} archives within one another")));
        }
        let before = self.placed.len();
        self.nesting += 1;
        let result = archive::read(self, path, bytes);
        self.names[self.nesting].clear();
        self.nesting -= 1;
        match result {
            Err(Stop::Refused(error)) => return Err(error),
            Err(Stop::Damaged(fault)) => {
                // Half of an archive could pass for a whole game.
                self.placed.truncate(before);
                self.trouble.get_or_insert(DataError::unusable(path, fault));
            }
            Ok(()) => {}
        }
        Ok(())
    }

    #[cfg(not(feature = "archives"))]
    fn add_archive(&mut self, path: &str, _: &[u8]) -> Result<(), DataError> {
        self.trouble.get_or_insert(DataError::unusable(path, "this build lacks the `archives` feature"));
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

/// What the game would call a file that came without its folder, going by its contents and its name.
fn identify(path: &str, bytes: &[u8]) -> Result<Option<String>, DataError> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    if bytes.len() > MAX_FILE_BYTES {
        return Ok(None);
    }
    let file = crunch::unpack(bytes).map_err(|fault| DataError::unusable(path, fault))?;
    let home = manifest::home_of(&name);
    // A map starts with the offset of its grid, which follows a header of 29 or a few more offsets.
    let starts_like_a_map = matches!(*file, [0, 0, 0, 116..=255, 0, 0, 32, ..]);
    Ok(match Map::parse(&file) {
        Ok(_) => Some(format!("maps/{name}")),
        Err(fault) if starts_like_a_map || home.is_some_and(|home| home.starts_with("maps/")) => {
            return Err(DataError::unusable(path, fault));
        }
        Err(_) if home.is_some() => home.map(String::from),
        Err(_) => {
            let is_flat = ["floor", "roof"].iter().any(|flat| name.starts_with(flat));
            let texels = if is_flat { texture::parse_flat(&file) } else { texture::parse_walls(&file) };
            texels.is_ok().then(|| format!("txts/{name}"))
        }
    })
}
