//! Sound effects (`sfxs/*.bin`).
//!
//! ```text
//! period:u16  length in words:u16  signed 8-bit PCM
//! ```

use super::writer::Writer;
use super::{Fault, Reader, ensure};

/// A sound effect.
#[derive(Debug, Clone, Copy)]
pub struct Sample<'a> {
    /// Ticks of Paula's clock for which each byte is held. Never 0.
    pub period: u16,
    /// Signed bytes. Never empty.
    pub pcm: &'a [u8],
}

impl<'a> Sample<'a> {
    /// Reads and checks a sound effect.
    pub fn parse(file: &'a [u8]) -> Result<Self, Fault> {
        let mut header = Reader::at(file, 0, "its header")?;
        let (period, words) = (header.u16()?, header.u16()?);
        ensure!(period > 0, "its period is 0");
        ensure!(words > 0, "it holds no sound");
        Ok(Self { period, pcm: Reader::at(file, 4, "its sound")?.bytes(2 * usize::from(words))? })
    }

    /// Writes it. It must have an even number of bytes.
    pub(crate) fn write(self) -> Vec<u8> {
        let mut file = Writer::default();
        file.words([self.period, (self.pcm.len() / 2) as u16]);
        file.0.extend(self.pcm);
        file.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_as_many_words_as_the_header_says() {
        let sample = Sample::parse(&[1, 0x41, 0, 1, 5, 250, 9]).unwrap();
        assert_eq!((sample.period, sample.pcm), (321, &[5, 250][..]));
    }

    #[test]
    fn names_what_is_wrong() {
        let fault = |file: &[u8]| Sample::parse(file).unwrap_err().to_string();
        assert_eq!(fault(&[1, 0, 0]), "it is cut short in its header");
        assert_eq!(fault(&[1, 0, 0, 2, 1, 2, 3]), "it is cut short in its sound");
        assert_eq!(fault(&[0, 0, 0, 1, 1, 2]), "its period is 0");
        assert_eq!(fault(&[1, 0, 0, 0]), "it holds no sound");
    }
}
