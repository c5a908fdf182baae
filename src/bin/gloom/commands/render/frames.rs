//! A replay as a folder of PNG frames and a WAV file.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Args, NO_FRAME};
use crate::commands::output::OutputFolder;
use crate::commands::picture;
use crate::commands::terminal::say;

const WAV: WavSpec =
    WavSpec { channels: 2, sample_rate: 44_100, bits_per_sample: 16, sample_format: SampleFormat::Int };
const WAV_NAME: &str = "sound.wav";
/// A WAV file ends at 4 GiB.
const MAX_WAV_HOURS: u32 = 6;

pub fn render(args: &Args, path: &Path) -> anyhow::Result<()> {
    let playback = args.open(WAV.sample_rate)?;
    let has_sound = !args.presentation.no_sound;
    ensure!(
        !has_sound || playback.duration().as_secs() <= u64::from(MAX_WAV_HOURS) * 3600,
        "a WAV file holds at most {MAX_WAV_HOURS} hours, and this replay is longer; add --no-sound"
    );
    let folder = OutputFolder::create(path).map_err(|error| anyhow!("{error:#}; name one with --output"))?;
    // What is there may be someone's work, and frames left from a longer replay would end up in the video.
    ensure!(
        folder.was_empty(),
        "{} is not empty; remove it, or name another folder with --output",
        path.display()
    );

    let cannot_write_wav = || folder.cannot_write(WAV_NAME);
    let wav_file = has_sound.then(|| folder.create_file(WAV_NAME)).transpose()?;
    let mut wav =
        wav_file.map(|file| WavWriter::new(file, WAV)).transpose().with_context(cannot_write_wav)?;
    let frames = playback.play("Rendering", |number, output| {
        if let Some(wav) = &mut wav {
            for &sample in output.audio {
                wav.write_sample(sample).with_context(cannot_write_wav)?;
            }
        }
        folder.write(
            &format!("{number:06}.png"),
            &picture::encode(output.size.width(), png::ColorType::Rgba, output.frame)?,
        )
    })?;
    ensure!(frames > 0 || args.part.is_whole(), NO_FRAME);
    wav.map(WavWriter::finalize).transpose().with_context(cannot_write_wav)?;
    folder.finish()?;
    let sound = if has_sound { " and sound.wav" } else { "" };
    say(format_args!("wrote {frames} frames{sound} to {}", path.display()));
    Ok(())
}
