//! Writes small MED modules.

/// Note, instrument, command, data.
pub type Cell = [u8; 4];

#[derive(Clone, Default)]
pub struct Instrument {
    pub pcm: Vec<u8>,
    pub kind: i16,
    pub repeat: [u16; 2],
    pub volume: u8,
    pub transpose: i8,
    pub hold: u8,
    pub decay: u8,
    pub finetune: i8,
}

#[derive(Clone)]
pub struct Song {
    pub instruments: Vec<Instrument>,
    /// Blocks of lines of cells.
    pub blocks: Vec<Vec<Vec<Cell>>>,
    pub sequence: Vec<u8>,
    pub tempo: u16,
    pub transpose: i8,
    pub flags: [u8; 2],
    pub ticks_per_line: u8,
    pub track_volumes: [u8; 16],
    pub volume: u8,
}

/// A generator of its own, because the recorded digests must outlive any library's.
pub struct Dice(pub u32);

impl Dice {
    pub fn roll(&mut self, range: std::ops::RangeInclusive<u8>) -> u8 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        range.start() + ((self.0 >> 16) % (u32::from(range.end() - range.start()) + 1)) as u8
    }
}

impl Song {
    /// One instrument and one block.
    pub fn new(instrument: Instrument, lines: Vec<Vec<Cell>>) -> Self {
        Self {
            instruments: vec![instrument],
            blocks: vec![lines],
            sequence: vec![0],
            tempo: 33,
            transpose: 0,
            flags: [0; 2],
            ticks_per_line: 6,
            track_volumes: [64; 16],
            volume: 64,
        }
    }

    /// Random notes on every kind of instrument, with commands from a list on about half of the cells.
    pub fn using(commands: &[u8], seed: u32) -> Self {
        let dice = &mut Dice(seed);
        let instruments: Vec<_> = (0..40).map(|number| random_instrument(dice, number)).collect();
        let mut block = |tracks: usize| -> Vec<Vec<Cell>> {
            let mut lines: Vec<Vec<Cell>> =
                (0..16).map(|_| (0..tracks).map(|_| random_cell(dice, commands)).collect()).collect();
            // Before its first note, a track's effects would read a period table at address 0.
            lines[0].fill([dice.roll(13..=36), dice.roll(1..=40), 0, 0]);
            lines
        };
        Self {
            instruments,
            blocks: vec![block(4), block(4), block(6), block(3)],
            sequence: vec![0, 1, 2, 1, 3],
            transpose: dice.roll(0..=6) as i8 - 3,
            flags: [[0x00, 0x30, 0x11, 0x20][seed as usize % 4], 0],
            ticks_per_line: dice.roll(4..=9),
            track_volumes: std::array::from_fn(|_| dice.roll(40..=64)),
            volume: dice.roll(56..=64),
            ..Self::new(Instrument::default(), Vec::new())
        }
    }

    /// Every command at once.
    pub fn medley(seed: u32) -> Self {
        Self::using(&Vec::from_iter(0..32), seed)
    }

    pub fn to_mmd1(&self) -> Vec<u8> {
        self.write(b"MMD1", |file, lines| {
            file.extend([lines[0].len() as u16, lines.len() as u16 - 1, 0, 0].map(u16::to_be_bytes).concat());
            file.extend(lines.concat().concat());
        })
    }

    /// For songs with no command above 0F.
    pub fn to_mmd0(&self) -> Vec<u8> {
        self.write(b"MMD0", |file, lines| {
            file.extend([lines[0].len() as u8, (lines.len() - 1) as u8]);
            for [note, instrument, command, data] in lines.concat() {
                file.extend([
                    note | (instrument & 16) << 3 | (instrument & 32) << 1,
                    instrument << 4 | command,
                    data,
                ]);
            }
        })
    }

    fn write(&self, magic: &[u8], write_block: impl Fn(&mut Vec<u8>, &[Vec<Cell>])) -> Vec<u8> {
        /// Makes the long at `pointer` point to what is written next.
        fn point(file: &mut Vec<u8>, pointer: usize) -> usize {
            let here = file.len().next_multiple_of(2);
            file.resize(here, 0);
            file[pointer..][..4].copy_from_slice(&(here as u32).to_be_bytes());
            here
        }
        let file = &mut magic.to_vec();
        file.resize(52, 0);
        let song = point(file, 8);
        for Instrument { repeat, volume, transpose, .. } in &self.instruments {
            file.extend(repeat.map(u16::to_be_bytes).concat());
            file.extend([0, 0, *volume, *transpose as u8]);
        }
        file.resize(song + 504, 0);
        file.extend([self.blocks.len() as u16, self.sequence.len() as u16].map(u16::to_be_bytes).concat());
        file.extend(&self.sequence);
        file.resize(song + 764, 0);
        file.extend(self.tempo.to_be_bytes());
        file.extend([self.transpose as u8, self.flags[0], self.flags[1], self.ticks_per_line]);
        file.extend(self.track_volumes);
        file.extend([self.volume, self.instruments.len() as u8]);

        let table = point(file, 16);
        file.resize(table + 4 * self.blocks.len(), 0);
        for (index, lines) in self.blocks.iter().enumerate() {
            point(file, table + 4 * index);
            write_block(file, lines);
        }
        let expansion = point(file, 32);
        file.resize(expansion + 8, 0);
        file.extend([0, self.instruments.len() as u8, 0, 4]);
        file.resize(expansion + 84, 0);
        point(file, expansion + 4);
        file.extend(self.instruments.iter().flat_map(|it| [it.hold, it.decay, 0, it.finetune as u8]));
        let table = point(file, 24);
        file.resize(table + 4 * self.instruments.len(), 0);
        for (index, instrument) in self.instruments.iter().enumerate() {
            point(file, table + 4 * index);
            file.extend((instrument.pcm.len() as u32).to_be_bytes());
            file.extend(instrument.kind.to_be_bytes());
            file.extend(&instrument.pcm);
        }
        point(file, 4);
        std::mem::take(file)
    }
}

fn random_instrument(dice: &mut Dice, number: i16) -> Instrument {
    Instrument {
        pcm: (0..600 + u32::from(dice.roll(0..=255))).map(|_| dice.roll(0..=255)).collect(),
        kind: if number < 7 { number } else { 0 },
        repeat: [dice.roll(0..=100).into(), [0, 1, 2, 150][usize::from(dice.roll(0..=3))]],
        volume: dice.roll(10..=64),
        transpose: dice.roll(0..=6) as i8 - 3,
        hold: if number % 3 == 0 { dice.roll(1..=14) } else { 0 },
        decay: dice.roll(0..=2) * 5,
        finetune: dice.roll(0..=15) as i8 - 8,
    }
}

/// Stays within what the original defines: it reads past its tables for other notes, finetunes and lines.
fn random_cell(dice: &mut Dice, commands: &[u8]) -> Cell {
    let note = if dice.roll(0..=2) == 0 { dice.roll(7..=50) } else { 0 };
    let instrument = if dice.roll(0..=if note > 0 { 1 } else { 7 }) == 0 { dice.roll(1..=40) } else { 0 };
    let command = commands[usize::from(dice.roll(0..=commands.len() as u8 - 1))];
    let moves_on = matches!(command, 0x0b | 0x16 | 0x1d | 0x1e);
    if dice.roll(0..=if moves_on { 11 } else { 1 }) > 0 {
        return [note, instrument, 0, 0];
    }
    let data = match command {
        0x09 | 0x18 => dice.roll(0..=9),
        0x0b => dice.roll(0..=6),
        0x0f => match dice.roll(0..=15) {
            0 => 0,
            1 => dice.roll(1..=10),
            2 => dice.roll(11..=240),
            _ => [0xf1, 0xf2, 0xf3, 0xf8, 0xf9, 0xfa, 0xfd, 0xff][usize::from(dice.roll(0..=7))],
        },
        0x15 => dice.roll(0..=15).wrapping_sub(8),
        0x16 | 0x19 | 0x1e => dice.roll(0..=3),
        0x1d => dice.roll(0..=15),
        // Either digit is often 0, which has a meaning of its own.
        _ => dice.roll(0..=255) & [0xff, 0x0f, 0xf0, 0x77, 0x00][usize::from(dice.roll(0..=4))],
    };
    // A delay with no note forgets the last one, and an arpeggio on that would read before the table.
    let note = if command == 0x1f || (command, data) == (0x0f, 0xf2) { dice.roll(7..=50) } else { note };
    [note, instrument, command, data]
}
