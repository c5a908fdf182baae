//! The ghoul, which floats through walls.

use super::{hover, sight};
use crate::machine::{Fixed, Ptr};
use crate::world::weapons::{Shot, shoot};
use crate::world::{Object, Sound, World};

const SHOT: Shot = Shot { looks: 1, health: 1, damage: 3, speed: 20 };
const FRAMES: u16 = 3;

/// Always faces the player, but only now and then changes course to match (`ghoullogic`).
pub fn haunt(world: &mut World, ghoul: Ptr<Object>) {
    hover(&mut world.mem[ghoul], 8, 32);
    let (_, heading) = sight(world, ghoul);
    let me = &mut world.mem[ghoul];
    me.heading.set_whole(heading);
    if me.delay.count_down() {
        me.frame.set_whole(1);
        me.frame_speed = Fixed::new(0x2000);
        shoot(world, ghoul, SHOT);
        world.restart_delay(ghoul);
    }
    if world.state.random.word().unsigned() < (world.mem[ghoul].speed.whole() << 8).unsigned() {
        world.mem[ghoul].aim();
        world.play_from(ghoul, Sound::Ghoul, 32, -5);
    }
    let me = &mut world.mem[ghoul];
    me.set_position(me.next_position());
    me.frame += me.frame_speed;
    if me.frame.whole().unsigned() >= FRAMES {
        me.frame.set_whole(0);
        me.frame_speed = Fixed::ZERO;
    }
}
