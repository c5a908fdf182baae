//! `gloom render`.

mod ffmpeg;
mod frames;
mod video;

use std::path::{Path, PathBuf, is_separator};

use ffmpeg::Format;

use super::games::Games;
use super::options::Presentation;
use super::part::Part;
use super::playback::Playback;
use super::source::Source;
use super::terminal::say;

/// What someone may hope to get a video from.
const OTHER_VIDEO_EXTENSIONS: [&str; 8] = ["avi", "flv", "gif", "m4v", "mpeg", "mpg", "ogv", "wmv"];

const NO_FRAME: &str = "there is no frame to show; the replay, or the part of it, is too short";

/// Save a replay as a video, or as PNG frames and a WAV file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom render run.replay -o run.mp4    a video with sound, made with your ffmpeg; 960x720 without --size
  gloom render run.replay -o fight.webm --from 1:05 --to 1:30 --size 1920x1080 --fps 50 --no-hud
  gloom render run.replay               writes run/000001.png and so on, and run/sound.wav")]
pub struct Args {
    /// A replay or a save
    replay: PathBuf,
    /// A video to write (.mp4, .webm, .mkv or .mov), or else a new or empty folder [default: a folder with the
    /// replay's name, without its extension]
    #[arg(short, long, value_name = "VIDEO|DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    part: Part,
    #[command(flatten)]
    presentation: Presentation,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    games: Games,
}

impl Args {
    fn open(&self, sample_rate: u32) -> anyhow::Result<Playback> {
        Playback::open(&self.replay, &self.source, &self.games, &self.presentation, sample_rate)?
            .only(self.part)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Some(path) = &args.output else {
        return frames::render(&args, Path::new(args.replay.file_stem().unwrap_or_default()));
    };
    if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
        return frames::render(&args, path);
    }
    if let Some(format) = Format::of(path) {
        return video::render(&args, path, format);
    }
    let extension = path.extension().unwrap_or_default();
    if OTHER_VIDEO_EXTENSIONS.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
        say(format_args!("{} will be a folder; a video ends in .mp4, .webm, .mkv or .mov", path.display()));
    }
    frames::render(&args, path)
}
