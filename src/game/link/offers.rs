//! The games that a host can propose.

use serde::Serialize;

use crate::formats::letters;
use crate::game::Game;
use crate::game::host::Saving;
use crate::replay::{Context, Log, Recording, Replay};
use crate::ui::combat;
use crate::world::{Kit, Mode};

/// A game that a host can propose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Offer {
    /// Co-op or combat.
    pub mode: Mode,
    /// What a list of offers calls it.
    pub name: String,
    /// A save of its first level's entry, for [`super::LinkCommand::Begin`] on both sides.
    pub plan: String,
    /// Whether it takes up an earlier game, whose lives it keeps.
    pub continues: bool,
}

impl Game {
    /// The two-player game in progress, the map `named`, each level that has been reached, and the combat series.
    pub(super) fn offers(&self, named: Option<(&str, Mode)>, lives: i16) -> Vec<Offer> {
        let mut offers = Vec::new();
        let (fighters, seed) = ([Kit { lives, ..Kit::default() }; 2], self.seed());
        let first_round =
            |map: &str| self.first_recording(map, Mode::Combat, fighters, Context::Combat { seed, round: 0 });
        let coop = |map: &str, context| self.first_recording(map, Mode::Coop, Default::default(), context);

        let current = self.save().and_then(|mut save| save.recordings.pop()).filter(|recording| {
            recording.setup.mode != Mode::Single && named.is_none_or(|(map, _)| map != recording.setup.map)
        });
        if let Some(recording) = current {
            let name = format!("This game, from the start of {}", self.level_name(&recording));
            offers.push(self.offer_to_continue(name, recording));
        }
        if let Some((map, mode)) = named {
            let recording = if mode == Mode::Combat { first_round(map) } else { coop(map, Context::Alone) };
            offers.push(self.offer_to_start(format!("Start in {map}"), recording));
        }
        for (number, level) in
            self.assets.campaign.levels.iter().enumerate().take(self.unlocked.levels().max(1))
        {
            let name = if number == 0 { "New game".to_owned() } else { format!("Level {}", number + 1) };
            offers.push(self.offer_to_start(name, coop(&level.map, Context::Campaign(number))));
        }
        for (series, name) in self.assets.series() {
            if let Some(map) = combat::arena(&self.assets, series, seed, 0) {
                let name = name.chars().take(1).chain(name.chars().skip(1).map(letters::small)).collect();
                offers.push(self.offer_to_start(name, first_round(&map)));
            }
        }
        offers
    }

    /// Takes up a kept game from the start of its level, if it is a co-op game with this data.
    pub(super) fn offer_of_save(&self, save: &str) -> Option<Offer> {
        let mut save = Replay::parse(save).ok().filter(|save| self.describe(save).is_ok())?;
        let recording = save.recordings.pop().filter(|recording| recording.setup.mode == Mode::Coop)?;
        let lives = recording.setup.kits[0].lives;
        let unit = if lives == 1 { "life" } else { "lives" };
        let name = format!("Carry on in {}, with {lives} {unit}", self.level_name(&recording));
        Some(self.offer_to_continue(name, recording))
    }

    fn offer_to_start(&self, name: String, recording: Recording) -> Offer {
        Offer {
            mode: recording.setup.mode,
            name,
            plan: self.replay_of(vec![recording]).to_string(),
            continues: false,
        }
    }

    fn offer_to_continue(&self, name: String, mut recording: Recording) -> Offer {
        recording.setup.difficulty = self.difficulty_to_carry_on(&recording).in_mode(recording.setup.mode);
        (recording.log, recording.setup.gore) = (Log::default(), self.settings.gore());
        Offer { continues: true, ..self.offer_to_start(name, recording) }
    }

    fn level_name(&self, recording: &Recording) -> String {
        match recording.context {
            Context::Campaign(level) => format!("level {}", level + 1),
            _ => recording.setup.map.clone(),
        }
    }
}
