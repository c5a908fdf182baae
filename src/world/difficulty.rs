//! How hard a game is: the skill and the three assists, and the table of what each skill does.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Mode, Object, Role, World, player};
use crate::machine::{Ptr, Word};

/// The tables count in quarters.
const WHOLE: u8 = 4;

/// How hard the monsters hit, and how soon they fall.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// Players take a quarter of the damage, and monsters twice as much.
    Easiest,
    /// Players take half of the damage, and monsters half as much again.
    Easy,
    /// As the game was made.
    #[default]
    Original,
    /// Players take half as much damage again, and monsters three quarters.
    Hard,
}

/// How much of a blow's damage is taken, in quarters.
struct Damage {
    to_players: u8,
    to_monsters: u8,
}

impl Skill {
    const fn damage(self) -> Damage {
        match self {
            Self::Easiest => Damage { to_players: 1, to_monsters: 8 },
            Self::Easy => Damage { to_players: 2, to_monsters: 6 },
            Self::Original => Damage { to_players: WHOLE, to_monsters: WHOLE },
            Self::Hard => Damage { to_players: 6, to_monsters: 3 },
        }
    }
}

/// How fast the ticks come. What happens in each is the same at any speed.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Speed {
    /// 12½ ticks a second.
    Half = 2,
    /// 18¾ ticks a second.
    ThreeQuarters = 3,
    /// 25 ticks a second.
    #[default]
    Full = 4,
}

impl Speed {
    /// How much of the game's time passes in this much real time.
    pub fn game_time(self, real: Duration) -> Duration {
        real * self as u32 / WHOLE.into()
    }

    /// How much real time this much of the game's takes.
    pub fn real_time(self, game: Duration) -> Duration {
        game * WHOLE.into() / self as u32
    }
}

/// The skill and the assists. The default is the original game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Difficulty {
    /// How hard the monsters are.
    pub skill: Skill,
    /// How fast the game runs.
    pub speed: Speed,
    /// Whether a shot that would just miss is turned towards its target.
    pub aim_help: bool,
    /// Whether dying costs no life.
    pub endless_lives: bool,
}

/// One part of a [`Difficulty`], as a log or an option gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Adjustment {
    Skill(Skill),
    Speed(Speed),
    AimHelp(bool),
    EndlessLives(bool),
}

impl Adjustment {
    /// Its name and its value, which are the same in a log and in the options.
    pub fn spelling(self) -> [&'static str; 2] {
        let switch = |is_on| if is_on { "on" } else { "off" };
        match self {
            Self::Skill(skill) => ["skill", skill.into()],
            Self::Speed(speed) => ["speed", speed.into()],
            Self::AimHelp(is_on) => ["aim-help", switch(is_on)],
            Self::EndlessLives(is_on) => ["endless-lives", switch(is_on)],
        }
    }
}

impl Difficulty {
    /// Whether it is the game as it was made.
    pub fn is_original(self) -> bool {
        self == Self::default()
    }

    /// Whether any of the three assists is on.
    pub fn is_assisted(self) -> bool {
        !Self { skill: Skill::Original, ..self }.is_original()
    }

    /// The lower skill and the slower speed of the two, with every assist that either has.
    pub fn easiest_of(self, other: Self) -> Self {
        Self {
            skill: self.skill.min(other.skill),
            speed: self.speed.min(other.speed),
            aim_help: self.aim_help || other.aim_help,
            endless_lives: self.endless_lives || other.endless_lives,
        }
    }

    /// A word or a few for each way in which it differs from the original, such as "easy" and "half speed".
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.changes_from(Self::default()).map(|part| match part {
            Adjustment::Skill(skill) => skill.into(),
            Adjustment::Speed(Speed::Half) => "half speed",
            Adjustment::Speed(_) => "three quarters speed",
            Adjustment::AimHelp(_) => "help with aiming",
            Adjustment::EndlessLives(_) => "endless lives",
        })
    }

    pub(crate) fn parts(self) -> [Adjustment; 4] {
        let Self { skill, speed, aim_help, endless_lives } = self;
        [
            Adjustment::Skill(skill),
            Adjustment::Speed(speed),
            Adjustment::AimHelp(aim_help),
            Adjustment::EndlessLives(endless_lives),
        ]
    }

    /// What turns an earlier difficulty into this one.
    pub(crate) fn changes_from(self, earlier: Self) -> impl Iterator<Item = Adjustment> {
        self.parts().into_iter().filter(move |&part| earlier.with(part) != earlier)
    }

    pub(crate) fn with(self, part: Adjustment) -> Self {
        match part {
            Adjustment::Skill(skill) => Self { skill, ..self },
            Adjustment::Speed(speed) => Self { speed, ..self },
            Adjustment::AimHelp(aim_help) => Self { aim_help, ..self },
            Adjustment::EndlessLives(endless_lives) => Self { endless_lives, ..self },
        }
    }

    /// What holds of it in a mode. Combat is between equals, and must end.
    pub(crate) fn in_mode(self, mode: Mode) -> Self {
        if mode == Mode::Combat {
            Self { skill: Skill::Original, endless_lives: false, ..self }
        } else {
            self
        }
    }
}

/// The quarters of a point that blows have left over: for each player, and for all the monsters together.
pub(super) type Leftovers = [u8; 3];

impl World {
    /// Changes the difficulty between two ticks.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.state.difficulty = difficulty.in_mode(self.mode);
        if self.state.difficulty.endless_lives {
            player::death::revive_the_fallen(self);
        }
    }

    /// What a blow takes from an object's health. Parts of a point are carried over to the next blow.
    pub(super) fn soften(&mut self, damage: Word, victim: Ptr<Object>) -> Word {
        let (row, victim) = (self.state.difficulty.skill.damage(), &self.mem[victim]);
        let (share, leftover) = match victim.role.get() {
            Role::Player => (row.to_players, &mut self.state.leftovers[victim.player_number.index()]),
            Role::Monster => (row.to_monsters, &mut self.state.leftovers[2]),
            _ => return damage,
        };
        let quarters = i32::from(damage.get()) * i32::from(share) + i32::from(*leftover);
        *leftover = quarters.rem_euclid(WHOLE.into()) as u8;
        Word::new(quarters.div_euclid(WHOLE.into()).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }
}
