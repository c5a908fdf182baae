//! CD images: ISO 9660, with or without the longer names of Joliet and Rock Ridge.

use hadris_io::Cursor;
use hadris_iso::file::EntryType;
use hadris_iso::joliet::decode_joliet_name;
use hadris_iso::read::{DirEntry, IsoImage};

use super::{Members, Stop, damaged};
use crate::data::check::check_file;
use crate::data::manifest;
use crate::data::names::file_name;
use crate::formats::crunch::{self, MAX_FILE_BYTES};

/// A plain CD keeps this much of a name before its extension.
const SHORT_STEM: usize = 8;

pub fn read(members: &mut Members, bytes: &[u8]) -> Result<(), Stop> {
    let image = IsoImage::open(Cursor::new(bytes)).map_err(damaged)?;
    let root = image.root_dirs().try_best_choice().ok_or_else(|| damaged("it has no folders"))?;
    let is_joliet = matches!(root.entry_type(), EntryType::Joliet { .. });
    let mut folders = vec![(String::new(), root.dir_ref())];
    while let Some((folder, place)) = folders.pop() {
        for entry in image.open_dir(place).entries() {
            let entry = entry.map_err(damaged)?;
            if entry.is_special() {
                continue;
            }
            let read = || image.read_file(&entry).map_err(|error| error.to_string());
            let name = name_of(&entry, is_joliet);
            let has_long_name =
                is_joliet || entry.rrip.as_ref().is_some_and(|rrip| rrip.alternate_name.is_some());
            let restored = if has_long_name { None } else { lengthened(&name, &entry, read) };
            let name = format!("{folder}{}", restored.unwrap_or(&name));
            if entry.is_directory() {
                members.folder(&name)?;
                folders.push((name + "/", entry.as_dir_ref(&image).map_err(damaged)?));
            } else {
                members.file(&name, entry.total_size(), read)?;
            }
        }
    }
    Ok(())
}

fn name_of(entry: &DirEntry, is_joliet: bool) -> String {
    let stored = if is_joliet { decode_joliet_name(entry.name()) } else { entry.display_name().into_owned() };
    stored.rsplit_once(';').map_or(&*stored, |(name, _version)| name).trim_end_matches('.').to_owned()
}

/// The name in Gloom's release that was cut down to this one, as `smallfont.bin` is to `SMALLFON.BIN`.
///
/// Where two names would come out the same, one is numbered (`SMALL000.BIN`), and only the contents tell which.
fn lengthened(
    short: &str,
    entry: &DirEntry,
    read: impl Fn() -> Result<Vec<u8>, String>,
) -> Option<&'static str> {
    let split = |name: &str| {
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        (stem.to_ascii_lowercase(), extension.to_ascii_lowercase())
    };
    let (short_stem, short_extension) = split(short);
    let start = short_stem.strip_suffix("000").unwrap_or(&short_stem);
    let name = manifest::game().map(|file| file.name()).find(|name| {
        let (stem, extension) = split(file_name(name));
        let was_cut = short_stem.len() == SHORT_STEM && stem.len() > SHORT_STEM;
        was_cut && stem.starts_with(start) && extension == short_extension
    })?;
    let bytes = (entry.total_size() <= MAX_FILE_BYTES as u64).then(read)?.ok()?;
    crunch::unpack(&bytes).and_then(|file| check_file(name, &file)).is_ok().then(|| file_name(name))
}
