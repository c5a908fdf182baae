//! The dragon, whose death ends the last level, and its homing missiles.

use super::{misalignment, sight};
use crate::machine::{Fixed, Ptr, Word, tables};
use crate::world::behaviour::{Logic, Reaction};
use crate::world::object::{End, group};
use crate::world::weapons::{self, Shot};
use crate::world::{Fate, Look, Object, Outcome, Sound, World, gore};

const MISSILE: Shot = Shot { looks: 4, health: 1, damage: 3, speed: 16 };
const TOP_MISSILE_SPEED: u32 = 32 << 16;
const VOLLEY_TICKS: i16 = 16 * 8;
const REST_TICKS: i16 = 47;
const LINGER_TICKS: i16 = 127;

/// Wheels round until it faces the player, then flies straight (`dragonlogic`).
pub fn circle(world: &mut World, dragon: Ptr<Object>) {
    world.mem[dragon].stride();
    breathe(world, dragon);
    if !world.advance(dragon) {
        let rate = turn_rate(world, dragon);
        return world.mem[dragon].turn(rate << 2);
    }
    let (_, heading) = sight(world, dragon);
    let me = &mut world.mem[dragon];
    let turning = me.turn_speed.whole() != 0;
    if misalignment(me, heading) >= if turning { 6 } else { 24 } {
        let rate = turn_rate(world, dragon);
        world.mem[dragon].turn(rate);
    } else if turning {
        me.turn_speed.set_whole(0);
        world.play_from(dragon, Sound::Dragon, 64, 20);
    }
}

/// Picks a side if it was flying straight (`getobrot`).
fn turn_rate(world: &mut World, dragon: Ptr<Object>) -> Word {
    let rate = &mut world.mem[dragon].turn_speed;
    if rate.whole() == 0 {
        rate.set_whole(if world.state.random.word() & 1 == 0 { -4 } else { 4 });
    }
    rate.whole()
}

/// Rests while its timer is positive, then fires on every eighth tick (`dragonfire`).
fn breathe(world: &mut World, dragon: Ptr<Object>) {
    let me = &mut world.mem[dragon];
    me.delay -= 1;
    if me.delay <= -VOLLEY_TICKS {
        me.delay = REST_TICKS.into();
    } else if me.delay < 0
        && me.delay & 7 == 0
        && let Some(missile) = weapons::launch(world, dragon, End::Back, MISSILE, 0, 0)
    {
        // Like a monster, it looks for what it hits, so it can be shot down.
        let missile = &mut world.mem[missile];
        missile.touches = (group::PLAYERS | group::PLAYER_SHOTS).into();
        missile.logic.set(Logic::Missile);
        missile.on_hit.set(Reaction::Sparkle);
        missile.on_death.set(Reaction::Burst);
    }
}

/// `homeinlogic`.
pub fn home_in(world: &mut World, missile: Ptr<Object>) -> Fate {
    if !world.advance(missile) {
        return gore::burst(world, missile);
    }
    let (_, heading) = sight(world, missile);
    let me = &mut world.mem[missile];
    let pulls = tables::rotation(heading).ahead(Word::new(2));
    for (speed, pull) in [&mut me.x_speed, &mut me.z_speed].into_iter().zip(pulls) {
        if (*speed + pull).abs().unsigned() < TOP_MISSILE_SPEED {
            *speed += pull;
        }
    }
    weapons::next_frame(world, missile, Fixed::from_whole(1));
    Fate::Stays
}

/// `blowdragon`. If its gibs run out of slots it vanishes, and the original's level never ends.
pub fn die(world: &mut World, dragon: Ptr<Object>) -> Fate {
    for sound in [Sound::Die, Sound::Die, Sound::RoboDie, Sound::RoboDie] {
        world.play_from(dragon, sound, 64, 50);
    }
    gore::bleed(world, dragon, 64, gore::DEATH);
    let all_thrown = (0..4).all(|_| gore::throw_gibs(world, dragon).is_some());
    if !all_thrown {
        world.owe(Outcome::LevelDone);
        return Fate::Goes;
    }
    let me = &mut world.mem[dragon];
    me.logic.set(Logic::DragonDead);
    me.look.set(Look::Hidden);
    me.make_intangible();
    me.delay = LINGER_TICKS.into();
    Fate::Stays
}

/// `dragondead`.
pub fn linger(world: &mut World, dragon: Ptr<Object>) {
    if world.mem[dragon].delay.count_down() {
        world.state.finished = Some(Outcome::LevelDone);
    }
}
