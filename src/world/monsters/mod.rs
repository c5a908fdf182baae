//! The monsters, and the habits that they share.

pub mod brawler;
pub mod deathhead;
pub mod dragon;
pub mod ghoul;
pub mod gunner;
pub mod hurt;

pub use deathhead::SoulSuck;

use super::{Object, World};
use crate::machine::{Ptr, Word, tables};

const QUARTER_TURN: i16 = 64;
const HALF_TURN: i16 = 128;

/// The nearer player who is alive (`pickplayer`).
fn quarry(world: &World, monster: Ptr<Object>) -> Ptr<Object> {
    let &[first, second] = world.players.as_slice() else { return world.players[0] };
    let (me, one, two) = (&world.mem[monster], &world.mem[first], &world.mem[second]);
    let first_is_better =
        one.health != 0 && (two.health == 0 || me.distance_squared_to(one) < me.distance_squared_to(two));
    if first_is_better { first } else { second }
}

/// The quarry, and its heading from here: a guess, if it is invisible (`pickcalc`).
fn sight(world: &mut World, monster: Ptr<Object>) -> (Ptr<Object>, Word) {
    let player = quarry(world, monster);
    let mut heading = world.mem[monster].heading_to(&world.mem[player]);
    if world.mem[player].invisible != 0 {
        heading = (heading + world.state.random.spread(32)) & 255;
    }
    (player, heading)
}

fn face_quarry(world: &mut World, monster: Ptr<Object>) {
    let (_, heading) = sight(world, monster);
    world.mem[monster].face(heading);
}

/// How far an object faces from a heading, measured the long way when north lies between them.
fn misalignment(object: &Object, heading: Word) -> Word {
    ((object.heading.whole() & 255) - heading).abs()
}

/// `monstermove`.
fn walk(world: &mut World, monster: Ptr<Object>) {
    if world.advance(monster) { world.mem[monster].stride() } else { turn_from_wall(world, monster) }
}

/// Tries one side, then the other, then the way back (`monsterfix`).
fn turn_from_wall(world: &mut World, monster: Ptr<Object>) {
    let side = if world.state.random.word() < 0 { -QUARTER_TURN } else { QUARTER_TURN };
    let Object { heading, previous_heading, .. } = world.mem[monster];
    for heading in [heading.whole() + side, heading.whole() + side + HALF_TURN, previous_heading + HALF_TURN]
    {
        world.mem[monster].face(heading);
        if world.advance(monster) {
            break;
        }
    }
    world.mem[monster].stride();
}

/// Floats up and down by 16 units around a height.
fn hover(me: &mut Object, rate: i16, height: i16) {
    me.bob_or_shots += rate;
    me.y.set_whole(tables::rotation(me.bob_or_shots).cos().times(16).whole() - height);
}
