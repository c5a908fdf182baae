//! `--games`: a folder of the later games, from which a replay's `game` line picks one.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gloom::GameData;
use gloom::edition::Edition;
use gloom::formats::crunch::MAX_FILE_BYTES;
use gloom::trace::games::{EXECUTABLE, as_in_the_oracle, folder_of};

use super::files;
use super::source::Source;
use super::terminal::say;

#[derive(clap::Args, Default)]
pub struct Games {
    /// A folder that holds the folders massacre, deluxe and gloom3. A replay with a `game` line is played on the
    /// one that it names, and --data gives only the art that Gloom's executable had
    #[arg(long = "games", value_name = "FOLDER")]
    pub folder: Option<PathBuf>,
}

impl Games {
    /// The data for a replay's edition, and the folders that it comes from, uppermost first.
    pub fn load(&self, edition: &'static Edition, source: &Source) -> Result<(GameData, Vec<PathBuf>)> {
        let (Some(games), Some(name)) = (&self.folder, folder_of(edition)) else {
            return Ok((source.load()?.data, source.roots()));
        };
        ensure!(games.is_dir(), "--games {} is not a folder", games.display());
        let folder = files::find_entry(games, name);
        let folder =
            folder.with_context(|| format!("{} has no {name}, which this replay is for", games.display()))?;
        let (game, gloom) = (GameData::open(&folder)?, source.load()?.data);
        let data = if let Some(executable) = files::find_entry(games, &format!("massacre/{EXECUTABLE}")) {
            let bytes = files::read_past(&executable, MAX_FILE_BYTES);
            as_in_the_oracle(game, &gloom, &bytes.with_context(|| executable.display().to_string())?)
        } else {
            say(format!("the bullets are 1995's pictures: {} has no massacre/{EXECUTABLE}", games.display()));
            game.over(&gloom)
        };
        Ok((data, vec![folder]))
    }
}

/// Refuses a later game's replay by name when the data is another game's, where loading would name only a file.
pub fn check_fit(wanted: &'static Edition, data: &GameData) -> Result<()> {
    let given = data.edition();
    let has_engine = wanted.with_1995_rules.is_none() || given.with_1995_rules.is_some();
    let fits = has_engine && given.under_1995_rules() == wanted.under_1995_rules();
    ensure!(
        fits || folder_of(wanted).is_none(),
        "it needs a whole copy of {}; name one with --data, or a folder of games with --games",
        wanted.texts.title
    );
    Ok(())
}
