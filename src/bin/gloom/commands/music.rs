//! `gloom music`.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gloom::audio::{Command, DEFAULT_SEPARATION, Mixer};
use gloom::formats::crunch::{self, MAX_FILE_BYTES};
use indicatif::{ProgressIterator, ProgressStyle};

use super::files;
use super::output::OutputFile;

const RATE: u32 = 48_000;
/// Six hours is nearly the 4 GiB that a WAV file can hold.
const MAX_SECONDS: f64 = 6.0 * 3600.0;

/// Render a song to a WAV file (48 kHz, 16 bits, stereo)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom music GloomAmiga/sfxs/med1 --wav title.wav --seconds 120")]
pub struct Args {
    /// A MED module (MMD0 or MMD1), packed or plain, such as sfxs/med1
    file: PathBuf,
    /// The file to write
    #[arg(long, value_name = "OUT.wav")]
    wav: PathBuf,
    /// How much to render; at its end, a song starts again unless it stops itself
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = |text: &str| number(text, MAX_SECONDS))]
    seconds: f64,
    /// From 0, mono, to 1, the Amiga's hard left and right
    #[arg(long, default_value_t = DEFAULT_SEPARATION, value_parser = |text: &str| number(text, 1.0).map(|n| n as f32))]
    separation: f32,
}

fn number(text: &str, most: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or_else(|| format!("it must be a number from 0 to {most}"))
}

pub fn run(args: Args) -> Result<()> {
    let mut mixer = load(&args.file).with_context(|| format!("cannot play {}", args.file.display()))?;
    let wav = OutputFile::create(&args.wav, &args.file)?;
    mixer.command(Command::Levels { music: 1.0, effects: 0.0, separation: args.separation });
    mixer.command(Command::StartSong(0));
    let frames = (args.seconds * f64::from(RATE)).round() as usize;
    wav.write(|file| write(&mut mixer, frames, file))
}

fn load(path: &Path) -> Result<Mixer> {
    let file = files::read_past(path, MAX_FILE_BYTES)?;
    let mut mixer = Mixer::new(RATE);
    mixer.load_song(0, &crunch::unpack(&file)?)?;
    Ok(mixer)
}

fn write(mixer: &mut Mixer, frames: usize, file: impl Write + Seek) -> Result<()> {
    const CHUNK: usize = 4096;
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut wav = hound::WavWriter::new(file, spec)?;
    let (mut left, mut right) = ([0.0; CHUNK], [0.0; CHUNK]);
    let style = ProgressStyle::with_template("rendering {wide_bar} {eta} left")?;
    for start in (0..frames).step_by(CHUNK).progress_with_style(style) {
        mixer.render(&mut left, &mut right);
        for (&left, &right) in left.iter().zip(&right).take(frames - start) {
            for value in [left, right] {
                wav.write_sample((value * f32::from(i16::MAX)).round() as i16)?;
            }
        }
    }
    Ok(wav.finalize()?)
}
