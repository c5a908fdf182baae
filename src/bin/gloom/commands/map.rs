//! `gloom map`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use gloom::internal::builtin::{SourceError, map};
use gloom::internal::formats::crunch::{self, MAX_FILE_BYTES};
use gloom::internal::formats::map::Map;

use super::files;

/// Make a level from text, or picture one from above
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom map build hall.txt --output hall
  gloom map draw hall --png hall.png
  gloom stream --websocket 8080 --data hall    then play it")]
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
    /// Picture a Gloom map from above
    Draw {
        /// The map, packed or plain
        map: PathBuf,
        /// The picture to write
        #[arg(long, value_name = "FILE")]
        png: PathBuf,
    },
}

pub fn run(args: Args) -> Result<()> {
    let (input, output, bytes) = match &args.command {
        Command::Build { source, output } => (source, output, build(source)?),
        Command::Draw { map, png } => (map, png, draw(map)?),
    };
    files::ensure_distinct(input, output)?;
    std::fs::write(output, bytes).with_context(|| format!("cannot write {}", output.display()))
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = files::read_past(path, limit).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() <= limit, "{} is larger than {} KiB", path.display(), limit / 1024);
    Ok(bytes)
}

fn build(path: &Path) -> Result<Vec<u8>> {
    let source = read(path, map::MAX_SOURCE_BYTES)?;
    let source = str::from_utf8(&source).with_context(|| format!("{} is not UTF-8 text", path.display()))?;
    map::build(source).map_err(|SourceError { line, reason }| anyhow!("{}:{line}: {reason}", path.display()))
}

fn draw(path: &Path) -> Result<Vec<u8>> {
    let level = crunch::unpack(&read(path, MAX_FILE_BYTES)?).and_then(|file| Map::parse(&file));
    let overview = map::draw(&level.with_context(|| format!("{} cannot be used as a map", path.display()))?);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, overview.width, overview.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&overview.rgb)?;
    Ok(file)
}
