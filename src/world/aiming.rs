//! Help with aiming: a shot that would just miss is turned towards its target.

use super::weapons::BULLET_RADIUS;
use super::{Object, World};
use crate::machine::{Ptr, Word, tables};

/// The most that a shot is turned, in 256ths of a circle: 14 degrees.
const MOST_TURN: i16 = 10;
/// As far as a player can see.
const REACH: u32 = 2048;
/// A path is tried for walls at points this far apart, between which no wall fits.
const STRIDE: i16 = BULLET_RADIUS;

/// How far to the right of a player's heading to fire a shot of the groups `is`.
///
/// It goes to the target that is nearest to straight ahead, of those that no wall covers.
pub fn correction(world: &mut World, player: Ptr<Object>, is: i16) -> i16 {
    if !world.state.difficulty.aim_help {
        return 0;
    }
    let (mut best, mut cursor) = (None, world.objects.first(&world.mem));
    while let Some(target) = cursor {
        let (me, other) = (&world.mem[player], &world.mem[target]);
        let turn = i16::from((me.heading_to(other) - me.heading.whole()).get() as i8);
        let is_target = other.touches & is != 0 && other.invisible <= 0;
        if is_target
            && me.distance_squared_to(other) < REACH.pow(2)
            && turn.abs() < best.map_or(MOST_TURN + 1, i16::abs)
            && is_exposed(world, player, target)
        {
            best = Some(turn);
        }
        cursor = world.objects.after(&world.mem, target);
    }
    best.unwrap_or(0)
}

/// Whether a bullet would reach the target before a wall.
fn is_exposed(world: &mut World, player: Ptr<Object>, target: Ptr<Object>) -> bool {
    let (me, other) = (&world.mem[player], &world.mem[target]);
    let gap = me.distance_squared_to(other).isqrt().saturating_sub(other.radius.unsigned().into());
    let (step, mut place) = (tables::rotation(me.heading_to(other)).ahead(STRIDE.into()), me.position());
    (0..gap / STRIDE as u32).all(|_| {
        place = [place[0] + step[0], place[1] + step[1]];
        world.wall_within(Word::new(BULLET_RADIUS), place).is_none()
    })
}
