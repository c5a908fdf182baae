//! The subcommands, a module each.

mod bench;
mod fetch;
mod files;
mod map;
mod music;
mod source;
mod textures;
mod trace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Gloom (Black Magic, Amiga, 1995) without a browser.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Trace(trace::Args),
    Fetch(fetch::Args),
    Music(music::Args),
    Map(map::Args),
    Textures(textures::Args),
    Bench(bench::Args),
}

/// Runs the command line, and reports any error on stderr.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Trace(args) => trace::run(args),
        Command::Fetch(args) => fetch::run(args),
        Command::Music(args) => music::run(args),
        Command::Map(args) => map::run(args),
        Command::Textures(args) => textures::run(args),
        Command::Bench(args) => bench::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gloom: {error:#}");
            ExitCode::FAILURE
        }
    }
}
