//! The monsters that wander and stop to shoot: marine, phantom, demon and terra.

use super::{face_quarry, misalignment, sight, walk};
use crate::machine::{Fixed, Ptr, Word};
use crate::world::behaviour::Logic;
use crate::world::weapons::{self, Shot, shoot};
use crate::world::{Object, Sound, World};

const ATTACK_FRAME: i16 = 5;
const PAUSE_TICKS: i16 = 7;
const MARINE_SHOT: Shot = Shot { looks: 0, health: 1, damage: 1, speed: 20 };
const PHANTOM_SHOT: Shot = Shot { looks: 2, health: 1, damage: 3, speed: 20 };
const TERRA_SHOT: Shot = Shot { looks: 3, health: 1, damage: 3, speed: 16 };

/// Notes the heading, and says whether it is time to attack.
fn is_ready(me: &mut Object) -> bool {
    me.previous_heading = me.heading.whole();
    me.delay.count_down()
}

fn stand(me: &mut Object, logic: Logic, ticks: i16) {
    me.logic_after_attack = me.logic;
    me.logic.set(logic);
    me.delay = ticks.into();
}

/// Wanders, and stops to shoot, not very straight, when its timer runs out (`monsterlogic`).
pub fn marine(world: &mut World, marine: Ptr<Object>) {
    if !is_ready(&mut world.mem[marine]) {
        return walk(world, marine);
    }
    let (_, heading) = sight(world, marine);
    let me = &mut world.mem[marine];
    me.face((heading + world.state.random.spread(16)) & 255);
    me.frame = Fixed::ZERO;
    stand(me, Logic::AfterShot, PAUSE_TICKS);
    shoot(world, marine, MARINE_SHOT);
}

/// `phantomlogic`.
pub fn phantom(world: &mut World, phantom: Ptr<Object>) {
    if !is_ready(&mut world.mem[phantom]) {
        return walk(world, phantom);
    }
    face_quarry(world, phantom);
    world.mem[phantom].frame.set_whole(ATTACK_FRAME);
    stand(&mut world.mem[phantom], Logic::AfterShot, PAUSE_TICKS);
    shoot(world, phantom, PHANTOM_SHOT);
}

/// After a shot, comes on if the player's back is turned, and otherwise resumes its way (`pauselogic`).
pub fn pause(world: &mut World, monster: Ptr<Object>) {
    if !world.mem[monster].delay.count_down() {
        return;
    }
    world.restart_delay(monster);
    let (player, heading) = sight(world, monster);
    let watched = (64..192).contains(&misalignment(&world.mem[player], heading).get());
    let me = &mut world.mem[monster];
    me.logic = me.logic_after_attack;
    if watched {
        me.face(me.previous_heading);
    }
}

/// `demonlogic`.
pub fn demon(world: &mut World, demon: Ptr<Object>) {
    if !is_ready(&mut world.mem[demon]) {
        return walk(world, demon);
    }
    face_quarry(world, demon);
    stand(&mut world.mem[demon], Logic::DemonVolley, 5 * 8 - 1);
}

/// Fires each of the player's weapons in turn, from the strongest, at three quarters' damage (`demonpause`).
pub fn demon_volley(world: &mut World, demon: Ptr<Object>) {
    let delay = world.mem[demon].delay;
    world.mem[demon].frame.set_whole(if delay & 4 == 0 { 0 } else { ATTACK_FRAME });
    if delay & 7 == 7 {
        let (shot, sound) = weapons::weapon(delay >> 3);
        shoot(world, demon, Shot { damage: shot.damage * 3 / 4, ..shot });
        world.play_from(demon, sound, 32, 0);
    }
    if world.mem[demon].delay.count_down() {
        world.restart_delay(demon);
        world.mem[demon].logic = world.mem[demon].logic_after_attack;
    }
}

/// `terralogic`.
pub fn terra(world: &mut World, terra: Ptr<Object>) {
    let me = &mut world.mem[terra];
    if is_ready(me) {
        me.frame.set_whole(0);
        (me.delay, me.bob_or_shots) = (Word::new(1), me.burst);
        return me.logic.set(Logic::TerraBurst);
    }
    if me.delay & 31 == 0 {
        world.play_from(terra, Sound::Robot, 64, 10);
    }
    walk(world, terra);
}

/// `terralogic2`.
pub fn terra_burst(world: &mut World, terra: Ptr<Object>) {
    let me = &mut world.mem[terra];
    if !me.delay.count_down() {
        return;
    }
    me.delay = me.attack_period;
    face_quarry(world, terra);
    shoot(world, terra, TERRA_SHOT);
    world.play_from(terra, Sound::Shoot3, 32, 5);
    if world.mem[terra].bob_or_shots.count_down() {
        world.restart_delay(terra);
        world.mem[terra].logic.set(Logic::Terra);
    }
}
