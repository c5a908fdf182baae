//! MED modules, versions MMD0 and MMD1 (`sfxs/med1`, `sfxs/med2`).
//!
//! ```text
//! header: "MMDn"  length  song  -  block table  -  sample table  -  expansion    (u32 each; offsets)
//! song:   63 instruments of 8 bytes  blocks:u16  sequence length:u16  sequence:256  tempo:u16
//!         transpose:i8  flags:u8  flags:u8  ticks per line:u8  track volumes:16  volume:u8  samples:u8
//! ```

mod block;
mod instrument;
pub(crate) mod write;

pub use block::{Block, Cell};
pub use instrument::{Instrument, Waveform};

use super::crunch::MAX_FILE_BYTES;
use super::{Fault, Reader, ensure};

/// The tracks that are played. Gloom's replayer skips any others, commands and all.
pub const TRACKS: usize = 4;
/// The instruments that a module describes, whether or not they have samples.
pub const INSTRUMENTS: usize = 63;

const MAX_BLOCKS: u16 = 256;
const MAX_TEMPO: u16 = 500;

/// A song and its instruments.
#[derive(Debug, Clone)]
pub struct Module {
    file: Vec<u8>,
    /// All [`INSTRUMENTS`] of them.
    pub instruments: Vec<Instrument>,
    /// The blocks in playing order. Never empty.
    pub sequence: Vec<Block>,
    /// The tempo to start with. Never 0.
    pub tempo: u16,
    /// Set when tempos are in beats per minute.
    pub lines_per_beat: Option<u8>,
    /// The speed to start with.
    pub ticks_per_line: u8,
    /// Semitones added to every note.
    pub transpose: i8,
    /// Each track's volume times the song's; 256 is full.
    pub track_volumes: [u16; TRACKS],
    /// Whether the Amiga's low-pass filter is on at the start.
    pub filter: bool,
    /// Whether command 0C takes a plain number, and not two decimal digits.
    pub hex_volumes: bool,
    /// Whether slides rest on a line's first tick, as Soundtracker's do.
    pub slides_skip_first_tick: bool,
}

impl Module {
    /// Reads and checks a module. Of a file with several songs, it reads the first.
    pub fn parse(file: &[u8]) -> Result<Self, Fault> {
        ensure!(file.len() <= MAX_FILE_BYTES, "it is larger than {} MiB", MAX_FILE_BYTES >> 20);
        let wide_cells = match Reader::at(file, 0, "its header")?.array()? {
            [b'M', b'M', b'D', b'0'] => false,
            [b'M', b'M', b'D', b'1'] => true,
            [b'M', b'M', b'D', version @ b'2'..=b'9'] => {
                let version = version - b'0';
                return Err(Fault::Invalid(format!("it is an MMD{version} module; only MMD0 and MMD1 play")));
            }
            _ => return Err(Fault::Invalid("it is not a MED module (MMD0 or MMD1)".into())),
        };
        let pointer = |offset| Reader::at(file, offset, "its header")?.offset();
        let (song, block_table, sample_table, expansion) =
            (pointer(8)?, pointer(16)?, pointer(24)?, pointer(32)?);
        ensure!(song != 0 && block_table != 0, "it holds no song");

        let mut song = Reader::at(file, song, "its song")?;
        let mut instruments: Vec<_> =
            (0..INSTRUMENTS).map(|_| Instrument::parse(&mut song)).collect::<Result<_, _>>()?;
        let (block_count, length, order) = (song.u16()?, song.u16()?, song.bytes(256)?);
        let tempo = song.u16()?;
        let [transpose, flags, beat_flags, ticks_per_line] = song.array()?;
        let track_volumes: [u8; 16] = song.array()?;
        let [volume, sample_count] = song.array()?;
        ensure!((1..=MAX_BLOCKS).contains(&length), "its sequence has {length} blocks; it needs 1 to 256");
        ensure!((1..=MAX_TEMPO).contains(&tempo), "its tempo is {tempo}; it must be 1 to {MAX_TEMPO}");

        let sequence = order[..length.into()].iter().map(|&number| {
            ensure!(u16::from(number) < block_count, "its sequence names block {number} of {block_count}");
            let mut table = Reader::at(file, block_table, "its block table")?;
            table.bytes(4 * usize::from(number))?;
            Block::parse(file, table.offset()?, wide_cells)
        });
        let sequence = sequence.collect::<Result<_, _>>()?;
        if sample_table != 0 {
            instrument::parse_waveforms(file, sample_table, sample_count.into(), &mut instruments)?;
        }
        if expansion != 0 {
            instrument::parse_extensions(file, expansion, &mut instruments)?;
        }
        let full = |volume: u8| u16::from(volume.min(64));
        Ok(Self {
            file: file.to_vec(),
            instruments,
            sequence,
            tempo,
            lines_per_beat: (beat_flags & 0x20 != 0).then_some((beat_flags & 0x1f) + 1),
            ticks_per_line,
            transpose: transpose.cast_signed(),
            track_volumes: std::array::from_fn(|track| (full(track_volumes[track]) * full(volume)) >> 4),
            filter: flags & 0x01 != 0,
            hex_volumes: flags & 0x10 != 0,
            slides_skip_first_tick: flags & 0x20 != 0,
        })
    }

    /// The whole file, which [`Waveform::offset`] points into.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// What one of this module's blocks holds; an empty cell outside it.
    pub fn cell(&self, block: Block, line: u16, track: usize) -> Cell {
        block.cell(&self.file, line, track)
    }
}
