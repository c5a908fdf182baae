//! A big-endian file in the making.

/// The planes of the Amiga's screen.
pub(super) const PLANES: usize = 7;

/// The bytes written so far.
#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    /// Writes the low 16 bits of each.
    pub fn words(&mut self, words: impl IntoIterator<Item = impl Into<i32>>) {
        self.0.extend(words.into_iter().flat_map(|word| (word.into() as u16).to_be_bytes()));
    }

    /// Writes zeros, and says where they start.
    pub fn reserve(&mut self, bytes: usize) -> usize {
        self.0.resize(self.0.len() + bytes, 0);
        self.0.len() - bytes
    }

    /// Writes zeros until the length is a multiple of `bytes`.
    pub fn align(&mut self, bytes: usize) {
        self.0.resize(self.0.len().next_multiple_of(bytes), 0);
    }

    /// Makes the offset reserved at `slot` point to what is written next, at an even address.
    pub fn point_here(&mut self, slot: usize) {
        self.align(2);
        let here = self.0.len() as u32;
        self.0[slot..][..4].copy_from_slice(&here.to_be_bytes());
    }

    /// Writes one row of colour numbers as bitplanes, each after a `prefix`.
    pub fn planes(&mut self, row: &[u8], prefix: &[u8]) {
        for plane in 0..PLANES {
            self.0.extend(prefix);
            let gather = |eight: &[u8]| eight.iter().fold(0, |byte, number| byte << 1 | number >> plane & 1);
            self.0.extend(row.chunks(8).map(gather));
        }
    }
}
