//! The subcommands, a module each.

mod bench;
mod fetch;
mod files;
mod map;
mod music;
mod options;
mod playback;
mod render;
mod source;
mod stream;
mod textures;
mod timedemo;
mod trace;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Gloom (Black Magic, Amiga, 1995) without a browser.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  gloom fetch                      download Gloom; until then, the built-in game is played
  gloom stream --websocket 8080    play at http://127.0.0.1:8080/
  gloom render run.replay          save a replay's picture and sound
  gloom help stream                all of a command's options"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Fetch(fetch::Args),
    Stream(stream::Args),
    Timedemo(timedemo::Args),
    Render(render::Args),
    Trace(trace::Args),
    Music(music::Args),
    Map(map::Args),
    Textures(textures::Args),
    Bench(bench::Args),
}

/// Runs the command line, and reports any error on stderr.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Fetch(args) => fetch::run(args),
        Command::Stream(args) => stream::run(args),
        Command::Timedemo(args) => timedemo::run(args),
        Command::Render(args) => render::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Music(args) => music::run(args),
        Command::Map(args) => map::run(args),
        Command::Textures(args) => textures::run(args),
        Command::Bench(args) => bench::run(args),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            say(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader that has seen enough, as `head` has, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| matches!(cause.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset))
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is closed.
fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "gloom: {message}");
}
