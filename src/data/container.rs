//! Tells archives and disk images from other files, and from one another.

use super::names::extension;

/// Where a CD image's first volume descriptor has its signature.
const CD_SIGNATURE_AT: usize = 0x8001;

/// A kind of container that is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Container {
    Zip,
    Lha,
    SevenZip,
    Gzip,
    /// A floppy (ADF), or a hard file with no partitions (HDF).
    AmigaVolume,
    AmigaHardDisk,
    Cd,
}

impl Container {
    /// Goes by a file's contents.
    pub fn of(file: &[u8]) -> Option<Self> {
        match file {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..] => Some(Self::Lha),
            [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => Some(Self::SevenZip),
            [0x1f, 0x8b, 8, ..] => Some(Self::Gzip),
            [b'D', b'O', b'S', 0..=7, ..] => Some(Self::AmigaVolume),
            [b'R', b'D', b'S', b'K', ..] => Some(Self::AmigaHardDisk),
            _ => has_at(file, CD_SIGNATURE_AT, b"CD001").then_some(Self::Cd),
        }
    }
}

/// Whether a file is named as a container that is read.
pub fn is_archive(path: &str) -> bool {
    matches!(&*extension(path), "zip" | "lha" | "lzh" | "7z" | "gz" | "adf" | "adz" | "hdf" | "hdz" | "iso")
}

/// A kind of container that is not read.
struct Unread {
    extension: &'static str,
    signature: (usize, &'static [u8]),
    what: &'static str,
    advice: &'static str,
}

const UNPACK: &str = "unpack it, and give the folder";
const COPY_OUT: &str = "copy its files out in an Amiga emulator, and give the folder";

#[rustfmt::skip]
const UNREAD: [Unread; 11] = [
    Unread { extension: "dms", signature: (0, b"DMS!"), what: "a DMS disk image", advice: "turn it into an ADF with xdms" },
    Unread { extension: "ipf", signature: (0, b"CAPS\0"), what: "an IPF disk image", advice: COPY_OUT },
    Unread { extension: "eadf", signature: (0, b"UAE-1ADF"), what: "an extended ADF disk image", advice: COPY_OUT },
    Unread { extension: "lzx", signature: (0, b"LZX"), what: "an LZX archive", advice: "unpack it with unlzx or unar, and give the folder" },
    Unread { extension: "rar", signature: (0, b"Rar!\x1a"), what: "a RAR archive", advice: UNPACK },
    Unread { extension: "tar", signature: (257, b"ustar"), what: "a tar archive", advice: UNPACK },
    Unread { extension: "xz", signature: (0, b"\xfd7zXZ"), what: "an xz archive", advice: UNPACK },
    Unread { extension: "bz2", signature: (0, b"BZh"), what: "a bzip2 archive", advice: UNPACK },
    Unread { extension: "zst", signature: (0, b"\x28\xb5\x2f\xfd"), what: "a Zstandard archive", advice: UNPACK },
    Unread { extension: "chd", signature: (0, b"MComprHD"), what: "a CHD disc image", advice: "extract it with chdman" },
    Unread { extension: "cue", signature: (0, b"\0\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\0"), what: "a raw CD image (BIN and CUE)", advice: "turn it into an ISO with bchunk" },
];

/// What to say of a container that is not read, going by its first bytes, if there are any, or its name.
pub fn unread_format(path: &str, file: &[u8]) -> Option<String> {
    let by_contents = UNREAD.iter().find(|format| has_at(file, format.signature.0, format.signature.1));
    let extension = extension(path);
    let format = by_contents.or_else(|| UNREAD.iter().find(|format| format.extension == extension))?;
    Some(format!("it is {}, which is not read; {}", format.what, format.advice))
}

fn has_at(file: &[u8], offset: usize, signature: &[u8]) -> bool {
    file.get(offset..).is_some_and(|rest| rest.starts_with(signature))
}
