//! Which keys do what. Keys are physical, named as `KeyboardEvent.code` names them, plus `Mouse0` to `Mouse4`.

use strum::{EnumString, IntoStaticStr, VariantArray};

/// Something that a key can be bound to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(
    all(feature = "web", target_arch = "wasm32"),
    derive(tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    /// Walks forwards.
    Forward,
    /// Walks backwards.
    Back,
    /// Side-steps to the left.
    StepLeft,
    /// Side-steps to the right.
    StepRight,
    /// Turns to the left.
    TurnLeft,
    /// Turns to the right.
    TurnRight,
    /// Makes the turning keys side-step, as the original's second button does.
    Strafe,
    /// Shoots.
    Fire,
    /// Takes ticks back for as long as it is held.
    Rewind,
    /// Changes between Classic and Rebirth.
    SwitchView,
    /// Turns the sound off or on.
    Mute,
    /// Opens the pause menu. Escape always does this too.
    Menu,
    /// Opens or closes the automap.
    Map,
    /// Shows less of the automap, larger.
    ZoomIn,
    /// Shows more of it.
    ZoomOut,
    /// Asks the host to save the picture.
    Screenshot,
}

impl Action {
    /// Whether it moves a player or fires.
    pub fn steers(self) -> bool {
        self as usize <= Self::Fire as usize
    }

    /// Whether it opens, closes or zooms the automap.
    pub fn works_map(self) -> bool {
        matches!(self, Self::Map | Self::ZoomIn | Self::ZoomOut)
    }
}

/// What one of two players at one screen plays with, in the order of the option's choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Device {
    LeftKeys,
    RightKeys,
    KeysAndMouse,
    FirstPad,
    SecondPad,
}

const CLICK: &str = "Mouse0";

/// Each action's keys, in [`Action`]'s order. None is Ctrl, Alt or Meta, with which a key makes a browser shortcut.
#[rustfmt::skip]
const DEFAULTS: [&[&str]; Action::VARIANTS.len()] = [
    &["KeyW", "ArrowUp"], &["KeyS", "ArrowDown"], &["KeyA"], &["KeyD"],
    &["ArrowLeft", "KeyQ"], &["ArrowRight", "KeyE"], &["ShiftLeft"], &["Space", "Mouse0"],
    &["KeyR", "Backspace"], &["KeyV"], &["KeyM"], &["KeyP"],
    &["KeyN"], &["Equal", "NumpadAdd"], &["Minus", "NumpadSubtract"], &["KeyI"],
];

/// The halves of the keyboard, as far as [`Action::Fire`].
#[rustfmt::skip]
const HALVES: [[&[&str]; 8]; 2] = [
    [&["KeyW"], &["KeyS"], &["KeyQ"], &["KeyE"], &["KeyA"], &["KeyD"], &["ShiftLeft"], &["Space", "KeyF"]],
    [
        &["ArrowUp"], &["ArrowDown"], &["Comma"], &["Period"], &["ArrowLeft"], &["ArrowRight"], &["Slash"],
        &["Enter", "ShiftRight"],
    ],
];

/// What opens the map of each half's player alone.
const HALVES_MAP_KEYS: [&[&str]; 2] = [&["KeyC"], &["KeyL"]];

impl Device {
    /// What a key does on half of the keyboard.
    pub(super) fn half_action(self, code: &str) -> Option<Action> {
        let is_its_key = |&action: &Action| self.half_keys(action).is_some_and(|codes| codes.contains(&code));
        Action::VARIANTS.iter().copied().find(is_its_key)
    }

    /// An action's keys on half of the keyboard.
    pub(super) fn half_keys(self, action: Action) -> Option<&'static [&'static str]> {
        match action {
            Action::Map => HALVES_MAP_KEYS.get(self as usize),
            _ => HALVES.get(self as usize)?.get(action as usize),
        }
        .copied()
    }

    pub fn clashes_with(self, other: Self) -> bool {
        self == other || [(self, other), (other, self)].contains(&(Self::LeftKeys, Self::KeysAndMouse))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bindings([Vec<String>; Action::VARIANTS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(DEFAULTS.map(|codes| codes.iter().map(|&code| code.to_owned()).collect()))
    }
}

impl Bindings {
    pub fn keys(&self, action: Action) -> &[String] {
        &self.0[action as usize]
    }

    /// An action's keys, and for fire the left mouse button too, unless that has been given another use.
    pub fn keys_and_click(&self, action: Action) -> impl Iterator<Item = &str> {
        let is_click_free = action == Action::Fire && self.0.iter().flatten().all(|code| code != CLICK);
        self.keys(action).iter().map(String::as_str).chain(is_click_free.then_some(CLICK))
    }

    pub fn action(&self, code: &str) -> Option<Action> {
        Action::VARIANTS
            .iter()
            .copied()
            .find(|&action| self.keys_and_click(action).any(|bound| bound == code))
    }

    /// Gives an action its stored keys, and takes them from any action that has since come to have them by default.
    pub fn set(&mut self, action: Action, codes: &[&str]) {
        for others in &mut self.0 {
            others.retain(|bound| !codes.contains(&bound.as_str()));
        }
        self.0[action as usize] = codes.iter().take(2).map(|&code| code.to_owned()).collect();
    }

    /// Makes a key the action's first, and takes it from any other. The action's last first key stays as its
    /// second, except that a key never pushes out a mouse button.
    pub fn bind(&mut self, action: Action, code: &str) {
        for codes in &mut self.0 {
            codes.retain(|bound| bound != code);
        }
        let is_button = |code: &str| code.starts_with("Mouse");
        let needs_its_place = |old: &String| is_button(old) && !(action == Action::Fire && old == CLICK);
        let old = &self.0[action as usize];
        let second = old.iter().find(|old| needs_its_place(old) && !is_button(code)).or(old.first());
        self.0[action as usize] = std::iter::once(code.to_owned()).chain(second.cloned()).collect();
    }
}
