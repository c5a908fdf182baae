//! Crunch-Mania's `CrM2` packing: Huffman-coded LZ77, read and written from the end backwards.
//!
//! ```text
//! "CrM2"  margin:u16  unpacked:u32  packed:u32  stream…  first bits:u32  how many past 16:u16
//! ```

use std::borrow::Cow;

use super::{Fault, Reader, ensure};

/// No file may be, or unpack to, more than this. The largest in any known game is 370 KB.
pub const MAX_FILE_BYTES: usize = 4 << 20;

const LITERAL: u16 = 0x100;
const SHORTEST_MATCH: usize = 3;

/// Unpacks a `CrM2` file, and passes any other through.
pub fn unpack(file: &[u8]) -> Result<Cow<'_, [u8]>, Fault> {
    ensure!(file.len() <= MAX_FILE_BYTES, "it is larger than the limit of 4 MiB");
    ensure!(!file.starts_with(b"CrM!"), "it is packed as CrM!, and only CrM2 is supported");
    if !file.starts_with(b"CrM2") {
        return Ok(Cow::Borrowed(file));
    }
    let mut header = Reader::at(file, 6, "its CrM2 header")?;
    let (size, packed_size) = (header.offset()?, header.offset()?);
    ensure!(size <= MAX_FILE_BYTES, "it claims to unpack to {size} bytes, past the limit of 4 MiB");
    let mut bits = Bits::new(Reader::at(file, 14, "its packed data")?.bytes(packed_size)?)?;
    let mut output = Output { bytes: vec![0; size], start: size };
    loop {
        unpack_block(&mut bits, &mut output)?;
        if bits.take(1)? == 0 {
            break;
        }
    }
    ensure!(output.start == 0, "its packed data is damaged: {} bytes are missing", output.start);
    Ok(Cow::Owned(output.bytes))
}

fn unpack_block(bits: &mut Bits, output: &mut Output) -> Result<(), Fault> {
    let symbols = Code::read(bits, 9)?;
    let distances = Code::read(bits, 4)?;
    for _ in 0..=bits.take(16)? {
        let symbol = symbols.decode(bits)?;
        if symbol & LITERAL != 0 {
            output.prepend(symbol as u8)?;
            continue;
        }
        let distance = match distances.decode(bits)? {
            0 => bits.take(1)?,
            width => bits.take(width.into())? | 1 << width,
        };
        for _ in 0..usize::from(symbol) + SHORTEST_MATCH {
            let byte = output.bytes.get(output.start + usize::from(distance)).copied();
            output.prepend(byte.ok_or_else(|| damaged("a match points outside the file"))?)?;
        }
    }
    Ok(())
}

fn damaged(how: &str) -> Fault {
    Fault::Invalid(format!("its packed data is damaged: {how}"))
}

struct Output {
    bytes: Vec<u8>,
    start: usize,
}

impl Output {
    fn prepend(&mut self, byte: u8) -> Result<(), Fault> {
        self.start = self.start.checked_sub(1).ok_or_else(|| damaged("it unpacks to more than it claims"))?;
        self.bytes[self.start] = byte;
        Ok(())
    }
}

/// The stream, from its last byte to its first, lowest bit first.
struct Bits<'a> {
    unread: &'a [u8],
    buffer: u32,
    count: u32,
}

impl<'a> Bits<'a> {
    fn new(stream: &'a [u8]) -> Result<Self, Fault> {
        let (unread, trailer) = stream.split_last_chunk::<6>().ok_or(Fault::Truncated("its packed data"))?;
        let mut trailer = Reader::at(trailer, 0, "its packed data")?;
        let (first, extra) = (u32::from_be_bytes(trailer.array()?), u32::from(trailer.u16()?));
        ensure!(extra <= 16, "its packed data is damaged: the stream has no valid end");
        Ok(Self { unread, buffer: first >> (16 - extra), count: 16 + extra })
    }

    fn take(&mut self, width: u32) -> Result<u16, Fault> {
        while self.count < width {
            let byte = self.unread.split_off_last().ok_or_else(|| damaged("the stream runs out"))?;
            self.buffer |= u32::from(*byte) << self.count;
            self.count += 8;
        }
        let value = self.buffer & ((1 << width) - 1);
        self.buffer >>= width;
        self.count -= width;
        Ok(value as u16)
    }
}

/// A canonical Huffman code: how many codes have each length, then the symbols in code order.
struct Code {
    counts: Vec<u16>,
    symbols: Vec<u16>,
}

impl Code {
    fn read(bits: &mut Bits, symbol_width: u32) -> Result<Self, Fault> {
        let longest = u32::from(bits.take(4)?);
        let counts: Vec<u16> =
            (1..=longest).map(|length| bits.take(length.min(symbol_width))).collect::<Result<_, _>>()?;
        let symbols =
            (0..counts.iter().sum()).map(|_: u16| bits.take(symbol_width)).collect::<Result<_, _>>()?;
        Ok(Self { counts, symbols })
    }

    fn decode(&self, bits: &mut Bits) -> Result<u16, Fault> {
        let (mut rank, mut shorter) = (0, 0);
        for &count in &self.counts {
            let count = usize::from(count);
            rank = rank << 1 | usize::from(bits.take(1)?);
            if rank < count {
                return Ok(self.symbols[shorter + rank]);
            }
            rank -= count;
            shorter += count;
        }
        Err(damaged("it has a code that stands for nothing"))
    }
}
