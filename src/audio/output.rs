//! From the voices' steps to the listener's two channels: filters, levels, separation and the limiter.

use wide::f32x4;

use super::DEFAULT_SEPARATION;
use super::paula::Paula;

/// A voice at full volume. Four to a side could pass full scale, which the limiter prevents.
const VOICE_GAIN: f32 = 0.33;
const CEILING: f32 = 0.98;
/// In seconds: the limiter's recovery from nothing, and a level's or the pause's way from 0 to 1.
const LIMITER_RELEASE: f32 = 1.0;
const RAMP: f32 = 0.01;
/// The Amiga's output capacitor, which takes out any offset.
const HIGH_PASS_HZ: f32 = 5.0;
/// The two-pole filter that the Amiga switches with its power light.
const LOW_PASS_HZ: f32 = 3275.0;
/// 140 dB down. Stopping there keeps clear of denormal numbers, which are slow.
const SILENCE: f32 = 1e-7;

/// The last stage of the mixer.
pub struct Output {
    /// Music left and right, then effects left and right.
    waves: f32x4,
    leak: f32,
    low_pass: LowPass,
    /// The music's gain, the effects', the separation, and 0 for a pause or else 1.
    levels: f32x4,
    targets: [f32; 4],
    ramp_step: f32,
    limiter: f32,
    limiter_step: f32,
}

impl Output {
    pub fn new(frame_rate: u32) -> Self {
        let rate = frame_rate as f32;
        let targets = [1.0, 1.0, DEFAULT_SEPARATION, 1.0];
        Self {
            waves: f32x4::ZERO,
            leak: 1.0 - std::f32::consts::TAU * HIGH_PASS_HZ / rate,
            low_pass: LowPass::new(rate),
            levels: targets.into(),
            targets,
            ramp_step: 1.0 / (RAMP * rate),
            limiter: 1.0,
            limiter_step: 1.0 / (LIMITER_RELEASE * rate),
        }
    }

    /// Sets the music's gain, the effects' and the separation.
    pub fn set_levels(&mut self, levels: [f32; 3]) {
        for (target, level) in self.targets.iter_mut().zip(levels) {
            *target = if level >= 0.0 { level.min(1.0) } else { 0.0 };
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.targets[3] = if paused { 0.0 } else { 1.0 };
    }

    /// Skips the ramps.
    pub fn settle(&mut self) {
        self.levels = self.targets.into();
    }

    /// While pausing, the frames until all is silent.
    pub fn frames_to_pause(&self) -> usize {
        let gain = self.levels.as_array()[3];
        if self.targets[3] == 0.0 { (gain / self.ramp_step).ceil() as usize } else { usize::MAX }
    }

    /// Takes one block from the voices' sides.
    pub fn mix(&mut self, music: &mut Paula, effects: &mut Paula, filter: bool, out: [&mut [f32]; 2]) {
        let [left, right] = out;
        let (targets, step) = (f32x4::from_array(self.targets), f32x4::splat(self.ramp_step));
        for (frame, (left, right)) in left.iter_mut().zip(right).enumerate() {
            let rises = f32x4::from_array([
                music.sides[0].rise(frame),
                music.sides[1].rise(frame),
                effects.sides[0].rise(frame),
                effects.sides[1].rise(frame),
            ]);
            self.waves = hush(self.waves * self.leak + rises);
            self.levels = targets.fast_max(self.levels - step).fast_min(self.levels + step);
            let [music_gain, effects_gain, separation, running] = self.levels.to_array();
            let filtered = self.low_pass.next(self.waves);
            let [music_left, music_right, ..] = if filter { filtered } else { self.waves }.to_array();
            let [.., effects_left, effects_right] = self.waves.to_array();

            let hard_left = music_left * music_gain + effects_left * effects_gain;
            let hard_right = music_right * music_gain + effects_right * effects_gain;
            let gain = VOICE_GAIN * running / 2.0;
            let (middle, side) =
                ((hard_left + hard_right) * gain, (hard_left - hard_right) * separation * gain);
            let gain = self.limit(middle.abs() + side.abs());
            (*left, *right) = ((middle + side) * gain, (middle - side) * gain);
        }
        for side in music.sides.iter_mut().chain(&mut effects.sides) {
            side.advance(left.len());
        }
    }

    /// The gain that keeps `peak` under the ceiling. It drops at once, and comes back slowly.
    #[inline]
    fn limit(&mut self, peak: f32) -> f32 {
        if self.limiter < 1.0 {
            self.limiter = (self.limiter + self.limiter_step).min(1.0);
        }
        if peak * self.limiter > CEILING {
            self.limiter = CEILING / peak;
        }
        self.limiter
    }
}

#[inline]
fn hush(waves: f32x4) -> f32x4 {
    waves & waves.abs().simd_ge(f32x4::splat(SILENCE))
}

/// A Butterworth filter, in state-variable form.
struct LowPass {
    tangent: f32,
    scale: f32,
    band: f32x4,
    low: f32x4,
}

impl LowPass {
    fn new(rate: f32) -> Self {
        let angle = f64::from(std::f32::consts::PI * (LOW_PASS_HZ / rate).min(0.45));
        let tangent = (libm::sin(angle) / libm::sin(angle + std::f64::consts::FRAC_PI_2)) as f32;
        let scale = 1.0 / (1.0 + tangent * (tangent + std::f32::consts::SQRT_2));
        Self { tangent, scale, band: f32x4::ZERO, low: f32x4::ZERO }
    }

    #[inline]
    fn next(&mut self, input: f32x4) -> f32x4 {
        let band = (self.band + (input - self.low) * self.tangent) * self.scale;
        let low = self.low + band * self.tangent;
        (self.band, self.low) = (hush(band + band - self.band), hush(low + low - self.low));
        low
    }
}
