//! A small subtractive synthesiser, for the effects and the tunes' instruments.
//!
//! sources/sounds.txt lists the statements.

use std::f32::consts::{PI, TAU};

use crate::data::{Files, GameData};
use crate::formats::sample::Sample;
use crate::mapkit::source::{Block, Result, Statement, blocks};

/// Paula's period for every sample: the note C-3.
const PERIOD: u16 = 214;
const RATE: f32 = 3_546_895.0 / PERIOD as f32;
/// Nothing starts or stops more quickly, so nothing clicks.
const SHORTEST_FADE: f32 = 0.002;

/// A value that goes from one number to another by equal ratios, written `FROM>TO` or just `FROM`.
#[derive(Clone, Copy)]
struct Sweep(f32, f32);

impl Sweep {
    fn read(words: &mut Statement) -> Result<Self> {
        words.read("a sweep", |word| {
            let (from, to) = word.split_once('>').unwrap_or((word, word));
            Some(Self(from.parse().ok()?, to.parse().ok()?))
        })
    }

    fn over(self, samples: usize) -> impl Iterator<Item = f32> {
        let ratio = libm::powf(self.1 / self.0, 1.0 / samples as f32);
        std::iter::successors(Some(self.0), move |value| Some(value * ratio))
    }
}

/// A parabola each way is near enough to a sine, and much quicker. The phase runs from 0 to 1.
fn sine(phase: f32) -> f32 {
    let centred = 1.0 - 2.0 * phase;
    4.0 * centred * (1.0 - centred.abs())
}

/// A level, from the phase and the noise that is being held.
type Wave = fn(f32, f32) -> f32;

/// Adds one statement's voice to the mix.
fn add_layer(mix: &mut Vec<f32>, mut words: Statement) -> Result<()> {
    let waves: [(&str, Wave); 4] = [
        ("sine", |phase, _| sine(phase)),
        ("saw", |phase, _| 2.0 * phase - 1.0),
        ("square", |phase, _| (0.5 - phase).signum()),
        ("noise", |_, held| held),
    ];
    let (_, wave) = words.read("a wave", |word| waves.into_iter().find(|(name, _)| *name == word))?;
    let [start, length] = words.numbers()?.map(|seconds| (seconds * RATE) as usize);
    let (pitch, level) = (Sweep::read(&mut words)?, words.number()?);
    let (mut filter, mut attack, mut wobble) = (None, SHORTEST_FADE, [0.0; 2]);
    while let Some(option) = words.next() {
        match option {
            "attack" => attack = words.number()?,
            "wobble" => wobble = words.numbers()?,
            _ => filter = Some((option == "band", Sweep::read(&mut words)?)),
        }
    }

    mix.resize(mix.len().max(start + length), 0.0);
    let mut random = fastrand::Rng::with_seed(length as u64);
    let (mut phase, mut held, mut low, mut band) = (0.0, 0.0, 0.0, 0.0);
    let cutoffs = filter.map_or(Sweep(1.0, 1.0), |(_, cutoff)| cutoff).over(length);
    for (step, (pitch, cutoff)) in pitch.over(length).zip(cutoffs).take(length).enumerate() {
        let seconds = step as f32 / RATE;
        phase += pitch * (1.0 + wobble[1] * sine((seconds * wobble[0]).fract())) / RATE;
        if phase >= 1.0 {
            (phase, held) = (phase.fract(), 2.0 * random.f32() - 1.0);
        }
        let mut value = wave(phase, held);
        if let Some((is_band, _)) = filter {
            // A state-variable filter, which stays stable while its coefficient is below 1.
            let coefficient = (TAU * cutoff / RATE).min(PI / 3.2);
            low += coefficient * band;
            band += coefficient * (value - low - if is_band { 0.3 } else { 0.8 } * band);
            value = if is_band { band } else { low };
        }
        let left = 1.0 - step as f32 / length as f32;
        mix[start + step] += level * value * left * left * (seconds / attack).min(1.0);
    }
    Ok(())
}

/// A block's sound as an even number of signed bytes, peaking at the loudness that its head gives next.
pub fn synthesise(Block { mut head, body }: Block) -> Result<Vec<u8>> {
    let (loudness, mut mix) = (head.number()?, Vec::new());
    for layer in body {
        add_layer(&mut mix, layer)?;
    }
    mix.resize(mix.len().next_multiple_of(2), 0.0);
    let peak = mix.iter().fold(f32::MIN_POSITIVE, |peak, value| peak.max(value.abs()));
    // Rounding off the peaks lets eight bits carry more of the rest.
    let squash = |value: f32| value * (1.5 - 0.5 * value * value);
    Ok(mix
        .iter()
        .map(|value| ((1.27 * loudness * squash(value / peak)).round() as i8).cast_unsigned())
        .collect())
}

pub fn add(data: &mut GameData) -> Result<()> {
    for mut block in blocks(include_str!("sources/sounds.txt")) {
        let name = block.head.word("a name")?;
        let file = Sample { period: PERIOD, pcm: &synthesise(block)? }.write();
        data.insert(&format!("sfxs/{name}.bin"), &file);
    }
    Ok(())
}
