//! Monsters flinching and dying.

use crate::art::SpriteId;
use crate::machine::Ptr;
use crate::world::behaviour::{Logic, Reaction};
use crate::world::object::group;
use crate::world::{Fate, Object, Sound, World, gore};

const PAIN_FRAME: i16 = 4;
const GRUNTS: [Sound; 4] = [Sound::Grunt, Sound::Grunt2, Sound::Grunt3, Sound::Grunt4];

/// Never the same grunt twice running (`hurtngrunt`).
pub fn grunt(world: &mut World, monster: Ptr<Object>, by: Ptr<Object>) {
    let choice = world.state.random.word() & 3;
    world.state.last_grunt = if choice == world.state.last_grunt { (choice + 1) & 3 } else { choice };
    cry(world, monster, by, GRUNTS[world.state.last_grunt.index()], 1);
}

/// Cries out and, if it was a shot rather than a player that hit it, bleeds and flinches (`hurtobject`).
pub fn cry(world: &mut World, monster: Ptr<Object>, by: Ptr<Object>, sound: Sound, priority: i8) {
    world.play_from(monster, sound, 64, priority);
    if world.mem[by].is & group::PLAYERS != 0 {
        return;
    }
    gore::bleed(world, monster, 24, gore::WOUND);
    let me = &mut world.mem[monster];
    me.flinching = me.flinch_ticks;
    if me.flinching != 0 {
        me.frame.set_whole(PAIN_FRAME);
        (me.logic_after_flinch, me.on_hit_after_flinch) = (me.logic, me.on_hit);
        me.logic.set(Logic::Flinching);
        me.on_hit.set(Reaction::Nothing);
    }
}

/// `pauselogic2`.
pub fn recover(me: &mut Object) {
    if me.flinching.count_down() {
        me.frame.set_whole(0);
        (me.logic, me.on_hit) = (me.logic_after_flinch, me.on_hit_after_flinch);
    }
}

/// `blowobject`.
pub fn die(world: &mut World, monster: Ptr<Object>) -> Fate {
    world.play_from(monster, Sound::Die, 64, 2);
    explode(world, monster)
}

/// `blowterra`.
pub fn terra_dies(world: &mut World, terra: Ptr<Object>) -> Fate {
    world.play_from(terra, Sound::RoboDie, 64, 20);
    explode(world, terra)
}

/// A monster with no gibs bleeds the more (`blowquick`).
fn explode(world: &mut World, monster: Ptr<Object>) -> Fate {
    gore::bleed(world, monster, 32, gore::DEATH);
    if world.mem[monster].pieces == SpriteId::NONE {
        gore::bleed(world, monster, 16, gore::DEATH);
    } else {
        gore::throw_gibs(world, monster);
    }
    Fate::Goes
}
