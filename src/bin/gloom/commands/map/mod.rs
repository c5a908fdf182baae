//! `gloom map`.

mod check;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use gloom::formats::crunch::{self, MAX_FILE_BYTES};
use gloom::formats::map::Map;
use gloom::mapkit::SourceError;
use gloom::mapkit::{self, MAX_SOURCE_BYTES};

use super::output::OutputFile;
use super::{files, picture};

/// Make a level from text, check one, picture one from above, or copy one unpacked
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom map build hall.txt --output hall
  gloom map check hall
  gloom map draw hall --png hall.png
  gloom map copy GloomAmiga/data/maps/map1_1 --output map1_1
  gloom stream --websocket 8080 --data hall    play the level that was built")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Compile a level's text (see docs/maps.md) into a Gloom map
    Build {
        /// The text
        source: PathBuf,
        /// The map to write, such as maps/map1_1
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    Check(check::Args),
    /// Picture a Gloom map from above
    Draw {
        /// The map, packed or plain
        map: PathBuf,
        /// The picture to write
        #[arg(long, value_name = "FILE")]
        png: PathBuf,
    },
    /// Read and check a Gloom map, and write it back unpacked
    Copy {
        /// The map, packed or plain
        map: PathBuf,
        /// The map to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

pub fn run(args: Args) -> Result<()> {
    let (input, output, bytes) = match &args.command {
        Command::Build { source, output } => (source, output, build(source)?),
        Command::Check(args) => return check::run(args),
        Command::Draw { map, png } => (map, png, draw(map)?),
        Command::Copy { map, output } => (map, output, copy(map)?),
    };
    OutputFile::create(output, input)?.write(|file| Ok(file.write_all(&bytes)?))
}

fn build(path: &Path) -> Result<Vec<u8>> {
    let source = files::read_text_past(path, MAX_SOURCE_BYTES).with_context(|| cannot_read(path))?;
    ensure_within(path, source.len(), MAX_SOURCE_BYTES)?;
    mapkit::build(&source)
        .map_err(|SourceError { line, reason }| anyhow!("{}:{line}: {reason}", path.display()))
}

fn draw(path: &Path) -> Result<Vec<u8>> {
    let overview = mapkit::draw(&read(path)?);
    Ok(picture::encode(overview.width as usize, png::ColorType::Rgb, &overview.rgb)?)
}

fn copy(path: &Path) -> Result<Vec<u8>> {
    read(path)?.to_bytes().with_context(|| format!("{} cannot be copied", path.display()))
}

fn read(path: &Path) -> Result<Map> {
    let file = files::read_past(path, MAX_FILE_BYTES).with_context(|| cannot_read(path))?;
    ensure_within(path, file.len(), MAX_FILE_BYTES)?;
    let map = crunch::unpack(&file).and_then(|file| Map::parse(&file));
    map.with_context(|| format!("{} cannot be used as a map", path.display()))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn ensure_within(path: &Path, bytes: usize, limit: usize) -> Result<()> {
    ensure!(bytes <= limit, "{} is larger than {} KiB", path.display(), limit / 1024);
    Ok(())
}
