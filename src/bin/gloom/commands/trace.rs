//! `gloom trace`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use gloom::internal::replay::Tracer;

use super::files;
use super::source::Source;

/// Play a replay, and print a digest of the state, the frame and the sounds of every tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom trace map1_4.replay --data GloomAmiga | diff - map1_4.trace
  gloom trace map1_4.replay --data GloomAmiga --until 212 --dump --png tick212.png")]
pub struct Args {
    /// A replay or a save
    replay: PathBuf,
    #[command(flatten)]
    source: Source,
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

pub fn run(args: Args) -> anyhow::Result<()> {
    let (replay, data) = files::open_replay(&args.replay, &args.source)?;
    args.png.iter().try_for_each(|png| files::ensure_distinct(&args.replay, png))?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    for tracer in Tracer::each_level(&data, &replay) {
        let mut tracer = tracer?;
        while args.until != Some(tracer.tick())
            && let Some(line) = tracer.next_line()
        {
            writeln!(out, "{line}")?;
        }
        writeln!(out, "{}", tracer.end_line())?;
        if args.dump {
            out.write_all(tracer.dump().as_bytes())?;
        }
        if let Some(path) = &args.png {
            tracer.draw();
            let (width, pixels) = tracer.view();
            files::write_png(path, width, bytemuck::cast_slice(&pixels))?;
        }
        if args.until == Some(tracer.tick()) {
            break;
        }
    }
    Ok(out.flush()?)
}
