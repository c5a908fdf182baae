//! A big-endian cursor whose errors name the part of the file that is missing.

use super::Fault;

/// Reads one part of a file.
#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    part: &'static str,
}

impl<'a> Reader<'a> {
    /// Starts at `offset`; `part` completes "it is cut short in …".
    pub fn at(file: &'a [u8], offset: usize, part: &'static str) -> Result<Self, Fault> {
        Ok(Self { rest: file.get(offset..).ok_or(Fault::Truncated(part))?, part })
    }

    /// The next `count` bytes.
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.rest.split_off(..count).ok_or(Fault::Truncated(self.part))
    }

    /// The next `N` bytes.
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let (head, rest) = self.rest.split_first_chunk().ok_or(Fault::Truncated(self.part))?;
        self.rest = rest;
        Ok(*head)
    }

    /// A byte.
    pub fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_be_bytes)
    }

    /// An unsigned word.
    pub fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_be_bytes)
    }

    /// A signed word.
    pub fn i16(&mut self) -> Result<i16, Fault> {
        self.array().map(i16::from_be_bytes)
    }

    /// A long that is an offset or a length.
    pub fn offset(&mut self) -> Result<usize, Fault> {
        Ok(u32::from_be_bytes(self.array()?) as usize)
    }

    /// A string that ends with a zero byte.
    pub fn string(&mut self) -> Result<String, Fault> {
        let length = self.rest.iter().position(|&byte| byte == 0).ok_or(Fault::Truncated(self.part))?;
        Ok(super::latin1(&self.bytes(length + 1)?[..length]))
    }
}
