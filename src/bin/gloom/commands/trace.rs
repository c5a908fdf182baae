//! `gloom trace`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gloom::trace::Tracer;

use super::games::Games;
use super::output::OutputFile;
use super::source::Source;
use super::terminal::{is_closed_pipe, print};
use super::{files, picture};

/// Play a replay, and print a digest of the state, the frame and the sounds of every tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom trace map1_4.replay --data GloomAmiga | diff - map1_4.trace
  gloom trace map1_4.replay --data GloomAmiga --until 212 --dump --png tick212.png
  gloom trace map2c.replay --games games --data GloomAmiga")]
pub struct Args {
    /// A replay or a save
    replay: PathBuf,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    games: Games,
    /// Stop after this tick
    #[arg(long, value_name = "TICK")]
    until: Option<u32>,
    /// Print the last tick's records
    #[arg(long)]
    dump: bool,
    /// Save the last tick's 3D view
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let (replay, data) = files::open_replay(&args.replay, &args.source, &args.games)?;
    let png = args.png.as_deref().map(|path| create_png(path, &args)).transpose()?;
    // The picture is still wanted when the reader of the lines has left.
    let print = |line: &str| match print(line) {
        Err(error) if args.png.is_some() && is_closed_pipe(&error) => Ok(()),
        result => result,
    };
    let mut last = None;
    for tracer in Tracer::each_level(&data, &replay) {
        let tracer = last.insert(tracer?);
        while args.until != Some(tracer.tick())
            && let Some(line) = tracer.next_line()
        {
            print(&line)?;
        }
        print(&tracer.end_line())?;
        if args.dump {
            for line in tracer.dump().lines() {
                print(line)?;
            }
        }
        if args.until == Some(tracer.tick()) {
            break;
        }
    }
    let (Some(png), Some(mut tracer)) = (png, last) else { return Ok(()) };
    tracer.draw();
    let (width, pixels) = tracer.view();
    let bytes = picture::encode(width, png::ColorType::Rgba, bytemuck::cast_slice(&pixels))?;
    png.write(|file| Ok(file.write_all(&bytes)?))
}

/// The game's data is input too. It has no PNG files, so one that lies among it may be replaced.
fn create_png(path: &Path, args: &Args) -> Result<OutputFile> {
    let png = OutputFile::create(path, &args.replay)?;
    if path.is_file() && !picture::is_png(path) {
        files::check_not_data(path, &args.source, &args.games)?;
    }
    Ok(png)
}
