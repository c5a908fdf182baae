//! Which rules a new game gets. One that has begun keeps its own, whatever the option says afterwards.

use super::Game;
use crate::edition::Edition;
use crate::replay::{Context, Recording};
use crate::ui::settings::Setting;
use crate::world::{Kit, Mode};

impl Game {
    pub(super) fn edition_for_new_game(&self) -> &'static Edition {
        let own = self.assets.edition;
        if self.settings.get(Setting::Rules) == "1995" { own.under_1995_rules() } else { own }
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
        recording
    }
}
