//! Zip, LHA and ADF containers.

use std::fmt::Display;
use std::io::{Cursor, Read};

use affs_read::{AffsReader, BlockDevice};
use delharc::LhaDecodeReader;
use zip::ZipArchive;

use super::DataError;
use super::collect::Collector;
use super::names::{self, Archive};

const BLOCK_BYTES: usize = 512;
const DOUBLE_DENSITY_BLOCKS: usize = 1760;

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
    match Archive::of(bytes) {
        Some(Archive::Zip) => read_zip(collector, path, bytes),
        Some(Archive::Lha) => read_lha(collector, path, bytes),
        Some(Archive::Adf) => read_adf(collector, path, bytes),
        None => Err(Stop::Damaged("it is not a zip, an LHA archive or an AmigaDOS disk image".into())),
    }
}

fn damaged(error: impl Display) -> Stop {
    Stop::Damaged(format!("it is damaged or cut short ({error})"))
}

fn unreadable(name: &str, error: impl Display) -> Stop {
    Stop::Damaged(format!("{name} cannot be unpacked ({error})"))
}

/// Reads one byte more than the stated size, so that a false size costs nothing and checksums are reached.
fn unpack(name: &str, file: impl Read, size: u64) -> Result<Vec<u8>, Stop> {
    let mut bytes = Vec::new();
    file.take(size + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
    if bytes.len() as u64 != size {
        return Err(unreadable(name, "it is not of the size that the archive states"));
    }
    Ok(bytes)
}

fn read_zip(collector: &mut Collector, path: &str, bytes: &[u8]) -> Result<(), Stop> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
    let mut names: Vec<(usize, String)> = names.enumerate().collect();
    names.sort_by_cached_key(|(_, name)| names::is_archive(name));
    for (index, name) in names {
        let inner = format!("{path}/{name}");
        let size = zip.by_index_raw(index).map_err(damaged)?.size();
        if name.ends_with(['/', '\\']) {
            collector.count(&inner)?;
        } else if collector.wants(&inner, size)? {
            let file = zip.by_index(index).map_err(|error| unreadable(&name, error))?;
            collector.add(&inner, unpack(&name, file, size)?)?;
        }
    }
    Ok(())
}

fn read_lha(collector: &mut Collector, path: &str, bytes: &[u8]) -> Result<(), Stop> {
    let mut lha = LhaDecodeReader::new(bytes).map_err(damaged)?;
    loop {
        let (name, size) = (lha.header().parse_pathname_to_str(), lha.header().original_size);
        let inner = format!("{path}/{name}");
        if lha.header().is_directory() {
            collector.count(&inner)?;
        } else if collector.wants(&inner, size)? {
            let file = unpack(&name, &mut lha, size)?;
            lha.crc_check().map_err(|error| unreadable(&name, error))?;
            collector.add(&inner, file)?;
        }
        if !lha.next_file().map_err(damaged)? {
            return Ok(());
        }
    }
}

struct Disk<'a>(&'a [[u8; BLOCK_BYTES]]);

impl BlockDevice for Disk<'_> {
    fn read_block(&self, number: u32, block: &mut [u8; BLOCK_BYTES]) -> Result<(), ()> {
        *block = *self.0.get(number as usize).ok_or(())?;
        // Real disks have all sorts in their boot block, and only its type matters to the files.
        if number == 0 {
            block[4..].fill(0);
        }
        Ok(())
    }
}

fn read_adf(collector: &mut Collector, path: &str, bytes: &[u8]) -> Result<(), Stop> {
    let disk = Disk(bytes.as_chunks().0);
    // Some images have a few tracks more than the file system uses.
    let reader = match disk.0.len() / DOUBLE_DENSITY_BLOCKS {
        0 => return Err(damaged(format!("{} bytes, where a disk has 901120", bytes.len()))),
        1 => AffsReader::new(&disk),
        _ => AffsReader::new_hd(&disk),
    };
    let reader = reader.map_err(damaged)?;
    let mut folders = vec![(String::new(), reader.root_block())];
    while let Some((folder, block)) = folders.pop() {
        for entry in reader.read_dir(block).map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let name = format!("{folder}{}", String::from_utf8_lossy(entry.name()));
            let inner = format!("{path}/{name}");
            if entry.entry_type == affs_read::EntryType::Dir {
                collector.count(&inner)?;
                folders.push((name + "/", entry.block));
            } else if entry.entry_type == affs_read::EntryType::File
                && collector.wants(&inner, entry.size.into())?
            {
                let mut file = vec![0; entry.size as usize];
                let length = reader.read_file(entry.block).and_then(|mut blocks| blocks.read_all(&mut file));
                if length.map_err(|error| unreadable(&name, error))? != file.len() {
                    return Err(unreadable(&name, "some of its blocks are missing"));
                }
                collector.add(&inner, file)?;
            }
        }
    }
    Ok(())
}
