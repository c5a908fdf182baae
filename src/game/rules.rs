//! Which rules a new game gets. One that has begun keeps its own, whatever the option says afterwards.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Game;
use crate::edition::Edition;
use crate::replay::{Context, Recording};
use crate::ui::settings::Setting;
use crate::world::{Kit, Mode};

/// The rules by which Gloom Deluxe, Gloom 3 or Zombie Massacre is played. For Gloom itself both are the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[non_exhaustive]
pub enum RuleSet {
    /// Those of the engine that the game ran on, with its gun and panel.
    #[default]
    #[strum(serialize = "own")]
    Own,
    /// Those of the 1995 game, with its picture.
    #[strum(serialize = "1995")]
    Of1995,
}

impl Game {
    /// Chooses the rules of the games that begin from now on. A save or a replay has its own.
    pub fn set_rules(&mut self, rules: RuleSet) {
        self.settings.impose(Setting::Rules, rules.into());
    }

    pub(super) fn edition_for_new_game(&self) -> &'static Edition {
        match self.settings.get(Setting::Rules).parse().unwrap_or_default() {
            RuleSet::Own => self.assets.edition,
            RuleSet::Of1995 => self.assets.edition.under_1995_rules(),
        }
    }

    /// The entry to the first level of a game that has yet to begin.
    pub(super) fn first_recording(
        &self,
        map: &str,
        mode: Mode,
        kits: [Kit; 2],
        context: Context,
    ) -> Recording {
        let mut recording = self.new_recording(map, mode, kits, context);
        recording.setup.edition = self.edition_for_new_game();
        recording.setup.difficulty = self.settings.own_difficulty().in_mode(mode);
        recording
    }

    /// Whether the data has rules of its own, beside those of 1995.
    pub(super) fn has_own_rules(&self) -> bool {
        self.assets.edition.with_1995_rules.is_some()
    }

    /// Whether the data has the files that an edition asks for.
    pub(super) fn can_play(&self, edition: &'static Edition) -> bool {
        let has_its_names = edition.under_1995_rules() == self.assets.edition.under_1995_rules();
        has_its_names && (edition.with_1995_rules.is_none() || self.has_own_rules())
    }

    /// What follows the description of a save, to tell its rules from the game's own.
    pub(super) fn remark_on_rules(&self, recording: &Recording) -> &'static str {
        let has_1995_rules = recording.setup.edition.with_1995_rules.is_none();
        if has_1995_rules && self.has_own_rules() { ", 1995 rules" } else { "" }
    }
}
