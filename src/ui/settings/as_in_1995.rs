//! Sets every option to the original's behaviour at once, and takes that back.

use super::layers::AsIn1995;
use super::{Setting, Settings};

/// How many of the options "As in 1995" has set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Extent {
    Off,
    /// It is on, but some option has been changed since.
    Partly,
    On,
}

impl Settings {
    /// Gives every option the original's value, or else gives each back what it had. A later choice stays.
    pub fn set_as_in_1995(&mut self, is_on: bool) {
        for (layers, setting) in self.layers.iter_mut().zip(Setting::ALL) {
            let is_set = is_on && setting.row().in_1995.is_some();
            layers.as_in_1995 = if is_set { AsIn1995::OverAll } else { AsIn1995::No };
        }
    }

    pub(crate) fn as_in_1995(&self) -> Extent {
        let is_original = |&setting: &Setting| {
            setting.row().in_1995.is_none_or(|place| self.place(setting) == usize::from(place))
        };
        if self.layers.iter().all(|layers| layers.as_in_1995 == AsIn1995::No) {
            Extent::Off
        } else if Setting::ALL.iter().all(is_original) {
            Extent::On
        } else {
            Extent::Partly
        }
    }

    /// From partly, forwards sets all again and backwards undoes the rest.
    pub(crate) fn step_as_in_1995(&mut self, forwards: bool) {
        self.set_as_in_1995(match self.as_in_1995() {
            Extent::Off => true,
            Extent::Partly => forwards,
            Extent::On => false,
        });
    }
}
