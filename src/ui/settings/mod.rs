//! The options, and the text in which a host keeps them between visits.

mod row;
mod table;

use std::fmt::{self, Write};
use std::str::FromStr;

use strum::VariantArray;

pub use self::row::{Needs, OptionsPage};
pub use self::table::Setting;
use super::controls::{Action, Bindings, Device};
use crate::audio::Command;
use crate::view::{Surface, View};
use crate::world::Gore;

const HEADER: &str = "gloom-settings 1";

/// What each option is set to, and which keys do what. `to_string` gives the text for a host to store.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// Each option's place among its values; `None` until the player chooses.
    chosen: [Option<u8>; Setting::ALL.len()],
    /// What holds until then: the host's defaults, such as fewer flashes under `prefers-reduced-motion`.
    defaults: [u8; Setting::ALL.len()],
    /// For this visit only, as a URL parameter asks. Choosing takes its place.
    imposed: [Option<u8>; Setting::ALL.len()],
    /// Which keys do what.
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        let defaults = std::array::from_fn(|number| Setting::ALL[number].row().default);
        Self {
            chosen: Default::default(),
            defaults,
            imposed: Default::default(),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    fn place(&self, setting: Setting) -> usize {
        let number = setting as usize;
        self.imposed[number].or(self.chosen[number]).unwrap_or(self.defaults[number]).into()
    }

    /// The name of an option's present value.
    pub fn get(&self, setting: Setting) -> &'static str {
        setting.values()[self.place(setting)]
    }

    /// Whether an option with two values has its second: `on`, `rebirth`, `smooth`.
    pub fn is_on(&self, setting: Setting) -> bool {
        self.place(setting) == 1
    }

    /// Whether the player or the page has said what an option is to be.
    pub fn is_decided(&self, setting: Setting) -> bool {
        self.imposed[setting as usize].or(self.chosen[setting as usize]).is_some()
    }

    /// An option that is a number; `None` for `auto`.
    pub fn number(&self, setting: Setting) -> Option<u8> {
        self.get(setting).parse().ok()
    }

    /// An option from 0 to 10, as 0 to 1.
    pub fn level(&self, setting: Setting) -> f32 {
        self.place(setting) as f32 / 10.0
    }

    fn typed<T: FromStr + Default>(&self, setting: Setting) -> T {
        self.get(setting).parse().unwrap_or_default()
    }

    /// The window size and projection of Classic.
    pub fn view(&self) -> View {
        self.typed(Setting::View)
    }

    /// The violence model.
    pub fn gore(&self) -> Gore {
        self.typed(Setting::Gore)
    }

    /// The floor and the ceiling.
    pub fn surfaces(&self) -> [Surface; 2] {
        [Setting::Floor, Setting::Ceiling].map(|setting| self.typed(setting))
    }

    /// What each of two players at one screen uses.
    pub fn devices(&self) -> [Device; 2] {
        [Setting::PlayerOne, Setting::PlayerTwo].map(|setting| Device::VARIANTS[self.place(setting)])
    }

    /// What to tell the mixer. The volumes are squared, which is nearer to how loud they seem.
    pub fn levels(&self) -> Command {
        let gain = |setting| if self.is_on(Setting::Mute) { 0.0 } else { self.level(setting).powi(2) };
        let separation = self.level(Setting::Stereo);
        Command::Levels {
            music: gain(Setting::MusicVolume),
            effects: gain(Setting::EffectsVolume),
            separation,
        }
    }

    fn find(setting: Setting, value: &str) -> Option<u8> {
        setting.values().iter().position(|&known| known == value).map(|place| place as u8)
    }

    /// Chooses as the player would. `None` if there is no such value.
    pub fn choose(&mut self, setting: Setting, value: &str) -> Option<()> {
        (self.chosen[setting as usize], self.imposed[setting as usize]) =
            (Some(Self::find(setting, value)?), None);
        Some(())
    }

    /// Sets an option without its being kept.
    pub fn impose(&mut self, setting: Setting, value: &str) -> Option<()> {
        self.imposed[setting as usize] = Some(Self::find(setting, value)?);
        Some(())
    }

    /// Changes what an option is until the player chooses.
    pub fn suggest(&mut self, setting: Setting, value: &str) -> Option<()> {
        self.defaults[setting as usize] = Self::find(setting, value)?;
        Some(())
    }

    /// Moves to the next value or the one before, and round unless it is a scale. Two players never get the same
    /// device.
    pub fn step(&mut self, setting: Setting, forwards: bool) {
        let values = setting.values();
        let (next, count) =
            (self.place(setting) as isize + if forwards { 1 } else { -1 }, values.len() as isize);
        let place = if setting.is_scale() { next.clamp(0, count - 1) } else { next.rem_euclid(count) };
        self.choose(setting, values[place as usize]);
        let [one, two] = self.devices();
        if matches!(setting, Setting::PlayerOne | Setting::PlayerTwo) && one.clashes_with(two) {
            self.step(setting, forwards);
        }
    }

    /// Takes what `to_string` wrote. Lines that it does not know, as from a later release, are passed over.
    pub fn restore(&mut self, text: &str) {
        for line in text.lines() {
            match *line.split_whitespace().collect::<Vec<_>>() {
                ["key", action, ref codes @ ..] => {
                    if let Ok(action) = action.parse() {
                        self.bindings.set(action, codes);
                    }
                }
                [name, value] => _ = Setting::named(name).and_then(|setting| self.choose(setting, value)),
                _ => {}
            }
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADER}")?;
        for (&setting, place) in Setting::ALL.iter().zip(self.chosen) {
            if let Some(place) = place {
                writeln!(out, "{} {}", setting.name(), setting.values()[usize::from(place)])?;
            }
        }
        for &action in Action::VARIANTS {
            write!(out, "key {}", <&str>::from(action))?;
            for code in self.bindings.keys(action) {
                write!(out, " {code}")?;
            }
            out.write_char('\n')?;
        }
        Ok(())
    }
}
