//! First-time hints: what a pick-up does, said once as it is taken.

use std::fmt;
use std::time::Duration;

use super::guide::Topic;
use crate::edition::Message;
use crate::world::Object;

/// Long enough to read two lines in a fight.
const SHOWN_FOR: Duration = Duration::from_secs(7);
/// When another is waiting.
const HURRIED: Duration = Duration::from_millis(3500);

/// Each with the name under which it is stored as seen.
const HINTS: [(Topic, &str); 12] = [
    (Topic::Health, "hint-health"),
    (Topic::Weapon(0), "hint-weapon-1"),
    (Topic::Weapon(1), "hint-weapon-2"),
    (Topic::Weapon(2), "hint-weapon-3"),
    (Topic::Weapon(3), "hint-weapon-4"),
    (Topic::Weapon(4), "hint-weapon-5"),
    (Topic::Boost, "hint-boost"),
    (Topic::Mega, "hint-mega"),
    (Topic::Thermo, "hint-thermo"),
    (Topic::Invisibility, "hint-invisibility"),
    (Topic::Hyper, "hint-hyper"),
    (Topic::Bounce, "hint-bounce"),
];
/// What follows such a name in the stored options.
pub const SEEN: &str = "seen";

/// Some of the hints, with a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct HintSet(u16);

impl HintSet {
    fn of(is_wanted: impl Fn(&(Topic, &str)) -> bool) -> Self {
        Self(HINTS.iter().position(is_wanted).map_or(0, |place| 1 << place))
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Adds the hint of this name, if there is one.
    pub fn restore(&mut self, name: &str) {
        self.0 |= Self::of(|&(_, known)| known == name).0;
    }
}

/// A line each, so that two tabs can each add their own.
impl fmt::Display for HintSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut members = HINTS.iter().enumerate().filter(|(place, _)| self.0 >> place & 1 == 1);
        members.try_for_each(|(_, (_, name))| writeln!(out, "{name} {SEEN}"))
    }
}

/// The hints in one player's window. One counts as seen only once it has been shown.
#[derive(Default)]
pub struct Hints {
    /// With the time for which it has been showing.
    showing: Option<(Topic, Duration)>,
    waiting: HintSet,
}

impl Hints {
    pub fn showing(&self) -> Option<Topic> {
        self.showing.map(|(topic, _)| topic)
    }

    /// Lets time pass for a player, and adds to `seen` a hint that begins.
    pub fn advance(&mut self, elapsed: Duration, player: &Object, seen: &mut HintSet) {
        let taken = just_taken(player);
        self.waiting.0 = (self.waiting.0 | HintSet::of(|&(topic, _)| Some(topic) == taken).0) & !seen.0;
        let limit = if self.waiting.0 == 0 { SHOWN_FOR } else { HURRIED };
        self.showing =
            self.showing.map(|(topic, age)| (topic, age + elapsed)).filter(|&(_, age)| age < limit);
        if self.showing.is_none() && self.waiting.0 != 0 {
            let next = self.waiting.0.trailing_zeros();
            self.showing = Some((HINTS[next as usize].0, Duration::ZERO));
            seen.0 |= 1 << next;
        }
    }
}

/// What the HUD's message says that a player has picked up.
fn just_taken(player: &Object) -> Option<Topic> {
    Some(match player.current_message()? {
        Message::Health => Topic::Health,
        Message::NewWeapon => Topic::Weapon(player.weapon.get() as u8),
        Message::Boost | Message::FullBoost => Topic::Boost,
        Message::Mega | Message::Overkill => Topic::Mega,
        Message::Thermo => Topic::Thermo,
        Message::Invisibility => Topic::Invisibility,
        Message::Hyper => Topic::Hyper,
        Message::Bouncy => Topic::Bounce,
        _ => return None,
    })
}
