//! CRC-32 as zlib computes it, which is the digest of the traces, the saves and the link.

use std::sync::LazyLock;

use crc::{CRC_32_ISO_HDLC, Crc, Table};

/// Made at run time: as a constant, the table would add 16 KB that do not compress to the page's download.
static CRC: LazyLock<Box<Crc<u32, Table<16>>>> =
    LazyLock::new(|| Box::new(Crc::<u32, Table<16>>::new(std::hint::black_box(&CRC_32_ISO_HDLC))));

pub type Digest = crc::Digest<'static, u32, Table<16>>;

pub fn new() -> Digest {
    CRC.digest()
}

pub fn of(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}
