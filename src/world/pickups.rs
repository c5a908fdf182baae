//! Pick-ups, and what each gives. A gift says whether it was taken.

use super::kinds::{FULL_HEALTH, NORMAL_SCALE, SLOWEST_RELOAD};
use super::weapons::{self, OVERKILL};
use super::{Fate, Message, Object, Sound, World, gore};
use crate::edition::Edition;
use crate::machine::{Ptr, Word, tables};

/// How long thermo glasses and invisibility last: a minute.
const POWER_TICKS: i16 = 1500;
const MEGA_TICKS: i16 = 250;
const MOST_BOUNCES: u16 = 3;

pub fn give(
    world: &mut World,
    player: Ptr<Object>,
    gift: impl FnOnce(&mut Object, &Edition) -> bool,
) -> Fate {
    world.play(Sound::Token, 64, 0);
    let is_taken = gift(&mut world.mem[player], world.edition);
    world.counts_of(player).pickups += u32::from(is_taken);
    if is_taken { Fate::Goes } else { Fate::Stays }
}

/// `inchealth`.
pub fn health(player: &mut Object, edition: &Edition) -> bool {
    player.health = (player.health + 5).get().min(FULL_HEALTH).into();
    player.tell(Message::Health, edition);
    true
}

/// A new weapon; or a faster one; or, once it is as fast as can be, a spell of mega weapon (`weapond0`).
pub fn weapon(player: &mut Object, number: Word, edition: &Edition) -> bool {
    let message = if player.weapon != number {
        (player.weapon, player.reload) = (number, SLOWEST_RELOAD);
        Message::NewWeapon
    } else if player.reload == 1 {
        player.mega += MEGA_TICKS;
        if player.mega.unsigned() < OVERKILL { Message::Mega } else { Message::Overkill }
    } else {
        player.reload = player.reload.wrapping_sub(1);
        if player.reload == 1 { Message::FullBoost } else { Message::Boost }
    };
    player.tell(message, edition);
    true
}

/// `thermogot`.
pub fn thermo(player: &mut Object, edition: &Edition) -> bool {
    player.thermo += POWER_TICKS;
    player.tell(Message::Thermo, edition);
    true
}

/// `invisigot`.
pub fn invisibility(player: &mut Object, edition: &Edition) -> bool {
    player.invisible += POWER_TICKS;
    player.tell(Message::Invisibility, edition);
    true
}

/// Makes the player a giant, and no harder to hurt (`invincgot`).
pub fn hyper(player: &mut Object, edition: &Edition) -> bool {
    let taken = player.hyper == 0;
    if taken {
        player.hyper = Word::new(-NORMAL_SCALE);
        player.tell(Message::Hyper, edition);
    }
    taken
}

/// `bouncygot`.
pub fn bounce(player: &mut Object, edition: &Edition) -> bool {
    let taken = player.bounces.unsigned() < MOST_BOUNCES;
    if taken {
        player.bounces += 1;
        player.tell(Message::Bouncy, edition);
    }
    taken
}

/// The bouncy-bullets token squashes and stretches (`bouncylogic`).
pub fn wobble(token: &mut Object) {
    token.delay += 1;
    token.frame.set_whole([3, 4, 3, 5][token.delay.index() / 2 % 4]);
}

/// A weapon hops and throws sparks (`weaponlogic`).
pub fn hop(world: &mut World, pickup: Ptr<Object>) {
    let me = &mut world.mem[pickup];
    me.speed.add_whole(8);
    me.y.set_whole(tables::rotation(me.speed.whole() & 127).minus_sin() >> 8);
    let step = me.frame_speed;
    weapons::next_frame(world, pickup, step);
    if world.mem[pickup].delay.count_down() {
        world.restart_delay(pickup);
        gore::throw_spark(world, pickup, None);
    }
}
