//! Zip, LHA, 7z and gzip.

use std::io::{Cursor, Read};

use delharc::LhaDecodeReader;
use flate2::read::MultiGzDecoder;
use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;

use super::{Members, Stop, damaged};
use crate::data::collect::MAX_TOTAL_BYTES;
use crate::data::container::is_archive;

/// Enough for the dictionary of 7-Zip's strongest preset.
const MAX_7Z_MEMORY_KIB: usize = 300 << 10;

/// Reads one byte more than the stated size, so that a false size costs nothing and checksums are reached.
fn unpack(file: impl Read, size: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    file.take(size + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 != size {
        return Err("it is not of the size that the archive states".into());
    }
    Ok(bytes)
}

fn too_large(limit: u64) -> Stop {
    Stop::Damaged(format!("it unpacks to more than the limit of {} MiB", limit >> 20))
}

pub fn read_zip(members: &mut Members, bytes: &[u8]) -> Result<(), Stop> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
    let mut names: Vec<(usize, String)> = names.enumerate().collect();
    names.sort_by_cached_key(|(_, name)| is_archive(name));
    for (index, name) in names {
        let size = zip.by_index_raw(index).map_err(damaged)?.size();
        if name.ends_with(['/', '\\']) {
            members.folder(&name)?;
        } else {
            members.file(&name, size, || {
                unpack(zip.by_index(index).map_err(|error| error.to_string())?, size)
            })?;
        }
    }
    Ok(())
}

pub fn read_lha(members: &mut Members, bytes: &[u8]) -> Result<(), Stop> {
    let mut lha = LhaDecodeReader::new(bytes).map_err(damaged)?;
    loop {
        let (name, size) = (lha.header().parse_pathname_to_str(), lha.header().original_size);
        if lha.header().is_directory() {
            members.folder(&name)?;
        } else {
            members.file(&name, size, || {
                let file = unpack(&mut lha, size)?;
                lha.crc_check().map_err(|error| error.to_string())?;
                Ok(file)
            })?;
        }
        if !lha.next_file().map_err(damaged)? {
            return Ok(());
        }
    }
}

pub fn read_7z(members: &mut Members, bytes: &[u8]) -> Result<(), Stop> {
    let mut archive =
        ArchiveReader::new_with_memory_limit(Cursor::new(bytes), Password::empty(), MAX_7Z_MEMORY_KIB)
            .map_err(unreadable_7z)?;
    archive.set_thread_count(1);
    // Its files are packed as one stream, so even those that are not wanted must be unpacked.
    let total = archive.archive().files.iter().fold(0u64, |total, file| total.saturating_add(file.size));
    if total > MAX_TOTAL_BYTES {
        return Err(too_large(MAX_TOTAL_BYTES));
    }
    members.collector.spend(members.archive, total)?;
    let mut outcome = Ok(());
    let reading = archive.for_each_entries_with_decision(|entry, file| {
        outcome = if entry.is_directory {
            members.folder(&entry.name)
        } else {
            members.file(&entry.name, entry.size, || unpack(file, entry.size))
        };
        Ok(if outcome.is_ok() { EntryDecision::Continue } else { EntryDecision::Stop })
    });
    outcome.and(reading.map_err(unreadable_7z))
}

fn unreadable_7z(error: sevenz_rust2::Error) -> Stop {
    use sevenz_rust2::Error::{PasswordRequired, UnsupportedCompressionMethod};
    match error {
        PasswordRequired | UnsupportedCompressionMethod(_) => Stop::Damaged(
            "it is a 7z archive with a password or an unusual method; unpack it with 7-Zip first".into(),
        ),
        error => damaged(error),
    }
}

pub fn gunzip(bytes: &[u8], limit: u64) -> Result<Vec<u8>, Stop> {
    let mut file = Vec::new();
    MultiGzDecoder::new(bytes).take(limit + 1).read_to_end(&mut file).map_err(damaged)?;
    if file.len() as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(file)
}
