//! `gloom verify`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use gloom::replay::{MAX_BYTES, TICKS_PER_SECOND};
use gloom::trace::games::folder_of;
use gloom::{Game, GameData, LevelReport, Replay, Time, Verdict};
use serde_json::{Value, json};

use super::files;
use super::games::Games;
use super::source::Source;
use super::terminal::{is_closed_pipe, print, printable};

/// Play a run, report each level's time, kills and deaths, and say whether it is honest and played to the exit
#[derive(clap::Args)]
#[command(
    after_help = "The exit code is 0 if the run passes. Otherwise it is 1, and the reason and its tick are given.

Examples:
  gloom verify run.replay
  gloom verify run.replay --json --data Gloom3"
)]
pub struct Args {
    /// A replay or a save
    replay: PathBuf,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
    /// A folder that holds the folders massacre, deluxe and gloom3, among which a later game's run finds its data
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let verdict = judge(&args);
    let printed = match &verdict {
        Ok(verdict) if args.json => print(as_json(verdict)),
        Ok(verdict) => report(verdict).iter().try_for_each(print),
        Err(error) if args.json => {
            let reason = printable(format_args!("{error:#}"));
            print(json!({ "verified": false, "honest": false, "reason": reason, "tick": null, "levels": [] }))
        }
        Err(_) => Ok(()),
    };
    // A reader that has left must not turn a refusal into a pass.
    if let Some(objection) = verdict?.objection {
        bail!("{} is not verified: {objection}", args.replay.display());
    }
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn judge(args: &Args) -> Result<Verdict> {
    let name = || args.replay.display().to_string();
    if let Some(games) = &args.games {
        ensure!(games.is_dir(), "--games {} is not a folder", games.display());
        let parse = || anyhow::Ok(Replay::parse(&files::read_text_past(&args.replay, MAX_BYTES)?)?);
        let replay = parse().with_context(name)?;
        let gloom = args.source.load()?.data;
        for folder in later_folders(&replay).into_iter().filter_map(|name| files::find_entry(games, name)) {
            if let Ok(verdict) = Game::new(GameData::open(folder)?.over(&gloom))?.verify(&replay) {
                return Ok(verdict);
            }
        }
    }
    let (replay, data) = files::open_replay(&args.replay, &args.source, &Games::default())?;
    Game::new(data)?.verify(&replay).with_context(name)
}

/// Under the 1995 rules, a run of Gloom Deluxe or Gloom 3 has no `game` line, and only its `data` line tells them apart.
fn later_folders(replay: &Replay) -> Vec<&'static str> {
    match folder_of(replay.edition()) {
        Some(folder) => vec![folder],
        None if replay.names_its_data() => vec!["deluxe", "gloom3"],
        None => Vec::new(),
    }
}

fn report(verdict: &Verdict) -> Vec<String> {
    let skill: &str = verdict.difficulty.skill.into();
    let mut lines = vec![
        format!("Game:       {}", verdict.game),
        format!("Rules:      {}", verdict.rules),
        format!("Mode:       {}", <&str>::from(verdict.mode)),
        format!("Difficulty: {}", [vec![skill], assists(verdict)].concat().join(", ")),
        String::new(),
        row(["Level", "Map", "Time", "Kills", "Deaths"].map(str::to_owned)),
    ];
    let sum = |count: fn(&LevelReport) -> u32| verdict.levels.iter().map(count).sum::<u32>();
    for level in &verdict.levels {
        lines.push(row([
            level.number.map_or("-".to_owned(), |number| number.to_string()),
            level.map.clone(),
            Time(level.ticks).to_string(),
            format!("{}/{}", level.kills, level.monsters),
            level.deaths.to_string(),
        ]));
    }
    if verdict.levels.len() > 1 {
        lines.push(row([
            "All".to_owned(),
            String::new(),
            Time(verdict.ticks()).to_string(),
            format!("{}/{}", sum(|level| level.kills), sum(|level| level.monsters)),
            sum(|level| level.deaths).to_string(),
        ]));
    }
    lines.extend([String::new(), verdict.to_string()]);
    lines
}

fn row([number, map, time, kills, deaths]: [String; 5]) -> String {
    format!("{number:>5}  {map:<12} {time:>10} {kills:>10} {deaths:>7}")
}

fn assists(verdict: &Verdict) -> Vec<&'static str> {
    gloom::Difficulty { skill: Default::default(), ..verdict.difficulty }.words().collect()
}

/// Names are made printable first, as the terminal's escapes are not JSON's.
fn as_json(verdict: &Verdict) -> Value {
    let seconds = |ticks: u32| f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    let level = |level: &LevelReport| {
        json!({
            "level": level.number, "map": printable(&level.map), "ticks": level.ticks, "time": seconds(level.ticks),
            "kills": level.kills, "monsters": level.monsters, "deaths": level.deaths, "finished": level.is_finished,
        })
    };
    let objection = verdict.objection.as_ref();
    json!({
        "verified": verdict.passes(),
        "honest": verdict.is_honest(),
        "reason": objection.map(|objection| printable(&objection.fault)),
        "tick": objection.map(|objection| objection.tick),
        "map": objection.map(|objection| printable(&objection.map)),
        "levelTick": objection.map(|objection| objection.level_tick),
        "game": printable(&verdict.game),
        "rules": verdict.rules,
        "mode": verdict.mode,
        "difficulty": verdict.difficulty.skill,
        "assists": assists(verdict),
        "ticks": verdict.ticks(),
        "time": seconds(verdict.ticks()),
        "levels": verdict.levels.iter().map(level).collect::<Vec<_>>(),
    })
}
