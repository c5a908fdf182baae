//! `gloom bench`.

mod programs;

use std::path::PathBuf;
use std::time::Instant;

use gloom::Size;
use gloom::bench::Bench;
use gloom::edition::DELUXE;
use indicatif::ProgressBar;

use super::games::Games;
use super::source::Source;
use super::terminal::print;

/// Time the rasteriser and the simulation, checking all that is timed against the 1995 executable
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gloom bench --data GloomAmiga\n  gloom bench --data GloomAmiga --games games --json\n  gloom bench --data GloomAmiga --size 1920x1080\n  gloom bench --data GloomAmiga --programs"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// A folder that holds the folders deluxe and massacre, to time the later rasteriser too
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
    /// The size of the frames; at any but 320x240, the scalable renderer is timed
    #[arg(long, value_name = "WxH", default_value_t)]
    size: Size,
    /// Time only the turns and the floor
    #[arg(long)]
    turns: bool,
    /// Time what programs use instead: stepping, snapshots and the lockstep pipe
    #[arg(long, conflicts_with_all = ["games", "size", "turns"])]
    programs: bool,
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
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let now = &|| 1000.0 * start.elapsed().as_secs_f64();
    let bench = Bench { data: &data, deluxe: deluxe.as_ref(), size: args.size, threads, now };
    let progress = |done| bar.set_position((done * STEPS) as u64);
    if args.programs {
        let report = bench.programs(progress);
        bar.finish_and_clear();
        return programs::report(report?, &data, &args.source, args.json);
    }
    let report = bench.run(args.turns, progress);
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
    let others = others.map(|(name, time)| (name.to_owned(), time));
    for (name, time) in turns.chain(others).filter(|&(_, time)| time > 0.0) {
        print(format_args!("{name:16}{time:9.3} ms {:6.1} × the floor", time / report.floor_ms))?;
    }
    for (map, time) in &report.later_turn_ms {
        let name = format!("later, {map}");
        print(format_args!("{name:16}{time:9.3} ms {:6.2} × the 1995 turn", time / report.turn_ms[map]))?;
    }
    for (map, time) in &report.threaded_turn_ms {
        let (name, gain) = (format!("threads, {map}"), report.turn_ms[map] / time);
        print(format_args!("{name:16}{time:9.3} ms {gain:6.2} × as fast on {threads}"))?;
    }
    if args.turns {
        return Ok(());
    }
    print(format_args!("{:16}{:9.3} µs", "logic tick", report.tick_us))?;
    print(format_args!("{:16}{:9.3} ms", "an hour's save", report.hour_save_ms))?;
    print(format_args!("{:16}{:9.3} ms", "verify an hour", report.hour_verify_ms))
}
