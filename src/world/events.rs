//! What happens when a player crosses a trigger line.

use super::kinds::KINDS;
use super::object::End;
use super::{Cause, Object, Outcome, Role, Sound, SoundMaker, World, defender, player, walls};
use crate::formats::map::{Action, EVENTS, EXIT, FIRST_REPEATING, Pose};
use crate::machine::{Ptr, Word};

/// `checkevent`.
pub fn check_triggers(world: &mut World, player: Ptr<Object>) {
    let Some(event) = world.trigger_under(player) else { return };
    let busy = world.mem[player].pixelation_speed != 0 || world.state.leaving.is_some();
    if busy || !(1..=EVENTS).contains(&event.index()) {
        return;
    }
    if event.index() == EXIT {
        world.leave(Outcome::LevelDone);
        world.mem[player].pixelation_speed = Word::new(1);
        if let Some(partner) = world.other_player(player) {
            world.mem[partner].pixelation_speed = world.edition.rules.partner_exit_speed.into();
        }
        world.play(Sound::Teleport, 64, 10);
    }
    if event.index() < FIRST_REPEATING {
        let zones = world.mem.slice_mut(world.zones, world.map.zones.len());
        for zone in zones.iter_mut().filter(|zone| zone.open_or_event == event) {
            zone.open_or_event = -event;
        }
        world.state.tally.event_ticks[event.index() - 1] = world.state.tick;
    }
    run(world, event.index(), Some(player));
}

/// `execevent`. No player sets off the event that runs as the level loads.
pub fn run(world: &mut World, event: usize, player: Option<Ptr<Object>>) {
    let mut machinery = None;
    for step in 0..world.map.events[event - 1].len() {
        match world.map.events[event - 1][step] {
            Action::Spawn(kind, pose) => spawn(world, kind, pose),
            Action::OpenDoor(wall) => {
                walls::open_door(world, world.zones.plus(wall.into()));
                world.report_with(Cause::DoorOpened, Ptr::NULL, Ptr::NULL, wall.cast_signed().into());
                machinery.get_or_insert((SoundMaker::Door, wall));
            }
            Action::Teleport(pose) => {
                if let Some(player) = player {
                    teleport(world, player, pose);
                }
            }
            Action::Load(_) => {}
            Action::ChangeTexture(wall, texture) => {
                world.mem[world.zones.plus(wall.into())].textures[0] = texture;
                world.state.changed_texture = texture;
            }
            Action::Move(motion) => {
                if walls::start_moving(world, motion) {
                    machinery.get_or_insert((SoundMaker::Walls, motion.first));
                }
            }
        }
    }
    if let Some((maker, wall)) = machinery {
        world.play_machinery(maker, wall);
    }
}

/// `exec_addobj`.
pub fn spawn(world: &mut World, number: u16, pose: Pose) {
    let (number, kind) = (usize::from(number), &KINDS[usize::from(number)]);
    let is_player = kind.role == Role::Player;
    if is_player && world.players.get(number) != Some(&Ptr::NULL) {
        return;
    }
    let Some(object) = world.add_object(if is_player { End::Front } else { End::Back }, kind.role) else {
        return;
    };
    let [sprite, pieces] = world.object_sprites.get(kind.sprites);
    let radius = world.art[sprite].radius;
    let me = &mut world.mem[object];
    me.x.set_whole(pose.x);
    me.y.set_whole(pose.y);
    me.z.set_whole(pose.z);
    kind.apply(me);
    me.invisible = Word::new(if me.blood < 0 { -1 } else { 0 });
    me.face(pose.heading.into());
    (me.sprite, me.pieces, me.touching) = (sprite, pieces, Ptr::NULL);
    me.set_radius(radius);
    if is_player {
        player::make_tangible(me, world.mode);
        world.players[number] = object;
    }
    world.count_placed(kind.role);
    world.restart_delay(object);
}

/// `exec_teleport`.
fn teleport(world: &mut World, player: Ptr<Object>, to: Pose) {
    let me = &mut world.mem[player];
    [me.destination_x, me.destination_z, me.destination_heading] = [to.x, to.z, to.heading].map(Word::new);
    if world.state.finished.is_some() || world.state.leaving.is_some() {
        return;
    }
    if to.y == 0 {
        me.pixelation_speed = world.edition.rules.teleport_speed.into();
        world.play(Sound::Teleport, 64, 10);
    } else {
        defender::cabinet::attract(world, player);
    }
}
