//! Tells which game some files are, and so which rules they play by.

use super::twins::{self, GUN, LATER_FILES};
use super::{Check, Files, GameData};
use crate::edition::{DELUXE, EDITIONS, Edition, Figure, GLOOM_3, MASSACRE};

/// The later games, each after a file that those below it lack.
const LATER_GAMES: [(&str, &Edition); 3] =
    [("stuf/stages", &MASSACRE), ("maps/map1a", &GLOOM_3), ("misc/script", &DELUXE)];

/// The name under which a game with no gun holds another's.
pub(super) const LENT_GUN: &str = GUN;

impl GameData {
    /// The game that these files are, with the rules that it had.
    ///
    /// A later game whose gun, panel, font or palette is missing or damaged can only be played by the 1995 rules.
    pub fn edition(&self) -> &'static Edition {
        let naming = self.naming();
        let is_sound = |file: &&str| self.check_file(&twins::beside_script(naming, file)).is_ok();
        let later = LATER_GAMES
            .into_iter()
            .find(|(telltale, edition)| edition.under_1995_rules() == naming && self.has(telltale));
        later.filter(|_| LATER_FILES.iter().all(is_sound)).map_or(naming, |(_, edition)| edition)
    }

    /// What the game is called: the name that the data gives itself, or else that of its edition.
    pub fn title(&self) -> String {
        let naming = self.naming();
        let own_name = self.read(naming.files.own_name).unwrap_or_default();
        let own_name = String::from_utf8_lossy(&own_name);
        let other = naming.texts.other_titles.iter().find(|(file, _)| self.has(file));
        let title = other.map_or(naming.texts.title, |(_, title)| title);
        own_name.lines().next().map(str::trim).filter(|name| !name.is_empty()).unwrap_or(title).to_owned()
    }

    /// The row with the 1995 rules that has these files' names.
    pub(super) fn naming(&self) -> &'static Edition {
        let rows = || EDITIONS.into_iter().map(Edition::under_1995_rules);
        let has_player = |row: &&Edition| self.has(&row.files.sprite_files(Figure::Player)[0]);
        rows().find(has_player).or_else(|| rows().find(|row| self.has(row.files.script))).unwrap_or_default()
    }

    /// The file of a gun to show under the 1995 rules: the game's own, or one that a later game has lent it.
    pub fn gun_file(&self) -> Option<&str> {
        let names = [twins::beside_script(self.naming(), GUN), LENT_GUN.to_owned()];
        let name = names.iter().find(|name| self.has(name))?;
        self.files.get_key_value(name).map(|(name, _)| name.as_str())
    }
}
