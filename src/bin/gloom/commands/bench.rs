//! `gloom bench`.

use std::path::PathBuf;
use std::time::Instant;

use gloom::bench::Bench;
use gloom::edition::DELUXE;
use indicatif::ProgressBar;

use super::games::Games;
use super::source::Source;
use super::terminal::print;

/// Time the rasteriser and the simulation, checking all that is timed against the 1995 executable
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gloom bench --data GloomAmiga\n  gloom bench --data GloomAmiga --games games --json"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// A folder that holds the folders deluxe and massacre, to time the later rasteriser too
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    const STEPS: f64 = 100.0;
    let (data, start) = (args.source.load()?.data, Instant::now());
    let games = args.games.map(|folder| Games { folder: Some(folder) });
    let deluxe = games.map(|games| games.load(&DELUXE, &args.source)).transpose()?.map(|(data, _)| data);
    let bar = ProgressBar::new(STEPS as u64);
    let bench =
        Bench { data: &data, deluxe: deluxe.as_ref(), now: &|| 1000.0 * start.elapsed().as_secs_f64() };
    let report = bench.run(false, |done| bar.set_position((done * STEPS) as u64));
    bar.finish_and_clear();

    let report = report?;
    if args.json {
        return print(serde_json::to_string(&report)?);
    }
    let turns = report.turn_ms.iter().map(|(map, &time)| (format!("turn in {map}"), time));
    let others = [
        ("floor", report.floor_ms),
        ("replay frame", report.frame_ms),
        ("slowest 1%", report.slowest_frames_ms),
    ];
    for (name, time) in turns.chain(others.map(|(name, time)| (name.to_owned(), time))) {
        print(format_args!("{name:16}{time:9.3} ms {:6.1} × the floor", time / report.floor_ms))?;
    }
    for (map, time) in &report.later_turn_ms {
        let name = format!("later, {map}");
        print(format_args!("{name:16}{time:9.3} ms {:6.2} × the 1995 turn", time / report.turn_ms[map]))?;
    }
    print(format_args!("{:16}{:9.3} µs", "logic tick", report.tick_us))?;
    print(format_args!("{:16}{:9.3} ms", "an hour's save", report.hour_save_ms))
}
