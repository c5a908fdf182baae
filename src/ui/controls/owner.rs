//! Whose a key or a button is, for what each of two players at one screen has their own of.

use super::{Control, Controls};
use crate::ui::settings::Settings;

impl Controls {
    /// Whether someone is holding a pad. A lone player holds only the device that they used last.
    pub fn is_in_hand(&self, number: usize) -> bool {
        self.is_shared || self.last_pad == Some(number)
    }

    /// `None` if the devices are not shared, or the control belongs to neither player.
    pub fn owner_of_control(&self, settings: &Settings, control: &Control) -> Option<usize> {
        match control {
            _ if !self.is_shared => None,
            Control::Key(code) => self.owner_of_key(settings, code).map(|(player, _)| player),
            &Control::Pad(number, _) => self.owner_of_pad(settings, number),
            Control::Pointer => self.owner_of_key(settings, "Mouse0").map(|(player, _)| player),
        }
    }
}
