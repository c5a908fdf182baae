//! The subcommands, a module each.

mod bench;
mod fetch;
mod files;
mod games;
mod host;
mod map;
mod music;
mod options;
mod output;
mod part;
mod picture;
mod play;
mod playback;
mod recorder;
mod render;
mod source;
mod stream;
mod terminal;
mod textures;
mod timedemo;
mod trace;
mod verify;

use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, Subcommand};
use terminal::{CANNOT_PRINT, is_closed_pipe, printable, say};

/// Gloom (Black Magic, Amiga, 1995) without a browser.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  gloom play                       play in a window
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
    Play(play::Args),
    Fetch(fetch::Args),
    Host(host::Args),
    Stream(stream::Args),
    Timedemo(timedemo::Args),
    Render(render::Args),
    Verify(verify::Args),
    Trace(trace::Args),
    Music(music::Args),
    Map(map::Args),
    Textures(textures::Args),
    Bench(bench::Args),
}

/// The exit code for a wrong command line.
const USAGE: u8 = 2;

/// Runs the command line, and reports any error on stderr.
pub fn run() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => run_command(cli.command),
        Err(help) if !help.use_stderr() => help.print().context(CANNOT_PRINT),
        Err(mistake) => {
            report_usage(&mistake);
            return ExitCode::from(USAGE);
        }
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            say(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run_command(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Fetch(args) => fetch::run(args),
        Command::Host(args) => host::run(args),
        Command::Stream(args) => stream::run(args),
        Command::Timedemo(args) => timedemo::run(args),
        Command::Render(args) => render::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Music(args) => music::run(args),
        Command::Map(args) => map::run(args),
        Command::Textures(args) => textures::run(args),
        Command::Bench(args) => bench::run(args),
    }
}

/// clap quotes arguments as they are, and `*` can make any file's name one, so it is given printable ones.
fn report_usage(mistake: &clap::Error) {
    match Cli::try_parse_from(std::env::args_os().map(|argument| printable(argument.display()))) {
        Err(printable_mistake) => _ = printable_mistake.print(),
        Ok(_) => say(mistake.kind()),
    }
}
