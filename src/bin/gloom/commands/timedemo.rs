//! `gloom timedemo`.

use std::path::PathBuf;
use std::time::Instant;

use super::games::Games;
use super::options::Presentation;
use super::playback::Playback;
use super::source::Source;
use super::terminal::print;

const SAMPLE_RATE: u32 = 22_050;

/// Play a replay with no rate limit, drawing and mixing all of it, and report the speed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom timedemo run.replay
  gloom timedemo run.replay --view amiga --no-sound
  gloom timedemo run.replay --size 1920x1080")]
pub struct Args {
    /// A replay or a save
    replay: PathBuf,
    #[command(flatten)]
    presentation: Presentation,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    games: Games,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let playback = Playback::open(&args.replay, &args.source, &args.games, &args.presentation, SAMPLE_RATE)?;
    let start = Instant::now();
    let frames = playback.play("Playing", |_, _| Ok(()))?;
    let seconds = start.elapsed().as_secs_f64();
    let rate = f64::from(frames) / seconds;
    let speed = rate / f64::from(args.presentation.fps);
    print(format_args!(
        "{frames} frames in {seconds:.3} s: {rate:.0} frames a second, {speed:.1} times real time"
    ))
}
