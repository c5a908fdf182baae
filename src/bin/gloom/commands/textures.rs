//! `gloom textures`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gloom::internal::textures::{self, Original};

use super::source::Source;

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

pub fn run(Args { folder, source }: Args) -> Result<()> {
    let data = source.load()?.data;
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (mut saved, mut kept) = (0, 0);
    for (file, _) in data.files() {
        // Installed games have stray files, which no level loads.
        let originals =
            textures::originals(&data, file).inspect_err(|error| eprintln!("gloom: skipped: {error}"));
        for original in originals.unwrap_or_default() {
            let path = folder.join(&original.name);
            if path.exists() {
                kept += 1;
            } else {
                save(&original, &path).with_context(|| format!("cannot write {}", path.display()))?;
                saved += 1;
            }
        }
    }
    ensure!(saved + kept > 0, "the game has no textures or sprites");
    println!("Saved {saved} pictures in {}; {kept} were there already.", folder.display());
    Ok(())
}

fn save(original: &Original, path: &Path) -> Result<()> {
    let [width, height] = original.size.map(|pixels| pixels as u32);
    let mut encoder = png::Encoder::new(File::create_new(path)?, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&original.pixels)?;
    Ok(writer.finish()?)
}
