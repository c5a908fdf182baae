//! The original's mathematical tables, computed rather than copied.
//!
//! The generators ran in Blitz Basic, whose rounding differs from ours in a few entries. The traces depend
//! on those, so each table lists its corrections.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use super::{Fixed, Word};

/// Nothing this far away is drawn (`maxz`).
pub const MAX_DEPTH: usize = 2048;

/// A 2×2 matrix `[cos, -sin, sin, cos]` in which 32766 is one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Matrix(pub [i16; 4]);

impl Matrix {
    pub fn new(cos: f64, sin: f64) -> Self {
        Self([cos, -sin, sin, cos].map(|entry| (32766.0 * entry).floor() as i16))
    }

    /// Any angle, in turns; between the table's entries, for smooth frames.
    pub fn of_turns(turns: f64) -> Self {
        let (sin, cos) = libm::sincos(TAU * turns);
        Self::new(quick(cos), quick(sin))
    }

    pub const fn cos(self) -> Word {
        Word::new(self.0[0])
    }

    /// The table's own rounding of it, which is not always the negative of the sine's.
    pub const fn minus_sin(self) -> Word {
        Word::new(self.0[1])
    }

    #[inline]
    pub fn apply(self, x: Word, z: Word) -> [Fixed; 2] {
        [x.times(self.0[0]) + z.times(self.0[1]), x.times(self.0[2]) + z.times(self.0[3])]
    }

    /// `distance` units straight ahead, as `[x, z]`.
    pub fn ahead(self, distance: Word) -> [Fixed; 2] {
        [-distance.times(self.minus_sin()), distance.times(self.cos())]
    }

    fn correct(&mut self, cos: i16, sin: i16) {
        let [a, b, c, d] = self.0;
        self.0 = [a + cos, b - sin, c + sin, d + cos];
    }
}

/// Blitz Basic's "quick" type: truncated to 16.16.
pub fn quick(value: f64) -> f64 {
    (value * 65536.0).trunc() / 65536.0
}

/// A table with corrections: the entry, then what to add to its cosine and its sine.
pub fn table<const N: usize>(
    entry: impl Fn(f64) -> Matrix,
    corrections: &[(usize, i16, i16)],
) -> [Matrix; N] {
    let mut table = std::array::from_fn(|index| entry(index as f64));
    for &(index, cos, sin) in corrections {
        table[index].correct(cos, sin);
    }
    table
}

static ROTATIONS: LazyLock<[Matrix; 1024]> = LazyLock::new(|| {
    let corrections = [(398, 1, 0), (693, -1, 0), (804, -1, 0), (910, -1, 0), (912, -1, 0), (949, 0, -1)];
    table(|step| Matrix::of_turns(step / 1024.0), &corrections)
});

/// The rotation for a heading in 256ths of a turn (`camrots`).
#[inline]
pub fn rotation(heading: Word) -> Matrix {
    fine_rotation(heading << 2)
}

/// The rotation for an angle in 1024ths of a turn (`camrots2`).
#[inline]
pub fn fine_rotation(angle: Word) -> Matrix {
    ROTATIONS[angle.index() % 1024]
}

static ARCTANGENTS: LazyLock<[i16; 512]> =
    LazyLock::new(|| std::array::from_fn(|ratio| (libm::atan(ratio as f64 / 512.0) * 32764.0 / PI) as i16));

/// The heading, from 0 to 255, of the vector `x, z` (`calcangle_`).
pub fn heading_of(x: Word, z: Word) -> Word {
    const EIGHTH: i16 = 0x2000;
    let (across, along) = (u32::from(x.abs().unsigned()), u32::from(z.abs().unsigned()));
    let steep = across > along;
    let within_octant = match across.max(along) {
        _ if across == along => EIGHTH,
        larger => ARCTANGENTS[(across.min(along) * 512 / larger) as usize],
    };
    let axis: u16 = match (steep, x < 0, z < 0) {
        (false, _, false) => 0,
        (true, false, _) => 0x4000,
        (false, _, true) => 0x8000,
        (true, true, _) => 0xc000,
    };
    let anticlockwise = steep ^ (x < 0) ^ (z < 0);
    let angle = axis.wrapping_add_signed(if anticlockwise { !within_octant } else { within_octant });
    Word::new((angle >> 8).cast_signed())
}

/// The square root of the even number at or below `value`, which is under 16384 (`sqr`).
pub fn square_root(value: u32) -> u32 {
    (value & !1).isqrt()
}

/// How many of 15 steps darker things are at each depth (`darktable`).
pub static DARKNESS: LazyLock<[u8; MAX_DEPTH]> = LazyLock::new(|| {
    std::array::from_fn(|depth| 15 - (square_root(8 * (MAX_DEPTH - 1 - depth) as u32) / 8) as u8)
});

/// The grid cells that can be seen from a cell, nearest first (`gridoffs`).
pub static CELLS_IN_SIGHT: LazyLock<Vec<[i16; 2]>> = LazyLock::new(|| {
    let mut cells = Vec::new();
    for radius in 0..=6 {
        for step in 0..64 {
            let (sin, cos) = libm::sincos(f64::from(step) * PI / 32.0);
            let cell = [cos, sin].map(|part| (f64::from(radius) * part) as i16);
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
    }
    cells
});

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    #[test]
    fn every_table_equals_the_originals_file() {
        let Some(folder) = crate::testing::gloom_folder() else { return };
        let check = |name: &str, ours: Vec<i16>| {
            let file = std::fs::read(folder.join(name)).unwrap();
            let theirs: Vec<i16> = file.as_chunks().0.iter().map(|&word| i16::from_be_bytes(word)).collect();
            assert_eq!(ours, theirs, "{name}");
        };
        check("camrots.bin", (0..256).flat_map(|heading| rotation(Word::new(heading)).0).collect());
        check("camrots2.bin", (0..1024).flat_map(|angle| fine_rotation(Word::new(angle)).0).collect());
        check("arc.bin", ARCTANGENTS.to_vec());
        check("sqr.bin", (0..8192).map(|half| square_root(2 * half) as i16).collect());
        check("gridoffs4.bin", CELLS_IN_SIGHT.concat());
    }

    #[test]
    fn headings_run_clockwise_from_north() {
        let heading = |x, z| heading_of(Word::new(x), Word::new(z)).get();
        assert_eq!([heading(0, 9), heading(9, 9), heading(9, -1), heading(-1, -9)], [0, 32, 68, 132]);
    }
}
