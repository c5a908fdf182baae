//! Band-limited synthesis of a staircase.
//!
//! Paula holds each byte until the next, so its output is a sum of steps at times that fall between the
//! device's frames. Each is drawn as a step with everything above the Nyquist frequency filtered out.
//! A [`Bus`] gathers the differences from frame to frame, and adding those up gives the wave.

use wide::f32x4;

/// The most frames that are mixed at once.
pub const BLOCK: usize = 128;
/// The frames over which a step is spread. The output lags by half of them.
const TAPS: usize = 32;
/// The table has a row for each 2⁻⁶ of a frame, and interpolates between rows.
const PHASE_BITS: u32 = 6;
const PHASES: usize = 1 << PHASE_BITS;
/// As a share of the frame rate. With this window the stop band starts at one half, 70 dB down.
const CUTOFF: f64 = 0.425;
const KAISER_BETA: f64 = 7.2;

/// A time in frames, with 32 bits of fraction.
pub type Time = u64;
/// One frame as a [`Time`].
pub const FRAME: Time = 1 << 32;

/// The shape of a step, for every fraction of a frame at which it may come.
pub struct StepTable(Vec<[f32x4; TAPS / 4]>);

impl StepTable {
    pub fn new() -> Self {
        // The running integral of a windowed sinc, with a flat frame before it.
        let mut step = vec![0.0; PHASES + 1];
        let mut sum = 0.0;
        step.extend((0..TAPS * PHASES).map(|index| {
            sum += windowed_sinc((index as f64 + 0.5) / PHASES as f64 - TAPS as f64 / 2.0);
            sum
        }));
        let rise = |phase: usize, tap: usize| {
            // The last tap takes all that is left, so that every row adds up to 1.
            let to = if tap == TAPS - 1 { sum } else { step[(tap + 2) * PHASES - phase] };
            ((to - step[(tap + 1) * PHASES - phase]) / sum) as f32
        };
        let row = |phase| bytemuck::cast(std::array::from_fn::<_, TAPS, _>(|tap| rise(phase, tap)));
        Self((0..=PHASES).map(row).collect())
    }
}

/// `frames` is never exactly 0.
fn windowed_sinc(frames: f64) -> f64 {
    let edge = frames / (TAPS as f64 / 2.0);
    let half = KAISER_BETA * (1.0 - edge * edge).sqrt() / 2.0;
    let (mut term, mut bessel) = (1.0, 1.0);
    for order in 1..20 {
        term *= half / f64::from(order);
        bessel += term * term;
    }
    bessel * libm::sin(std::f64::consts::TAU * CUTOFF * frames) / frames
}

/// The differences between successive frames of one side's output, for a block and the overhang after it.
pub struct Bus([f32; BLOCK + TAPS]);

impl Bus {
    pub const SILENT: Self = Self([0.0; BLOCK + TAPS]);

    /// Adds a step at a time within the block.
    pub fn step(&mut self, table: &StepTable, time: Time, height: f32) {
        let fraction = time as u32;
        let phase = (fraction >> (32 - PHASE_BITS)) as usize;
        let late = height * ((fraction << PHASE_BITS) as f32 / FRAME as f32);
        let (early, late) = (f32x4::splat(height - late), f32x4::splat(late));
        let (frames, _) = self.0[(time / FRAME) as usize..][..TAPS].as_chunks_mut::<4>();
        let (before, after) = (&table.0[phase], &table.0[phase + 1]);
        for index in 0..TAPS / 4 {
            frames[index] =
                (f32x4::from_array(frames[index]) + before[index] * early + after[index] * late).to_array();
        }
    }

    /// The difference at one frame of the block.
    pub fn rise(&self, frame: usize) -> f32 {
        self.0[frame]
    }

    /// Drops the frames that have been played.
    pub fn advance(&mut self, frames: usize) {
        self.0.copy_within(frames..frames + TAPS, 0);
        self.0[TAPS..TAPS + frames].fill(0.0);
    }
}
