//! A player's power-ups running out, and the view breaking up for a teleport or the exit.

use crate::machine::{Ptr, Word};
use crate::world::kinds::{NORMAL_SCALE, PLAYER};
use crate::world::{Message, Object, Tint, World};

/// The size of the view's blocks at the moment of the jump.
const COARSEST: i16 = 24;
const GIANT_SCALE: i16 = 0x280;
/// Thirty seconds, at four a tick.
const GIANT_TIMER: i16 = 750 * 4;

/// `playertimers`.
pub fn run(world: &mut World, player: Ptr<Object>) {
    let me = &mut world.mem[player];
    if expires(&mut me.mega) {
        me.tell(Message::MegaOut);
    }
    if expires(&mut me.thermo) {
        me.tell(Message::ThermoOut);
    }
    if me.message_timer > 0 {
        me.message_timer -= 2;
    }
    if expires(&mut me.invisible) {
        me.tell(Message::InvisibilityOut);
    }
    if expires(&mut me.tint_timer) {
        me.tint.set(Tint::Normal);
    }
    if pixelate(me) {
        world.state.finished = world.state.leaving;
        if world.state.leaving.is_none() {
            arrive(me);
        }
    }
    if me.hyper != 0 {
        grow_or_shrink(me);
    }
}

/// Counts a running timer down, and says whether it has just reached zero.
fn expires(timer: &mut Word) -> bool {
    *timer != 0 && {
        *timer -= 1;
        *timer == 0
    }
}

/// True when the view has just broken up fully.
fn pixelate(me: &mut Object) -> bool {
    if me.pixelation_speed == 0 {
        return false;
    }
    me.pixelation += me.pixelation_speed;
    if me.pixelation == 0 {
        me.pixelation_speed = Word::ZERO;
    }
    me.pixelation == COARSEST
}

fn arrive(me: &mut Object) {
    me.x.set_whole(me.destination_x);
    me.z.set_whole(me.destination_z);
    me.heading.set_whole(me.destination_heading);
    me.pixelation_speed = -me.pixelation_speed;
    me.jumps += 1;
}

fn grow_or_shrink(me: &mut Object) {
    let growing = me.hyper < 0;
    me.hyper -= 4;
    let scale = if growing { -me.hyper } else { me.hyper };
    if growing {
        if scale == GIANT_SCALE {
            me.hyper = Word::new(GIANT_SCALE + GIANT_TIMER);
        }
    } else if scale.unsigned() > GIANT_SCALE.cast_unsigned() {
        return;
    } else if scale == GIANT_SCALE {
        me.tell(Message::HyperOut);
    } else if scale == NORMAL_SCALE {
        me.hyper = Word::ZERO;
    }
    me.scale = scale;
    let per_unit_of_scale = |height: i16| ((i32::from(height) << 16) / i32::from(NORMAL_SCALE)) as u16;
    [me.eye_y, me.muzzle_y, me.guts_y] =
        PLAYER.heights.map(|height| -scale.scaled(per_unit_of_scale(height)));
}
