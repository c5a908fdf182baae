//! Dying, and starting again.

use super::walk;
use crate::machine::{Ptr, Word};
use crate::world::behaviour::Logic;
use crate::world::kinds::KINDS;
use crate::world::{Message, Mode, Object, Outcome, World};

const FALLEN_EYE_Y: i16 = -32;
const LYING_TICKS: i16 = 63;
const SHIELD_TICKS: i16 = 75;

/// `playerdie`.
pub fn die(me: &mut Object) {
    me.flash_red();
    me.health = Word::ZERO;
    me.logic.set(Logic::PlayerFalling);
    me.make_intangible();
}

/// Spins to the floor, and loses a life there (`playerdeath`).
pub fn fall(world: &mut World, player: Ptr<Object>) {
    let me = &mut world.mem[player];
    me.heading.add_whole(4);
    me.eye_y += 4;
    if me.eye_y < FALLEN_EYE_Y {
        return;
    }
    (me.eye_y, me.delay) = (FALLEN_EYE_Y.into(), LYING_TICKS.into());
    me.logic.set(Logic::PlayerDead);
    *me.lives_mut() -= 1;
    let lives = me.lives();

    let message = match world.other_player(player).map(|other| &mut world.mem[other]) {
        None => (lives == 0).then_some(Message::GameOver),
        Some(rival) if world.mode == Mode::Combat => {
            rival.make_intangible();
            rival.tell(Message::Winner, world.edition);
            Some(Message::Loser)
        }
        // Lives are shared, but the last one is each player's own.
        Some(partner) if lives != 0 => {
            *partner.lives_mut() = lives;
            None
        }
        Some(partner) => (partner.lives() == 0).then(|| {
            partner.tell(Message::GameOver, world.edition);
            Message::GameOver
        }),
    };
    if let Some(message) = message {
        world.mem[player].tell(message, world.edition);
    }
}

/// `playerdead`.
pub fn lie(world: &mut World, player: Ptr<Object>) {
    let me = &mut world.mem[player];
    if !me.delay.count_down() {
        return;
    }
    me.logic.set(Logic::Nothing);
    if world.mode == Mode::Combat {
        world.leave(Outcome::RoundOver);
        for &player in &world.players {
            world.mem[player].pixelation_speed = Word::new(1);
        }
    } else if me.lives() != 0 {
        me.logic.set(Logic::PlayerWaiting);
    } else if world.other_player(player).is_none_or(|partner| world.mem[partner].lives() == 0) {
        world.state.finished = Some(Outcome::GameOver);
    }
}

/// On a new press of fire, goes back to the level's start with the same weapon, unboosted (`waitrestart`).
pub fn wait_to_restart(world: &mut World, player: Ptr<Object>) {
    let trigger = world.input(player).fire;
    let me = &mut world.mem[player];
    if !me.newly_pressed(trigger) {
        return;
    }
    let (number, weapon) = (me.player_number.index(), me.weapon);
    KINDS[number].apply(me);
    me.make_intangible();
    me.logic.set(Logic::PlayerShielded);
    (me.weapon, me.delay, me.bob_or_shots) = (weapon, SHIELD_TICKS.into(), Word::ZERO);
    let start = world.starts[number];
    me.x.set_whole(start.x);
    me.z.set_whole(start.z);
    me.heading.set_whole(start.heading);
    me.jumps += 1;
    me.drop_powers();
    // `st` sets the high byte alone.
    me.trigger_held = Word::new(-0x100);
}

/// For three seconds after a restart, nothing can touch a player (`playerlogic0`).
pub fn act_shielded(world: &mut World, player: Ptr<Object>) {
    let me = &mut world.mem[player];
    if me.delay.count_down() {
        super::make_tangible(me, world.mode);
        me.logic.set(Logic::Player);
    }
    walk::act(world, player);
}
