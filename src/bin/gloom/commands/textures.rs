//! `gloom textures`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gloom::data::Files;
use gloom::textures::{self, Original};

use super::output::OutputFolder;
use super::picture;
use super::source::Source;
use super::terminal::{print, say};

/// Save every wall, floor, ceiling and sprite as a PNG file, under the name that an HD pack uses
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gloom textures pack    then paint over them, and drop the folder on Options, Rebirth, HD texture pack")]
pub struct Args {
    /// The folder to fill. A picture that is there already is left as it is
    folder: PathBuf,
    #[command(flatten)]
    source: Source,
}

pub fn run(Args { folder: path, source }: Args) -> Result<()> {
    let data = source.load()?.data;
    let folder = OutputFolder::create(&path)?;
    let (mut saved, mut kept) = (0, 0);
    for (file, _) in data.files() {
        // Installed games have stray files, which no level loads.
        let originals =
            textures::originals(&data, file).inspect_err(|error| say(format_args!("skipped: {error}")));
        for Original { name, size: [width, _], pixels } in originals.unwrap_or_default() {
            if folder.has(&name) {
                kept += 1;
            } else {
                folder.write(&name, &picture::encode(width, png::ColorType::Rgba, &pixels)?)?;
                saved += 1;
            }
        }
    }
    ensure!(saved + kept > 0, "the game has no textures or sprites");
    folder.finish()?;
    print(format_args!("Saved {saved} pictures in {}; {kept} were there already.", path.display()))
}
