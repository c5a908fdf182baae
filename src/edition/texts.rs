//! The words that an edition's executable held.

use strum::VariantArray;

/// An edition's own words. The story is in its script.
#[derive(Clone, Copy)]
pub struct Texts {
    /// The name of data that does not name itself.
    pub title: &'static str,
    /// The names of other games that play as this edition, each after a file that gives it away. The first wins.
    pub other_titles: &'static [(&'static str, &'static str)],
    /// The lines of the about screen.
    pub credits: &'static [&'static str],
    /// What its menus call things.
    pub menu: MenuWords,
    /// What follows "play" for each combat series, which are numbered from 1. Each has the floor and ceiling of its number.
    pub series: &'static [&'static str],
    /// A message's words. Their length is part of the digested state.
    pub message: fn(Message) -> &'static str,
}

/// The words of the menus that differ between the games, in capitals.
#[derive(Clone, Copy)]
pub struct MenuWords {
    /// The item that leads to the about screen.
    pub about: &'static str,
    /// The option that chooses what becomes of gibs.
    pub gore: &'static str,
    /// Its values, each after the name that it is stored under, if the game renames them.
    pub gore_values: &'static [(&'static str, &'static str)],
}

/// Something that the HUD tells a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Message {
    /// They picked up health.
    Health,
    /// They picked up another weapon.
    NewWeapon,
    /// Their weapon fires faster.
    Boost,
    /// It fires as fast as it can.
    FullBoost,
    /// It fires two ways for a while.
    Mega,
    /// It fires three ways for a while.
    Overkill,
    /// It fires one way again.
    MegaOut,
    /// They picked up the thermo glasses.
    Thermo,
    /// The glasses have run out.
    ThermoOut,
    /// They are invisible.
    Invisibility,
    /// They are visible again.
    InvisibilityOut,
    /// They are growing into a giant.
    Hyper,
    /// They are shrinking back.
    HyperOut,
    /// Their bullets bounce once more.
    Bouncy,
    /// They won a round of combat.
    Winner,
    /// They lost one.
    Loser,
    /// They have no lives left.
    GameOver,
}
