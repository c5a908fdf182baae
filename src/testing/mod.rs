//! What the unit tests share.

mod folders;

pub use folders::*;

use crate::machine::Mem;
use crate::world::{Setup, World};
use crate::{GameData, Input};

/// The built-in game, made once.
pub fn builtin_data() -> GameData {
    static DATA: std::sync::LazyLock<GameData> = std::sync::LazyLock::new(crate::builtin::game);
    DATA.clone()
}

/// The built-in game's first level, before its first tick.
pub fn builtin_world(mode: crate::Mode) -> World {
    let setup = Setup { map: "map1_1".into(), tile: "1".into(), mode, ..Setup::default() };
    World::load(Mem::new(), &builtin_data(), &setup).unwrap()
}

/// Gloom's data if it is there, and otherwise the built-in game's.
pub fn any_data() -> GameData {
    if has_gloom() { gloom_data().unwrap() } else { builtin_data() }
}

/// Any input but a cheat, leaning towards walking forward.
pub fn random_input(random: &mut fastrand::Rng) -> Input {
    let turn = if random.bool() { random.i16(-2000..2000) } else { 0 };
    let [forward, steer, sidestep] = [random.i8(-1..=4).signum(), random.i8(-1..=1), random.i8(-1..=1)];
    Input { forward, steer, sidestep, fire: random.bool(), turn, cheat: None }
}
