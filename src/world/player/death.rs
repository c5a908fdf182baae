//! Dying, and starting again.

use super::walk;
use crate::edition::Death;
use crate::machine::{Fixed, Ptr, Word};
use crate::world::behaviour::Logic;
use crate::world::kinds::KINDS;
use crate::world::{Cause, Fate, Look, Message, Mode, Object, Outcome, Role, Sound, World, gore};

const FALLEN_EYE_Y: i16 = -32;
const HEAD_Y_SPEED: i16 = -8;
const BURST_DROPS: usize = 64;
const LYING_TICKS: i16 = 63;
const SHIELD_TICKS: i16 = 75;

/// `playerdie`.
pub fn die(world: &mut World, player: Ptr<Object>) -> Fate {
    world.counts_of(player).deaths += 1;
    world.report(Cause::Died, player);
    let me = &mut world.mem[player];
    me.flash_red();
    me.health = Word::ZERO;
    me.logic.set(Logic::PlayerFalling);
    me.make_intangible();
    match world.edition.rules.death {
        Death::Sinking => Fate::Stays,
        Death::Bursting => burst(world, player),
    }
}

/// The player becomes their first gib, the head, and throws the others.
fn burst(world: &mut World, player: Ptr<Object>) -> Fate {
    let me = &mut world.mem[player];
    me.y.set_whole(me.eye_y);
    me.frame.set_whole(0);
    me.look.set(Look::Scaled);
    (me.eye_y, me.invisible, me.sprite) = (Word::ZERO, Word::ZERO, me.pieces);
    me.y_speed = Fixed::from_whole(HEAD_Y_SPEED);
    if let Some(rival) = world.other_player(player).filter(|_| world.mode == Mode::Combat) {
        world.mem[rival].make_intangible();
    }
    world.play(Sound::Die, 64, 2);
    gore::bleed(world, player, BURST_DROPS, gore::DEATH);
    if gore::throw_players_gibs(world, player).is_some() {
        return Fate::Stays;
    }
    // With no slot for a gib, the original removes the player as it would a monster, and never ends the level.
    world.owe(Outcome::GameOver);
    Fate::Goes
}

/// Lowers the eyes, and says whether they have reached the floor.
fn sink(me: &mut Object) -> bool {
    me.eye_y += 4;
    let has_landed = me.eye_y >= FALLEN_EYE_Y;
    if has_landed {
        me.eye_y = FALLEN_EYE_Y.into();
    }
    has_landed
}

/// Moves the head along its arc, and says whether it has reached the floor.
fn fly(me: &mut Object) -> bool {
    me.y_speed += gore::GRAVITY;
    me.y += me.y_speed;
    let has_landed = me.y.whole() >= FALLEN_EYE_Y;
    if has_landed {
        me.y.set_whole(FALLEN_EYE_Y);
    }
    has_landed
}

/// Spins to the floor, and loses a life there (`playerdeath`).
pub fn fall(world: &mut World, player: Ptr<Object>) {
    let me = &mut world.mem[player];
    me.heading.add_whole(4);
    let has_landed = match world.edition.rules.death {
        Death::Sinking => sink(me),
        Death::Bursting => fly(me),
    };
    if !has_landed {
        return;
    }
    me.delay = LYING_TICKS.into();
    me.logic.set(Logic::PlayerDead);
    *me.lives_mut() -= i16::from(!world.state.difficulty.endless_lives);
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

/// Gives a life back to whoever has lost their last, as endless lives are turned on.
pub fn revive_the_fallen(world: &mut World) {
    for &player in &world.players {
        let me = &mut world.mem[player];
        // The slot of a player who burst with no room for gibs may have a new owner.
        if me.role.get() == Role::Player && me.lives() == 0 {
            (*me.lives_mut(), me.message_timer) = (Word::new(1), Word::ZERO);
            if me.logic.get() == Logic::Nothing {
                me.logic.set(Logic::PlayerWaiting);
            }
        }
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
    [me.sprite, me.pieces] = world.object_sprites.get(KINDS[number].sprites);
    me.make_intangible();
    me.logic.set(Logic::PlayerShielded);
    (me.weapon, me.delay, me.bob_or_shots) = (weapon, SHIELD_TICKS.into(), Word::ZERO);
    let start = world.starts[number];
    me.x.set_whole(start.x);
    me.z.set_whole(start.z);
    me.heading.set_whole(start.heading);
    me.jumps += 1;
    me.drop_powers(&world.edition.rules);
    // `st` sets the high byte alone.
    me.trigger_held = Word::new(-0x100);
}

/// For three seconds after a restart, nothing can touch a player (`playerlogic0`).
pub fn act_shielded(world: &mut World, player: Ptr<Object>) -> Fate {
    let me = &mut world.mem[player];
    if me.delay.count_down() {
        super::make_tangible(me, world.mode);
        me.logic.set(Logic::Player);
    }
    walk::act(world, player)
}
