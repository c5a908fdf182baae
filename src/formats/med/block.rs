//! A block: lines of notes and commands, one cell for each track.
//!
//! ```text
//! MMD0: tracks:u8   last line:u8             cells: xynnnnnn iiiicccc dddddddd    (instrument yxiiii)
//! MMD1: tracks:u16  last line:u16  info:u32  cells: -nnnnnnn --iiiiii ---ccccc dddddddd
//! ```

use crate::formats::{Fault, Reader, ensure};

const MAX_TRACKS: u16 = 64;

/// Where a block's cells are in its module.
#[derive(Debug, Clone, Copy)]
pub struct Block {
    /// Tracks, at least one.
    pub tracks: usize,
    /// One less than the number of lines.
    pub last_line: u16,
    cells: usize,
    cell_bytes: usize,
}

/// What one track does on one line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell {
    /// 1 is C-1; 0 is none. A value with the top bit set plays nothing.
    pub note: u8,
    /// From 1; 0 is none.
    pub instrument: u8,
    /// 0x00 to 0x1F.
    pub command: u8,
    /// The command's operand.
    pub data: u8,
}

impl Block {
    pub(super) fn parse(file: &[u8], offset: usize, wide_cells: bool) -> Result<Self, Fault> {
        let mut reader = Reader::at(file, offset, "a block")?;
        let (tracks, last_line, header_bytes, cell_bytes) = if wide_cells {
            let size = (reader.u16()?, reader.u16()?, 8, 4);
            reader.bytes(4)?;
            size
        } else {
            (reader.u8()?.into(), reader.u8()?.into(), 2, 3)
        };
        ensure!(
            (1..=MAX_TRACKS).contains(&tracks),
            "a block has {tracks} tracks; it needs 1 to {MAX_TRACKS}"
        );
        let tracks = usize::from(tracks);
        reader.bytes(tracks * (usize::from(last_line) + 1) * cell_bytes)?;
        Ok(Self { tracks, last_line, cells: offset + header_bytes, cell_bytes })
    }

    pub(super) fn cell(self, file: &[u8], line: u16, track: usize) -> Cell {
        if line > self.last_line || track >= self.tracks {
            return Cell::default();
        }
        let start = self.cells + (usize::from(line) * self.tracks + track) * self.cell_bytes;
        match file.get(start..start + self.cell_bytes) {
            Some(&[note, instrument, command, data]) => {
                Cell { note, instrument: instrument & 0x3f, command: command & 0x1f, data }
            }
            Some(&[high, low, data]) => Cell {
                note: high & 0x3f,
                instrument: low >> 4 | (high & 0x80) >> 3 | (high & 0x40) >> 1,
                command: low & 0x0f,
                data,
            },
            _ => Cell::default(),
        }
    }
}
