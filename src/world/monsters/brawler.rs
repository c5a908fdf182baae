//! The monsters that charge and punch: baldy, lizard and troll.

use super::{face_quarry, quarry, sight, turn_from_wall, walk};
use crate::machine::{Fixed, Ptr};
use crate::world::behaviour::Logic;
use crate::world::{Object, Sound, World};

const PUNCH_FRAME: i16 = 5;

/// What a monster cries as it charges, if the player is within earshot.
pub struct Cry {
    sound: Sound,
    volume: u8,
    earshot: u32,
}

pub const LIZARD_CRY: Cry = Cry { sound: Sound::Lizard, volume: 32, earshot: 256 };
pub const TROLL_CRY: Cry = Cry { sound: Sound::TrollMad, volume: 64, earshot: 320 };

/// A troll's sprite is too wide for the corridors, so its first tick takes three eighths off (`trolllogic`).
pub fn slim_troll(world: &mut World, troll: Ptr<Object>) {
    let me = &mut world.mem[troll];
    me.set_radius(me.radius.scaled(0xa000));
    me.logic.set(Logic::Troll);
    prowl(world, troll, Some(TROLL_CRY));
}

/// Wanders, then charges at four times the speed (`baldylogic`, `lizardlogic`, `trolllogic2`).
pub fn prowl(world: &mut World, monster: Ptr<Object>, cry: Option<Cry>) {
    if !world.mem[monster].delay.count_down() {
        return walk(world, monster);
    }
    if let Some(cry) = cry {
        let (player, _) = sight(world, monster);
        if world.mem[monster].distance_squared_to(&world.mem[player]) < cry.earshot.pow(2) {
            world.play_from(monster, cry.sound, cry.volume, 5);
        }
    }
    let me = &mut world.mem[monster];
    (me.speed, me.frame_speed) = (me.speed << 2, me.frame_speed << 2);
    me.logic_after_attack = me.logic;
    me.logic.set(Logic::Charging);
    face_quarry(world, monster);
}

/// Runs until it meets a wall, loses the player or arrives (`baldycharge`).
pub fn charge(world: &mut World, monster: Ptr<Object>) {
    if !world.advance(monster) {
        return give_up(world, monster);
    }
    let (player, heading) = sight(world, monster);
    if (heading - world.mem[monster].heading.whole()).abs() > 32 {
        return give_up(world, monster);
    }
    let arrived = world.mem[monster].overlaps(&world.mem[player]);
    let me = &mut world.mem[monster];
    // Running into the player does no harm; only a punch does.
    me.touching = player;
    if arrived {
        me.logic.set(Logic::Punching);
        (me.delay, me.frame) = (me.attack_period, Fixed::ZERO);
    } else {
        me.stride();
    }
}

/// `baldypunch`.
pub fn punch(world: &mut World, monster: Ptr<Object>) {
    let (this, player) = (&world.mem[monster], &world.mem[quarry(world, monster)]);
    let (in_reach, heading) = (this.overlaps(player), this.heading_to(player));
    let me = &mut world.mem[monster];
    if !in_reach {
        me.frame = Fixed::ZERO;
        give_up(world, monster);
    } else if me.delay.count_down() {
        me.delay = me.attack_period;
        if me.frame.whole() == 0 {
            // Forgetting that they touch makes this tick's touch a new blow.
            me.touching = Ptr::NULL;
            me.heading.set_whole(heading);
            me.frame.set_whole(PUNCH_FRAME);
        } else {
            me.frame.set_whole(0);
        }
    }
}

/// `baldy_tonorm`.
fn give_up(world: &mut World, monster: Ptr<Object>) {
    let me = &mut world.mem[monster];
    (me.speed, me.frame_speed, me.logic) = (me.speed >> 2, me.frame_speed >> 2, me.logic_after_attack);
    world.restart_delay(monster);
    turn_from_wall(world, monster);
}
