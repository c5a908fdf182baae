//! A replay as one video file.
//!
//! A program has only one stdin. So ffmpeg encodes the frames as they come, and adds the sound in a second run.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gloom::Size;

use super::ffmpeg::{Ffmpeg, Format, PICTURE, Picture, SAMPLE_RATE, SOUND, WHOLE};
use super::{Args, NO_FRAME};
use crate::commands::files;
use crate::commands::output::{OutputFile, Scratch};
use crate::commands::playback::Playback;
use crate::commands::terminal::say;

/// At 320×240 a player would blur the pixels, and a video has colour for only every other one.
const DEFAULT_ZOOM: usize = 3;

pub fn render(args: &Args, path: &Path, format: &Format) -> Result<()> {
    let playback = args.open(SAMPLE_RATE)?;
    // The game's data has no videos, but a link may lead into it.
    if path.is_file() && Format::of(&path.canonicalize()?).is_none() {
        files::check_not_data(path, &args.source, &args.games)?;
    }
    let output = OutputFile::create(path, &args.replay)?;
    let scratch = output.scratch()?;
    let (frame, zoom) = args.presentation.size.map_or((Size::ORIGINAL, DEFAULT_ZOOM), |size| (size, 1));
    let picture = Picture { frame, zoom, fps: args.presentation.fps };
    let frames = encode(playback, &scratch, format, picture, !args.presentation.no_sound)
        .with_context(|| format!("cannot write {}", path.display()))?;
    output.write(|file| Ok(io::copy(&mut File::open(scratch.path(WHOLE))?, file).map(drop)?))?;
    let ([width, height], seconds) = (picture.size(), f64::from(frames) / f64::from(picture.fps));
    say(format_args!("wrote {frames} frames ({seconds:.2} s, {width}x{height}) to {}", path.display()));
    Ok(())
}

/// Leaves the video in the scratch folder, and returns how many frames it has.
fn encode(
    playback: Playback,
    scratch: &Scratch,
    format: &Format,
    picture: Picture,
    has_sound: bool,
) -> Result<u32> {
    let mut ffmpeg = Ffmpeg::encode(scratch, format, picture)?;
    let mut sound = BufWriter::new(scratch.create_file(SOUND)?);
    let frames = playback.play("Rendering", |_, output| {
        output.audio.iter().try_for_each(|sample| sound.write_all(&sample.to_le_bytes()))?;
        ffmpeg.send(output.frame)
    })?;
    ensure!(frames > 0, NO_FRAME);
    sound.flush()?;
    ffmpeg.finish()?;
    Ffmpeg::join(scratch, format, has_sound)?;
    // The disk need then hold the video only twice.
    fs::remove_file(scratch.path(PICTURE))?;
    Ok(frames)
}
