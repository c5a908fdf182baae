//! A player's power-ups running out, and the view breaking up for a teleport or the exit.

use crate::art::Tint;
use crate::edition::{Edition, Messages, Rules};
use crate::machine::{Ptr, Word};
use crate::world::kinds::{NORMAL_SCALE, PLAYER};
use crate::world::{Message, Object, World};

const GIANT_SCALE: i16 = 0x280;
/// Thirty seconds, at four a tick.
const GIANT_TIMER: i16 = 750 * 4;

/// `playertimers`.
pub fn run(world: &mut World, player: Ptr<Object>) {
    let (me, edition) = (&mut world.mem[player], world.edition);
    if expires(&mut me.mega) {
        me.tell(Message::MegaOut, edition);
    }
    if expires(&mut me.thermo) {
        me.tell(Message::ThermoOut, edition);
    }
    if me.message_timer > 0 && edition.rules.messages == Messages::Timed {
        me.message_timer -= 2;
    }
    if expires(&mut me.invisible) {
        me.tell(Message::InvisibilityOut, edition);
    }
    if expires(&mut me.tint_timer) {
        me.tint.set(Tint::Normal);
    }
    if pixelate(me, edition.rules.full_pixelation) {
        world.state.finished = world.state.leaving;
        if world.state.leaving.is_none() {
            arrive(me);
        }
    }
    if edition.rules.has_gun {
        expires(&mut me.hyper);
    } else if me.hyper != 0 {
        grow_or_shrink(me, edition);
    }
}

impl Object {
    /// How long it is until a player who has taken hyper starts to shrink.
    pub fn ticks_as_giant(&self, rules: &Rules) -> u16 {
        let to_run = match i32::from(self.hyper.get()) {
            _ if rules.has_gun => 0,
            growing @ ..0 => i32::from(GIANT_SCALE + GIANT_TIMER) + growing,
            grown => grown - i32::from(GIANT_SCALE),
        };
        (to_run.max(0) / 4) as u16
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
fn pixelate(me: &mut Object, full: i16) -> bool {
    if me.pixelation_speed == 0 {
        return false;
    }
    me.pixelation += me.pixelation_speed;
    if me.pixelation == 0 {
        me.pixelation_speed = Word::ZERO;
    }
    me.pixelation == full
}

fn arrive(me: &mut Object) {
    me.x.set_whole(me.destination_x);
    me.z.set_whole(me.destination_z);
    me.heading.set_whole(me.destination_heading);
    me.pixelation_speed = -me.pixelation_speed;
    me.jumps += 1;
}

fn grow_or_shrink(me: &mut Object, edition: &Edition) {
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
        me.tell(Message::HyperOut, edition);
    } else if scale == NORMAL_SCALE {
        me.hyper = Word::ZERO;
    }
    me.scale = scale;
    let per_unit_of_scale = |height: i16| ((i32::from(height) << 16) / i32::from(NORMAL_SCALE)) as u16;
    [me.eye_y, me.muzzle_y, me.guts_y] =
        PLAYER.heights.map(|height| -scale.scaled(per_unit_of_scale(height)));
}
