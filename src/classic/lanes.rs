//! Eight pixels at a time.
//!
//! The page's module is optimised for size, which unrolls no loops, so the few that matter are written out.

use wide::u16x8;

pub const LANES: usize = 8;

/// `[$value; 8]`, with `$lane` counting from 0 to 7.
macro_rules! each_lane {
    (|$lane:ident| $value:expr) => {
        each_lane!($lane, $value, 0 1 2 3 4 5 6 7)
    };
    ($lane:ident, $value:expr, $($number:literal)+) => {
        [$({ let $lane: usize = $number; $value }),+]
    };
}
pub(super) use each_lane;

/// All ones in the lanes that hold `colour`.
#[inline(always)]
pub fn matching(pixels: u16x8, colour: u16) -> u16x8 {
    pixels.simd_eq(u16x8::splat(colour))
}
