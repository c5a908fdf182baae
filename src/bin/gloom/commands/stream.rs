//! `gloom stream`.

use std::io::{self, ErrorKind, IsTerminal};
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use gloom::data::Files;
use gloom::{Config, GameData, Mode, RuleSet, RunError, Runner, WebSocketConfig};

use super::files;
use super::games::Games;
use super::options::{Presentation, choice};
use super::recorder::Recorder;
use super::source::Source;
use super::terminal::say;

/// Run the game, and stream its picture and sound to a pipe or to browsers
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("stream").required(true).args(["stdout", "websocket"]),
    after_help = "Examples:
  gloom stream --websocket 8080                     then play at http://127.0.0.1:8080/
  gloom stream --websocket 8080 --listen 0.0.0.0    others on your network can watch
  gloom stream --stdout --level map1_3 | node relay.js
  echo 'd ArrowUp' | gloom stream --stdout --level map1_1 --no-sound | ./consumer
  yes step | head -n 250 | gloom stream --stdout --lockstep --json --level map1_1 | ./consumer
  gloom stream --websocket 8080 --record run.replay"
)]
pub struct Args {
    /// Write DOOM (RGBA) and DOOA (PCM) packets to stdout, and read key lines from stdin
    #[arg(long, conflicts_with_all = ["listen", "allow_origin"])]
    stdout: bool,
    /// Keep no time: write one frame for each `step` line of stdin, and end when stdin does
    #[arg(long, conflicts_with = "websocket")]
    lockstep: bool,
    /// End each frame with a DOOJ packet, which has the state, the counts and the events as JSON
    #[arg(long, conflicts_with = "websocket")]
    json: bool,
    /// Serve JPEG frames, PCM and a viewer page on this port; 0 is any free one
    #[arg(long, value_name = "PORT")]
    websocket: Option<u16>,
    /// Start in this map, such as map1_1, instead of at the title
    #[arg(long, value_name = "MAP")]
    level: Option<String>,
    /// Who plays that map [default: single]
    #[arg(long, conflicts_with = "replay", value_parser = choice::<Mode>())]
    mode: Option<Mode>,
    /// The rules for Gloom Deluxe, Gloom 3 or Zombie Massacre [default: own]
    #[arg(long, conflicts_with = "replay", value_parser = choice::<RuleSet>())]
    rules: Option<RuleSet>,
    /// Play this replay; with --stdout, end when it does
    #[arg(long, value_name = "FILE", conflicts_with = "level")]
    replay: Option<PathBuf>,
    /// When the stream ends, write its last game to this file as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
    #[command(flatten)]
    source: Source,
    /// Listen on this address; beyond loopback, sending keys needs a token [default: 127.0.0.1]
    #[arg(long, value_name = "IP", help_heading = "WebSocket")]
    listen: Option<IpAddr>,
    /// Let pages of this origin connect: https://example.org, null for files, or *. To play, they need the
    /// token, unless they are on loopback. May be repeated
    #[arg(long, value_name = "ORIGIN", help_heading = "WebSocket")]
    allow_origin: Vec<String>,
    /// Take keys only from clients whose address has ?token=TOKEN [default: a random one, which
    /// only clients beyond loopback, behind a proxy or on another site's page need]
    #[arg(long, env = "GLOOM_TOKEN", hide_env_values = true, help_heading = "WebSocket")]
    token: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        !(args.stdout && io::stdout().is_terminal()),
        "--stdout writes binary packets; pipe them into a program, or use --websocket PORT to play in a browser"
    );
    let config = args.presentation.apply(opening(&args)?).on_warning(|warning| say(warning));
    let config = config.rules(args.rules.unwrap_or_default());
    let config = match args.websocket {
        Some(port) => config.websocket(server(port, &args)),
        None => config.stdout().lockstep(args.lockstep).json(args.json),
    };
    // A frame is five times a pipe's usual size, and each refill waits for both ends to wake. It may be no pipe.
    #[cfg(target_os = "linux")]
    if args.lockstep {
        _ = rustix::pipe::fcntl_setpipe_size(std::io::stdout(), 1 << 20);
    }
    let recorder =
        args.record.as_ref().map(|path| Recorder::create(path, args.replay.as_deref(), &args.source));
    let recorder = recorder.transpose()?;
    let start = || Runner::start(config).map(Arc::new).map_err(with_advice);
    let runner = match &recorder {
        Some(recorder) => recorder.follow(start)?,
        None => start()?,
    };
    if let (Some(address), Some(url)) = (runner.address(), runner.viewer_url()) {
        say(format_args!("play at {url} (Ctrl+C stops the game)"));
        if !address.ip().is_loopback() {
            say(format_args!("listening on {address}: anyone who reaches it can watch; keys need the token"));
        }
    }
    let ending = runner.join();
    recorder.map_or(Ok(()), |recorder| recorder.finish())?;
    Ok(ending?)
}

fn opening(args: &Args) -> anyhow::Result<Config> {
    if let Some(path) = &args.replay {
        let (replay, data) = files::open_replay(path, &args.source, &Games::default())?;
        return Ok(Config::new(data).replay(replay));
    }
    let loaded = args.source.load()?;
    let Some(level) = args.level.clone().or(loaded.level) else {
        ensure!(args.mode.is_none(), "--mode needs a map to play; add --level MAP");
        return Ok(Config::new(loaded.data));
    };
    check_level(&loaded.data, &level)?;
    Ok(Config::new(loaded.data).level(level).mode(args.mode.unwrap_or_default()))
}

fn check_level(data: &GameData, level: &str) -> anyhow::Result<()> {
    let folder = data.edition().files.maps;
    let maps: Vec<&str> = data.files().filter_map(|(name, _)| name.strip_prefix(folder)).collect();
    let exists = maps.iter().any(|map| map.eq_ignore_ascii_case(level));
    ensure!(exists, "this game has no level {level:?}; choose from {}", maps.join(", "));
    Ok(())
}

fn server(port: u16, args: &Args) -> WebSocketConfig {
    let server = args.listen.into_iter().fold(WebSocketConfig::new(port), WebSocketConfig::listen);
    let server = args.allow_origin.iter().fold(server, WebSocketConfig::allow_origin);
    args.token.iter().fold(server, WebSocketConfig::token)
}

fn with_advice(error: RunError) -> anyhow::Error {
    let RunError::Listen { source, .. } = &error else { return error.into() };
    let advice = match source.kind() {
        ErrorKind::AddrNotAvailable => "give --listen one of this machine's addresses, or 0.0.0.0 for all",
        _ => "choose another port, or 0 for any free one",
    };
    anyhow!("{error}: {source}; {advice}")
}
