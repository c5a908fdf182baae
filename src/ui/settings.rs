//! The options, and the text in which a host keeps them between visits.

use std::fmt::{self, Write};
use std::str::FromStr;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::controls::{Action, Bindings, Device};
use crate::audio::Command;
use crate::view::{Surface, View};
use crate::world::Gore;

const HEADER: &str = "gloom-settings 1";

/// An option. Its name in kebab case, and the names of its choices, are what is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[doc(hidden)]
pub enum Setting {
    Renderer,
    View,
    Floor,
    Ceiling,
    Scaling,
    SmoothFrames,
    FewerFlashes,
    FlashLimit,
    Gore,
    HoldToFire,
    Sensitivity,
    PlayerOne,
    PlayerTwo,
    EffectsVolume,
    MusicVolume,
    Mute,
    Stereo,
    MusicInLevels,
    FieldOfView,
    Brightness,
    RenderScale,
    Lights,
    Shadows,
    Bloom,
    Fog,
    Textures,
    LookUpAndDown,
}

const SWITCH: &[&str] = &["off", "on"];
const TENTHS: &[&str] = &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const SURFACES: &[&str] = &["textured", "shaded", "off"];
const DEVICES: &[&str] = &["wasd", "arrows", "keys-and-mouse", "gamepad-1", "gamepad-2"];

impl Setting {
    /// Its choices, and the place of the default among them.
    fn choices(self) -> (&'static [&'static str], u8) {
        match self {
            Self::Renderer => (&["classic", "rebirth"], 0),
            Self::View => (&["deluxe", "wide", "amiga", "amiga-full"], 0),
            Self::Floor | Self::Ceiling => (SURFACES, 0),
            Self::Scaling => (&["sharp", "fill", "crt"], 0),
            Self::Gore => (&["meaty", "messy"], 0),
            Self::PlayerOne => (DEVICES, 0),
            Self::PlayerTwo => (DEVICES, 1),
            Self::Sensitivity | Self::Brightness => (TENTHS, 5),
            Self::EffectsVolume => (TENTHS, 10),
            Self::MusicVolume => (TENTHS, 8),
            Self::Stereo => (TENTHS, 4),
            Self::FieldOfView => (&["60", "65", "70", "75", "80", "86", "95", "105"], 3),
            Self::RenderScale => (&["auto", "100", "75", "50", "35"], 0),
            Self::Textures => (&["original", "smooth"], 0),
            Self::FewerFlashes | Self::Mute | Self::MusicInLevels | Self::LookUpAndDown => (SWITCH, 0),
            Self::SmoothFrames
            | Self::FlashLimit
            | Self::HoldToFire
            | Self::Lights
            | Self::Shadows
            | Self::Bloom
            | Self::Fog => (SWITCH, 1),
        }
    }

    /// Whether its choices go from less to more, and so have two ends.
    fn is_scale(self) -> bool {
        self.choices().0.iter().any(|choice| choice.parse::<u8>().is_ok())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// Each option's place among its choices; `None` until the player chooses.
    chosen: [Option<u8>; Setting::VARIANTS.len()],
    /// What holds until then: the host's defaults, such as fewer flashes under `prefers-reduced-motion`.
    defaults: [u8; Setting::VARIANTS.len()],
    /// For this visit only, as a URL parameter asks. Choosing takes its place.
    imposed: [Option<u8>; Setting::VARIANTS.len()],
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        let defaults = std::array::from_fn(|number| Setting::VARIANTS[number].choices().1);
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

    /// The name of an option's present choice.
    pub fn get(&self, setting: Setting) -> &'static str {
        setting.choices().0[self.place(setting)]
    }

    /// Whether an option with two choices has its second: `on`, `rebirth`, `smooth`.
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

    pub fn view(&self) -> View {
        self.typed(Setting::View)
    }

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

    fn find(setting: Setting, choice: &str) -> Option<u8> {
        setting.choices().0.iter().position(|&known| known == choice).map(|place| place as u8)
    }

    /// Chooses as the player would. `None` if there is no such choice.
    pub fn choose(&mut self, setting: Setting, choice: &str) -> Option<()> {
        (self.chosen[setting as usize], self.imposed[setting as usize]) =
            (Some(Self::find(setting, choice)?), None);
        Some(())
    }

    /// Sets an option without its being kept.
    pub fn impose(&mut self, setting: Setting, choice: &str) -> Option<()> {
        self.imposed[setting as usize] = Some(Self::find(setting, choice)?);
        Some(())
    }

    /// Changes what an option is until the player chooses.
    pub fn suggest(&mut self, setting: Setting, choice: &str) -> Option<()> {
        self.defaults[setting as usize] = Self::find(setting, choice)?;
        Some(())
    }

    /// Moves to the next choice or the one before, and round unless it is a scale. Two players never get the same
    /// device.
    pub fn step(&mut self, setting: Setting, forwards: bool) {
        let choices = setting.choices().0;
        let (next, count) =
            (self.place(setting) as isize + if forwards { 1 } else { -1 }, choices.len() as isize);
        let place = if setting.is_scale() { next.clamp(0, count - 1) } else { next.rem_euclid(count) };
        self.choose(setting, choices[place as usize]);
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
                    action.parse().into_iter().for_each(|action| self.bindings.set(action, codes))
                }
                [name, choice] => _ = name.parse().map(|setting| self.choose(setting, choice)),
                _ => {}
            }
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADER}")?;
        for (&setting, place) in Setting::VARIANTS.iter().zip(self.chosen) {
            if let Some(place) = place {
                writeln!(out, "{} {}", <&str>::from(setting), setting.choices().0[usize::from(place)])?;
            }
        }
        for &action in Action::VARIANTS {
            write!(out, "key {}", <&str>::from(action))?;
            self.bindings.keys(action).iter().try_for_each(|code| write!(out, " {code}"))?;
            out.write_char('\n')?;
        }
        Ok(())
    }
}
