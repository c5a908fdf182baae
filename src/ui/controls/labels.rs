//! What the player's keys are called.

use super::{Action, Controls};
use crate::ui::settings::Settings;

const MAX_LABELS: usize = 256;

impl Controls {
    /// Notes what is printed on a key, if the game's font can show it.
    pub fn learn_label(&mut self, code: &str, label: &str) {
        let name = match label {
            "," => "comma",
            "." => "period",
            ";" => "semicolon",
            ":" => "colon",
            _ if matches!(label.as_bytes(), [letter] if letter.is_ascii_alphabetic()) => label,
            _ => return,
        };
        if self.labels.len() < MAX_LABELS && self.labels.get(code).is_none_or(|known| known != name) {
            self.labels.insert(code.to_owned(), name.to_owned());
        }
    }

    /// Whether a label has been learnt since the last call.
    pub fn take_label_change(&mut self) -> bool {
        self.labels.take_change()
    }

    /// The names of the keys that give a player an action.
    pub fn labels_for(&self, settings: &Settings, player: usize, action: Action) -> Vec<String> {
        let half =
            settings.devices().get(player).filter(|_| self.is_shared).and_then(|half| half.half_keys(action));
        let bound = settings.bindings.keys_and_click(action);
        let codes: Vec<&str> = half.map_or_else(|| bound.collect(), <[_]>::to_vec);
        let own =
            codes.into_iter().filter(|code| self.owner_of_key(settings, code) == Some((player, action)));
        own.map(|code| self.label(code)).collect()
    }

    /// A key's name for the controls screen.
    pub fn label(&self, code: &str) -> String {
        let plain = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix));
        let name = match code {
            "Mouse0" => "click",
            "Mouse1" => "wheel",
            "Mouse2" => "r.click",
            "ControlLeft" => "l.ctrl",
            "ControlRight" => "r.ctrl",
            "ShiftLeft" => "l.shift",
            "ShiftRight" => "r.shift",
            _ => self.labels.get(code).map(String::as_str).or(plain).unwrap_or(code),
        };
        name.chars().take(9).collect::<String>().to_ascii_uppercase()
    }
}
