//! Eight pixels at a time.
//!
//! The page's module is optimised for size, which unrolls no loops, so the few that matter are written out.
//! `splat` is such a loop, unless it is in a constant.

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
pub(in crate::render) use each_lane;

/// Turns columns into rows. `wide`'s own transpose goes pixel by pixel in wasm.
#[inline(always)]
pub fn transpose(tile: [u16x8; LANES]) -> [u16x8; LANES] {
    macro_rules! riffle {
        ($tile:expr) => {{
            let tile: [u16x8; LANES] = $tile;
            each_lane!(|lane| {
                let (upper, lower) = (tile[lane / 2], tile[lane / 2 + LANES / 2]);
                if lane.is_multiple_of(2) {
                    upper.interleave_low(lower)
                } else {
                    upper.interleave_high(lower)
                }
            })
        }};
    }
    riffle!(riffle!(riffle!(tile)))
}
