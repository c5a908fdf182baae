//! What a player has chosen for one model of gamepad, and its stored form.
//!
//! It is a line among the options. The first word is `pad:`, then `standard:` or `other:`, then the model's name.
//! The others, in any order, are the dead zone and what differs from the model's default:
//!
//! ```text
//! pad:other:Competition_Pro dead-zone=25 b1=menu a2+=fire h9.0=none
//! ```

use super::role::Role;
use super::source::Source;

/// In percent of a stick's travel.
pub const DEAD_ZONES: std::ops::RangeInclusive<u8> = 5..=60;
/// The one that the standard layout is played with.
pub const USUAL_DEAD_ZONE: u8 = 15;
const LONGEST_NAME: usize = 120;

pub struct Profile {
    pub dead_zone: u8,
    choices: Vec<(Source, Option<Role>)>,
}

/// A model's line among the options, which another gamepad of that model or the host may change at any time.
pub struct Line {
    key: String,
    /// The words after the key, as they were last seen.
    words: String,
}

impl Line {
    pub fn new(name: &str, is_standard: bool) -> Self {
        Self { key: key(name, is_standard), words: String::new() }
    }

    /// Its profile, if that has changed since the last call of this or of [`Self::write`].
    pub fn news(&mut self, lines: &[String]) -> Option<Profile> {
        let words = lines.iter().rev().find_map(|line| line.strip_prefix(&self.key)).unwrap_or_default();
        (words != self.words).then(|| {
            self.words = words.to_owned();
            Profile::read(words)
        })
    }

    pub fn write(&mut self, lines: &mut Vec<String>, profile: &Profile) {
        self.words = profile.words();
        lines.retain(|line| !line.starts_with(&self.key));
        lines.push(self.key.clone() + &self.words);
    }
}

/// The first word of a model's line, with the space after it.
fn key(name: &str, is_standard: bool) -> String {
    let mut key = String::from(if is_standard { "pad:standard:" } else { "pad:other:" });
    key.extend(
        name.chars()
            .take(LONGEST_NAME)
            .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }),
    );
    key + " "
}

impl Profile {
    /// Reads the words after the first, and skips any that it does not know.
    pub fn read(words: &str) -> Self {
        let mut profile = Self { dead_zone: USUAL_DEAD_ZONE, choices: Vec::new() };
        for (subject, value) in words.split(' ').filter_map(|word| word.split_once('=')) {
            if let Some(source) = Source::of_word(subject) {
                if value == "none" || Role::named(value).is_some() {
                    profile.choose(source, Role::named(value));
                }
            } else if let ("dead-zone", Ok(percent)) = (subject, value.parse()) {
                profile.set_dead_zone(percent);
            }
        }
        profile
    }

    fn words(&self) -> String {
        let mut words = format!("dead-zone={}", self.dead_zone);
        for (source, role) in &self.choices {
            words += &format!(" {}={}", source.word(), role.map_or("none", |role| role.row().name));
        }
        words
    }

    pub fn set_dead_zone(&mut self, percent: u8) {
        self.dead_zone = percent.clamp(*DEAD_ZONES.start(), *DEAD_ZONES.end());
    }

    /// `None` if the player has left it alone.
    pub fn choice(&self, source: Source) -> Option<Option<Role>> {
        self.choices.iter().find(|choice| choice.0 == source).map(|choice| choice.1)
    }

    pub fn choose(&mut self, source: Source, role: Option<Role>) {
        self.choices.retain(|choice| choice.0 != source);
        self.choices.push((source, role));
    }

    pub fn has_choices(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Moves the edge of this dead zone to that of the usual one.
    pub fn past_dead_zone(&self, lean: f32) -> f32 {
        let [own, usual] = [self.dead_zone, USUAL_DEAD_ZONE].map(|percent| f32::from(percent) / 100.0);
        if lean > own { 1.0 - (1.0 - lean) * (1.0 - usual) / (1.0 - own) } else { 0.0 }
    }
}
