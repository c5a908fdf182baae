//! The words over the picture: the notices, or else what to press.

use std::time::Instant;

use gloom::Game;
use gloom::host::{Action, Demonstrating, Devices, Hosting, Phase};

use crate::commands::play::host::Host;

#[derive(Default)]
pub struct Prompts {
    has_named_keys: bool,
    has_named_replay_keys: bool,
}

impl Prompts {
    pub fn words(&mut self, Host { game, notices, .. }: &mut Host, now: Instant) -> String {
        let phase = game.phase();
        if phase == Phase::Steering && !std::mem::replace(&mut self.has_named_keys, true) {
            notices.show(keys(game));
        }
        if phase == Phase::Watching && !std::mem::replace(&mut self.has_named_replay_keys, true) {
            notices
                .show("Left and right skip. Up and down change the speed. Enter holds. Esc: menu".to_owned());
        }
        let mut words = notices.text(now);
        if phase == Phase::Title && !game.is_showing_demo() {
            words += "Press a key or click to start";
        }
        words
    }
}

fn keys(game: &Game) -> String {
    use Action::{Back, Fire, Forward, Map, StepLeft, StepRight};
    let first = |action| game.key_labels(0, action).into_iter().next().unwrap_or_default();
    let walk = [Forward, StepLeft, Back, StepRight].map(first).join(" ");
    let keys = [(walk, "move"), (first(Fire), "fire"), (first(Map), "map"), ("Esc".to_owned(), "menu")];
    let bound = keys.iter().filter(|(keys, _)| !keys.trim().is_empty());
    bound.map(|(keys, effect)| format!("{keys}: {effect}")).collect::<Vec<_>>().join("   ")
}
