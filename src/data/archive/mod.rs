//! Opens archives and disk images.

mod amiga_disk;
mod cd;
mod packed;

use std::fmt::Display;

use super::DataError;
use super::collect::{Collector, MAX_ARCHIVE_BYTES};
use super::container::Container;
use super::names::Place;

/// Why an archive was not read to its end.
pub enum Stop {
    /// It is past a limit.
    Refused(DataError),
    /// It is damaged, in this way.
    Damaged(String),
}

impl From<DataError> for Stop {
    fn from(error: DataError) -> Self {
        Self::Refused(error)
    }
}

/// Offers each file in an archive to the collector, as if `path` were a folder.
pub fn read(collector: &mut Collector, path: &str, bytes: &[u8]) -> Result<(), Stop> {
    let mut members = Members { collector, archive: path };
    match Container::of(bytes) {
        Some(Container::Zip) => packed::read_zip(&mut members, bytes),
        Some(Container::Lha) => packed::read_lha(&mut members, bytes),
        Some(Container::SevenZip) => packed::read_7z(&mut members, bytes),
        Some(Container::Gzip) => read_gzip(&mut members, bytes),
        Some(Container::AmigaVolume) => amiga_disk::read_volume(&mut members, "", bytes),
        Some(Container::AmigaHardDisk) => amiga_disk::read_partitions(&mut members, bytes),
        Some(Container::Cd) => cd::read(&mut members, bytes),
        None => Err(Stop::Damaged(
            "it is not a zip, an LHA or 7z archive, a CD image or an AmigaDOS disk image".into(),
        )),
    }
}

/// A gzip file holds one file. If that is a disk image or an archive, the two count as one.
fn read_gzip(members: &mut Members, bytes: &[u8]) -> Result<(), Stop> {
    let file = packed::gunzip(bytes, MAX_ARCHIVE_BYTES)?;
    members.collector.spend(members.archive, file.len() as u64)?;
    if Container::of(&file).is_some_and(|inner| inner != Container::Gzip) {
        return read(members.collector, members.archive, &file);
    }
    let name = super::names::file_name(members.archive);
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    members.file(name, file.len() as u64, || Ok(file))
}

/// Where a reader hands in what its archive holds.
struct Members<'a> {
    collector: &'a mut Collector,
    archive: &'a str,
}

impl Members<'_> {
    fn folder(&mut self, name: &str) -> Result<(), Stop> {
        Ok(self.collector.count(&format!("{}/{name}", self.archive))?)
    }

    /// Damage to a file that the game can do without leaves out only that file.
    fn file(
        &mut self,
        name: &str,
        size: u64,
        unpack: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<(), Stop> {
        let path = format!("{}/{name}", self.archive);
        if !self.collector.wants(&path, size)? {
            return Ok(());
        }
        match unpack() {
            Ok(bytes) => self.collector.add(&path, bytes)?,
            Err(fault) if Place::of(&path).is_some_and(|place| place.is_essential()) => {
                return Err(Stop::Damaged(format!("{name} cannot be unpacked ({fault})")));
            }
            Err(fault) => self.collector.reject(&path, format!("it cannot be unpacked ({fault})")),
        }
        Ok(())
    }
}

fn damaged(error: impl Display) -> Stop {
    Stop::Damaged(format!("it is damaged or cut short ({error})"))
}
