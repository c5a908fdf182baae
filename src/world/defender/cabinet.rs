//! A player at the cabinet: walking up to it, playing, and being let go.

use crate::machine::{Fixed, Ptr, Word, tables};
use crate::world::behaviour::Logic;
use crate::world::player::{timers, walk};
use crate::world::{Object, World};

const AFTERMATH_TICKS: i16 = 96;
const WIDEST_SWAY: i16 = 8;

/// Takes over a player, for the cabinet whose texture was changed last.
pub fn attract(world: &mut World, player: Ptr<Object>) {
    if world.mem[player].logic.get() != Logic::Player {
        return;
    }
    world.mem[player].logic.set(Logic::ApproachingCabinet);
    let texture = world.textures()[usize::from(world.state.changed_texture)];
    let has_art = world.art.walls.has_next(texture);
    world.state.defender.screen.texture = has_art.then_some(texture);
}

/// Shuffles and turns into place, and starts the game once the head is still (`locklogic`).
pub fn approach(world: &mut World, player: Ptr<Object>) {
    timers::run(world, player);
    let me = &mut world.mem[player];
    let (x, z) = (me.x.whole() - me.destination_x, me.z.whole() - me.destination_z);
    let turn = match ((me.heading.whole() & 255) - (me.destination_heading & 255)).get() {
        turn @ 128.. => turn - 256,
        turn @ ..=-128 => turn + 256,
        turn => turn,
    };
    me.x.add_whole(-x.within(2));
    me.z.add_whole(-z.within(2));
    me.heading.add_whole(-turn.clamp(-4, 4));
    walk::settle(world, player);

    let me = &mut world.mem[player];
    if x == 0 && z == 0 && turn == 0 && me.bob_or_shots == 0 {
        me.turn_speed.set_whole(0);
        me.logic.set(Logic::PlayingCabinet);
        world.state.defender.start(&mut world.mem);
    }
}

impl World {
    /// Whether a player would wait at the cabinet for ever, for a bob that does not settle to reach zero.
    pub fn is_stuck_at_cabinet(&self, player: usize) -> bool {
        let me = &self.mem[self.players[player]];
        let is_waiting = me.logic.get() == Logic::ApproachingCabinet && me.bob_or_shots != 0;
        is_waiting && walk::is_settled(me, &self.edition.rules)
    }
}

/// `playdefender`.
pub fn play(world: &mut World, player: Ptr<Object>) {
    stand(world, player);
    if world.state.defender.to_kill <= 0 {
        *world.mem[player].lives_mut() += 1;
        if let Some(partner) = world.other_player(player).filter(|&partner| world.mem[partner].lives() != 0) {
            *world.mem[partner].lives_mut() += 1;
        }
    } else if world.state.defender.lives > 0 {
        return;
    }
    world.mem[player].delay = AFTERMATH_TICKS.into();
    world.mem[player].logic.set(Logic::LeavingCabinet);
}

/// `waittolive`.
pub fn leave(world: &mut World, player: Ptr<Object>) {
    stand(world, player);
    if world.mem[player].delay.count_down() {
        world.mem[player].logic.set(Logic::Player);
    }
}

/// Sways with the joystick, by an amount kept in the turn speed, while the game runs (`atmachine`).
fn stand(world: &mut World, player: Ptr<Object>) {
    timers::run(world, player);
    let input = world.input(player);
    let me = &mut world.mem[player];
    let sway = match (me.turn_speed.whole(), input.sideways()) {
        (sway, 0) => sway - sway.within(2),
        (sway, direction) => (sway + direction).within(WIDEST_SWAY),
    };
    me.turn_speed.set_whole(sway);
    me.heading.set_whole(me.destination_heading + sway);
    let [x, z] = tables::rotation(me.heading.whole() - 64).ahead(Word::new(3 * sway.get())).map(Fixed::whole);
    me.x.set_whole(me.destination_x + x);
    me.z.set_whole(me.destination_z + z);
    super::tick(world, input);
}
