//! A living player: turning, walking, and being pushed about.

use super::{death, timers};
use crate::edition::{Rules, Settling};
use crate::machine::{Fixed, Ptr, Word, tables};
use crate::world::art::WEAPONS;
use crate::world::{Cause, Cheat, Fate, Input, Object, Outcome, Sound, World, events, pickups, weapons};

const TOP_TURN_SPEED: i32 = 0x40000;
const TURN_ACCELERATION: i32 = 0x20000;
const QUARTER_TURN: i16 = 64;
const SUCK_STRENGTH: i16 = 25;

/// `playerlogic`.
pub fn act(world: &mut World, player: Ptr<Object>) -> Fate {
    timers::run(world, player);
    if !world.slide_to(player, world.mem[player].position()) {
        return crush(world, player);
    }
    if let Some(suck) = world.state.soul_suck.filter(|suck| suck.victim == player) {
        let (pull, [x, z]) = (tables::rotation(suck.heading), world.mem[player].position());
        world.slide_to(player, [x - pull.minus_sin() * SUCK_STRENGTH, z + pull.cos() * SUCK_STRENGTH]);
    }
    events::check_triggers(world, player);

    let input = world.input(player);
    steer(&mut world.mem[player], input.steer.signum().into());
    if world.is_reading_input() {
        world.mem[player].heading = turned_exactly(world.mem[player].heading, input.turn);
    }
    walk(world, player, input);
    match input.cheat {
        Some(Cheat::SkipLevel) => {
            world.state.finished = Some(Outcome::LevelDone);
            return Fate::Stays;
        }
        Some(Cheat::Health) => _ = pickups::health(&mut world.mem[player], world.edition),
        Some(Cheat::Weapon(number)) => {
            let weapon = i16::from(number).min(WEAPONS as i16 - 1);
            pickups::weapon(&mut world.mem[player], weapon.into(), world.edition);
        }
        None => {}
    }
    weapons::fire(world, player, input.fire);
    Fate::Stays
}

/// Caught between walls, a player loses a point a tick.
fn crush(world: &mut World, player: Ptr<Object>) -> Fate {
    let taken = world.soften(Word::new(1), player);
    world.report_with(Cause::Struck, player, player, taken);
    let me = &mut world.mem[player];
    if me.health.spend(taken) {
        return death::die(world, player);
    }
    me.flash_red();
    Fate::Stays
}

/// `rotplayer`.
fn steer(me: &mut Object, direction: i32) {
    let speed = me.turn_speed.get();
    me.turn_speed = if direction == 0 {
        Fixed::new(speed - speed.clamp(-TURN_ACCELERATION, TURN_ACCELERATION))
    } else {
        let reversing = me.turn_speed.whole() != 0 && (speed < 0) != (direction < 0);
        let acceleration = if reversing { 2 * TURN_ACCELERATION } else { TURN_ACCELERATION };
        (me.turn_speed + direction * acceleration).within(TOP_TURN_SPEED)
    };
    me.heading += me.turn_speed;
}

/// The rules see only whole headings, so the whole part is kept at the nearest and the rest is signed.
pub fn turned_exactly(heading: Fixed, turn: i16) -> Fixed {
    let rest = i32::from(heading.fraction().get()) + (i32::from(turn) << 8);
    let mut turned = Fixed::new(rest);
    turned.set_whole(heading.whole() + (turned + 0x8000).whole());
    turned
}

/// `moveplayer`. Walking and side-stepping add up, so a diagonal is faster.
fn walk(world: &mut World, player: Ptr<Object>, input: Input) {
    let [forward, sidestep] = [input.forward, input.sidestep].map(|axis| i16::from(axis.signum()));
    if forward == 0 && sidestep == 0 {
        settle(world, player);
        if world.mem[player].bob_or_shots != 0 {
            world.mem[player].stride();
        }
        return;
    }
    let me = &world.mem[player];
    let (heading, speed) = (me.heading.whole(), me.speed.whole());
    let ahead = tables::rotation(heading).ahead((speed * forward).fraction());
    let aside =
        tables::rotation(heading + sidestep * QUARTER_TURN).ahead((speed * sidestep.abs()).fraction());
    world.slide_to(player, [me.x + ahead[0] + aside[0], me.z + ahead[1] + aside[1]]);

    let (me, rules) = (&mut world.mem[player], &world.edition.rules);
    let is_before_step = |bob: Word| bob & (rules.bob_cycle - 1) < rules.bob_cycle / 4;
    let was_before_step = is_before_step(me.bob_or_shots);
    me.bob_or_shots += rules.bob_step;
    me.stride();
    if was_before_step && !is_before_step(me.bob_or_shots) {
        footstep(world);
    }
}

/// Lets the head's bob run on to the next level point (`unbounce`).
pub fn settle(world: &mut World, player: Ptr<Object>) {
    let (me, rules) = (&mut world.mem[player], &world.edition.rules);
    if is_settled(me, rules) {
        return;
    }
    let step = rules.settle_step;
    me.bob_or_shots += step;
    if me.bob_or_shots & 127 < step {
        me.bob_or_shots = Word::ZERO;
        me.frame.set_whole(0);
        footstep(world);
    }
}

/// Whether standing leaves a player's bob as it is.
pub fn is_settled(me: &Object, rules: &Rules) -> bool {
    match rules.settling {
        Settling::PastLevel => me.bob_or_shots == 0,
        Settling::PastOrAtLevel => me.bob_or_shots & 127 == 0,
    }
}

fn footstep(world: &mut World) {
    world.play(Sound::Footstep, world.edition.rules.footstep_volume, 0);
}
