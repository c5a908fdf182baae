//! `gloom render`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gloom::Game;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::options::Presentation;
use super::playback::Playback;
use super::source::Source;
use super::{files, say};

const WAV: WavSpec =
    WavSpec { channels: 2, sample_rate: 44_100, bits_per_sample: 16, sample_format: SampleFormat::Int };
/// A WAV file ends at 4 GiB.
const MAX_WAV_HOURS: u32 = 6;

/// Save a replay as PNG frames and a WAV file, to make a video from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom render run.replay    writes run/000001.png and so on, and run/sound.wav
  ffmpeg -framerate 25 -i run/%06d.png -i run/sound.wav -vf scale=960:720:flags=neighbor -pix_fmt yuv420p run.mp4

  gloom render run.replay --fps 50 --output smooth")]
pub struct Args {
    /// A replay or a save
    replay: PathBuf,
    /// A new or empty folder to write to [default: the replay's name, without its extension]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let playback = Playback::open(&args.replay, &args.source, &args.presentation, WAV.sample_rate)?;
    let has_sound = !args.presentation.no_sound;
    ensure!(
        !has_sound || (Game::TICK * playback.ticks).as_secs() <= u64::from(MAX_WAV_HOURS) * 3600,
        "a WAV file holds at most {MAX_WAV_HOURS} hours, and this replay is longer; add --no-sound"
    );
    let folder = args.output.unwrap_or_else(|| args.replay.file_stem().unwrap_or_default().into());
    prepare(&folder)?;

    let wav_path = folder.join("sound.wav");
    let cannot_write = || format!("cannot write {}", wav_path.display());
    let mut wav =
        has_sound.then(|| WavWriter::create(&wav_path, WAV)).transpose().with_context(cannot_write)?;
    let frames = playback.play("Rendering", |number, output| {
        if let Some(wav) = &mut wav {
            output
                .audio
                .iter()
                .try_for_each(|&sample| wav.write_sample(sample))
                .with_context(cannot_write)?;
        }
        files::write_png(&folder.join(format!("{number:06}.png")), Game::WIDTH, output.frame)
    })?;
    wav.map(WavWriter::finalize).transpose().with_context(cannot_write)?;
    let sound = if has_sound { " and sound.wav" } else { "" };
    say(format_args!("wrote {frames} frames{sound} to {}", folder.display()));
    Ok(())
}

/// What is there may be someone's work, and frames left from a longer replay would end up in the video.
fn prepare(folder: &Path) -> anyhow::Result<()> {
    let name = folder.display();
    let entries = fs::create_dir_all(folder).and_then(|()| folder.read_dir());
    let mut entries =
        entries.with_context(|| format!("cannot use {name} as a folder; name one with --output"))?;
    ensure!(entries.next().is_none(), "{name} is not empty; remove it, or name another folder with --output");
    Ok(())
}
