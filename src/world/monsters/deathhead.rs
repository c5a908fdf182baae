//! The deathhead, which answers a wound by sucking out a player's soul.

use super::{HALF_TURN, hover, hurt, misalignment, quarry, sight};
use crate::machine::{Fixed, Ptr, Word, tables};
use crate::world::behaviour::{Logic, Reaction};
use crate::world::{Fate, Object, World};

const SUCK_TICKS: i16 = 64;
const WISPS_A_TICK: usize = 4;
const WISP_COLOURS: [i16; 2] = [0x0ff, 0x0f0];
const JAW_SHUT: i32 = 0x8000;
const JAW_WIDE: i32 = 0x28000;

/// There is only ever one at a time.
#[derive(Clone, Copy)]
pub struct SoulSuck {
    pub sucker: Ptr<Object>,
    pub victim: Ptr<Object>,
    /// The way that the victim is dragged.
    pub heading: Word,
}

fn bob(me: &mut Object) {
    hover(me, 4, 48);
}

/// `deathanim`.
fn gnash(me: &mut Object) {
    if (JAW_SHUT..JAW_WIDE).contains(&(me.frame + me.frame_speed).get()) {
        me.frame += me.frame_speed;
    } else {
        me.frame_speed = -me.frame_speed;
    }
}

/// Flies in circles, at a rate of turn kept in its timer, until it faces the player (`deathheadlogic`).
pub fn cruise(world: &mut World, head: Ptr<Object>) {
    bob(&mut world.mem[head]);
    if world.advance(head) {
        let (_, heading) = sight(world, head);
        let me = &mut world.mem[head];
        if misalignment(me, heading) < 16 {
            me.logic.set(Logic::DeathheadCharging);
            return me.face(heading);
        }
    } else {
        world.mem[head].heading.add_whole(HALF_TURN);
        world.restart_delay(head);
    }
    let me = &mut world.mem[head];
    me.turn(me.delay);
}

/// `deathcharge`.
pub fn charge(world: &mut World, head: Ptr<Object>) {
    bob(&mut world.mem[head]);
    gnash(&mut world.mem[head]);
    let (_, heading) = sight(world, head);
    if misalignment(&world.mem[head], heading) < HALF_TURN {
        if world.advance(head) {
            return;
        }
        world.mem[head].heading.add_whole(HALF_TURN);
    }
    world.mem[head].logic.set(Logic::Deathhead);
    world.mem[head].frame = JAW_SHUT.into();
    world.restart_delay(head);
}

/// `hurtdeath`.
pub fn start_sucking(world: &mut World, head: Ptr<Object>) {
    let victim = quarry(world, head);
    if world.state.soul_suck.is_some() || world.mem[victim].logic.get() != Logic::Player {
        return;
    }
    world.state.soul_suck = Some(SoulSuck { sucker: head, victim, heading: Word::ZERO });
    let me = &mut world.mem[head];
    (me.previous_heading, me.logic_after_attack, me.delay) =
        (me.heading.whole(), me.logic, SUCK_TICKS.into());
    me.logic.set(Logic::DeathheadSucking);
    me.on_hit.set(Reaction::Nothing);
    suck(world, head);
}

/// `deathsuck`.
pub fn suck(world: &mut World, head: Ptr<Object>) {
    let me = &mut world.mem[head];
    bob(me);
    gnash(me);
    if me.delay.count_down() {
        me.heading.set_whole(me.previous_heading);
        me.logic = me.logic_after_attack;
        me.on_hit.set(Reaction::DeathheadHurt);
        world.state.soul_suck = None;
        world.restart_delay(head);
    } else if let Some(suck) = &mut world.state.soul_suck {
        let heading = world.mem[head].heading_to(&world.mem[suck.victim]);
        world.mem[head].heading.set_whole(heading);
        suck.heading = heading + HALF_TURN;
        let suck = *suck;
        for _ in 0..WISPS_A_TICK {
            if draw_wisp(world, suck).is_none() {
                break;
            }
        }
    }
}

/// `addsoul`. A wisp's height is kept positive, which is what tells it from blood.
fn draw_wisp(world: &mut World, suck: SoulSuck) -> Option<()> {
    let wisp = world.add_drop()?;
    let [x_speed, z_speed] = tables::rotation(suck.heading).ahead(Word::new(16));
    let Object { x, z, .. } = world.mem[suck.victim];
    let (wisp, random) = (&mut world.mem[wisp], &mut world.state.random);
    (wisp.x_speed, wisp.z_speed) = (x_speed, z_speed);
    wisp.y_speed_or_sucker = Fixed::new(suck.sucker.address() as i32);
    wisp.x.set_whole(x.whole() + (x_speed.whole() << 1) + random.spread(32));
    wisp.y.set_whole(random.spread(32) + 110);
    wisp.z.set_whole(z.whole() + (z_speed.whole() << 1) + random.spread(32));
    wisp.colour = WISP_COLOURS[(random.word() & 1).index()].into();
    Some(())
}

/// `blowdeath`.
pub fn die(world: &mut World, head: Ptr<Object>) -> Fate {
    world.state.soul_suck.take_if(|suck| suck.sucker == head);
    hurt::die(world, head)
}
