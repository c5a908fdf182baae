//! The options, and what each is set to.

mod as_in_1995;
mod difficulty;
mod layers;
mod row;
mod table;
mod text;

use std::str::FromStr;

use strum::VariantArray;

use self::layers::Layers;
pub use self::row::{Needs, OptionsPage};
pub use self::table::Setting;
use super::controls::{Bindings, Device};
use super::hints::HintSet;
use crate::audio::Command;
use crate::view::{Size, Surface, View};
use crate::world::Gore;

/// What each option is set to, and which keys do what. `to_string` gives the text for a host to store.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    layers: [Layers; Setting::ALL.len()],
    /// A size that the host has fixed, in place of Resolution and Shape. It is not stored.
    pub size: Option<Size>,
    /// Whether the host wants levels with no HUD, panel or words over them, as for a video. It is not stored.
    pub hides_hud: bool,
    /// Which keys do what.
    pub bindings: Bindings,
    /// The first-time hints that have been shown.
    pub(crate) seen_hints: HintSet,
    /// A line for each model of gamepad. `gamepads/profile.rs` reads them.
    pub(crate) pads: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        let layers = std::array::from_fn(|number| Layers::new(Setting::ALL[number].row()));
        Self {
            layers,
            size: None,
            hides_hud: false,
            bindings: Bindings::default(),
            seen_hints: HintSet::default(),
            pads: Vec::new(),
        }
    }
}

impl Settings {
    fn place(&self, setting: Setting) -> usize {
        let layers = self.layers[setting as usize];
        layers.decided(setting.row()).unwrap_or(layers.default).into()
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
        self.layers[setting as usize].decided(setting.row()).is_some()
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

    /// Whether muzzle flashes and stray sprites are left out.
    pub fn has_fewer_flashes(&self) -> bool {
        self.get(Setting::Flashes) != "full"
    }

    /// How many of the first-time hints have been shown.
    pub fn hints_seen(&self) -> u32 {
        self.seen_hints.count()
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
        self.layers[setting as usize].choose(Self::find(setting, value)?);
        Some(())
    }

    /// Sets an option without its being kept.
    pub fn impose(&mut self, setting: Setting, value: &str) -> Option<()> {
        self.layers[setting as usize].impose(Self::find(setting, value)?);
        Some(())
    }

    /// Changes what an option is until the player chooses.
    pub fn suggest(&mut self, setting: Setting, value: &str) -> Option<()> {
        self.layers[setting as usize].default = Self::find(setting, value)?;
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
}
