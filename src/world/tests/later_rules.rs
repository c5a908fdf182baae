//! What no trace of the later engine can show: analogue turning, snapshots, and a level with no free slot.

use crate::edition::{DELUXE, GLOOM_1995};
use crate::testing::{builtin_world, random_input};
use crate::world::behaviour::Logic;
use crate::world::object::End;
use crate::world::*;

/// The built-in game's first level, with the rules changed after loading.
fn world(edition: &'static Edition, mode: Mode) -> World {
    World { edition, ..builtin_world(mode) }
}

fn player(world: &World) -> &Object {
    &world.mem[world.players[0]]
}

fn pressing(input: Input) -> [Input; 2] {
    [input, Input::default()]
}

#[test]
fn the_mouse_turns_a_player_at_the_exit_only_where_the_joystick_is_still_read() {
    for (edition, turned) in [(&GLOOM_1995, 0), (&DELUXE, 4)] {
        let mut world = world(edition, Mode::Single);
        let before = player(&world).heading.whole();
        world.leave(Outcome::LevelDone);
        assert_eq!(world.can_turn(0), turned != 0);
        world.tick(pressing(Input { turn: 1024, ..Input::default() }));
        assert_eq!(player(&world).heading.whole() - before, turned, "{edition:?}");
    }
}

#[test]
fn a_shot_after_a_mouse_turn_flies_along_the_nearest_whole_heading() {
    let shot_after = |turn| {
        let mut world = world(&DELUXE, Mode::Single);
        world.mem[world.players[0]].mega = Word::new(100);
        world.tick(pressing(Input { turn, fire: true, ..Input::default() }));
        let bullet = &world.mem[world.objects.first(&world.mem).unwrap()];
        assert_eq!(bullet.logic.get(), Logic::HiddenBullet);
        [bullet.x, bullet.z, bullet.x_speed, bullet.z_speed]
    };
    assert_eq!(shot_after(1000), shot_after(1024));
    assert_ne!(shot_after(1024), shot_after(1280));
}

#[test]
fn a_snapshot_of_any_tick_plays_on_the_same() {
    let (mut world, mut random) = (world(&DELUXE, Mode::Coop), fastrand::Rng::with_seed(1));
    let mut seen = Vec::new();
    for tick in 0..400 {
        if tick == 100 {
            let victim = world.players[0];
            assert_eq!(player::death::die(&mut world, victim), Fate::Stays);
        }
        let inputs = [(); 2].map(|()| random_input(&mut random));
        let (snapshot, before) = (world.snapshot(), world.whole_digest());
        world.tick(inputs);
        let after = world.whole_digest();
        world.tick(inputs);
        world.restore(&snapshot);
        assert_eq!(world.whole_digest(), before, "tick {tick}");
        world.tick(inputs);
        assert_eq!(world.whole_digest(), after, "tick {tick}");
        seen.extend(world.objects.iter(&world.mem).map(|object| world.mem[object].logic.get()));
    }
    for logic in [Logic::HiddenBullet, Logic::PlayerFalling, Logic::PlayerShielded] {
        assert!(seen.contains(&logic), "{logic:?}");
    }
}

#[test]
fn a_message_scrolls_a_letter_a_frame_until_it_has_passed() {
    for ticks_per_frame in [1, 3] {
        let mut world = World { ticks_per_frame, ..world(&DELUXE, Mode::Single) };
        world.mem[world.players[0]].tell(Message::Winner, &DELUXE);
        while player(&world).current_message().is_some() {
            assert_eq!(player(&world).message_timer.index() as u32, 1 + world.state.tick / ticks_per_frame);
            world.tick(Default::default());
        }
        assert_eq!(world.state.tick, ("winner!".len() as u32 + 31) * ticks_per_frame);
    }
}

#[test]
fn the_hyper_pick_up_stays_and_gives_nothing_where_there_is_a_gun() {
    const HYPER: u16 = 7;
    for (edition, is_taken) in [(&GLOOM_1995, true), (&DELUXE, false)] {
        let mut world = world(edition, Mode::Single);
        let (others, start) = (world.objects.iter(&world.mem).count(), world.starts[0]);
        events::spawn(&mut world, HYPER, start);
        world.tick(Default::default());
        assert_eq!(player(&world).hyper != 0, is_taken);
        assert_eq!(world.objects.iter(&world.mem).count() == others, is_taken);
    }
}

#[test]
fn the_game_ends_if_a_players_gibs_find_no_slot() {
    let mut world = world(&DELUXE, Mode::Single);
    let victim = world.players[0];
    world.mem[victim].pieces = world.object_sprites.get(art::SpriteSet::Bullet(0))[1];
    while world.add_object(End::Back, Role::Spark).is_some() {}
    assert_eq!(player::death::die(&mut world, victim), Fate::Goes);
    world.objects.remove(&mut world.mem, victim);
    for _ in 0..127 {
        assert_eq!(world.outcome(), None);
        world.tick(Default::default());
    }
    assert_eq!((world.outcome(), world.state.finished), (Some(Outcome::GameOver), None));
}
