//! What the skills and the assists do to the simulation, under both rule sets.

use strum::VariantArray;

use crate::edition::{DELUXE, GLOOM_1995};
use crate::formats::map::Pose;
use crate::machine::tables;
use crate::testing::{any_data, builtin_world, random_input};
use crate::world::*;

const EDITIONS: [&Edition; 2] = [&GLOOM_1995, &DELUXE];
const MARINE: u16 = 10;
const FIRE: Input = Input { forward: 0, steer: 0, sidestep: 0, fire: true, turn: 0, cheat: None };

fn monsters(world: &World) -> impl Iterator<Item = &Object> {
    world.objects.iter(&world.mem).map(|at| &world.mem[at]).filter(|it| it.role.get() == Role::Monster)
}

fn player(world: &World, number: usize) -> &Object {
    &world.mem[world.players[number]]
}

/// The built-in game's first level with nothing in it but the players.
fn empty(edition: &'static Edition, mode: Mode, part: Adjustment) -> World {
    let mut world = World { edition, ..builtin_world(mode) };
    for object in world.objects.iter(&world.mem).collect::<Vec<_>>() {
        if !world.players.contains(&object) {
            world.objects.remove(&mut world.mem, object);
        }
    }
    world.set_difficulty(Difficulty::default().with(part));
    world
}

/// Stands a marine who does nothing at a distance, and some 256ths of a turn to the right of player one.
fn place_target(world: &mut World, distance: i16, aside: i16) -> Ptr<Object> {
    let me = player(world, 0);
    let [x, z] = tables::rotation(me.heading.whole() + aside).ahead(distance.into());
    let pose = Pose { x: (me.x + x).whole().get(), y: 0, z: (me.z + z).whole().get(), heading: 0 };
    events::spawn(world, MARINE, pose);
    let target = world.objects.iter(&world.mem).last().unwrap();
    world.mem[target].logic.set(behaviour::Logic::Nothing);
    world.mem[target].set_radius(Word::new(8));
    world.mem[target].health = Word::new(100);
    target
}

fn shoot(world: &mut World) {
    for tick in 0..30 {
        world.tick([if tick == 0 { FIRE } else { Input::default() }, Input::default()]);
    }
}

/// The health that a clumsy, seeded player loses. They wander, and fire roughly at any monster that is near.
fn health_lost(edition: &'static Edition, map: &str, skill: Skill, seed: u64) -> i32 {
    let difficulty = Difficulty { skill, endless_lives: true, ..Difficulty::default() };
    let setup = Setup { map: map.into(), tile: "1".into(), difficulty, ..Setup::default() };
    let mut world = World { edition, ..World::load(Mem::new(), &any_data(), &setup).unwrap() };
    let (mut random, mut lost) = (fastrand::Rng::with_seed(seed), 0);
    for _ in 0..3000 {
        let (me, mut input) = (player(&world, 0), random_input(&mut random));
        let near = monsters(&world).filter(|it| me.distance_squared_to(it) < 500 * 500);
        if let Some(monster) = near.min_by_key(|it| me.distance_squared_to(it)) {
            input.turn =
                ((me.heading_to(monster) - me.heading.whole() + random.i16(-20..=20)).get() << 8) / 4;
        }
        let before = me.health.get();
        world.tick([input, Input::default()]);
        lost += i32::from(before - player(&world, 0).health.get()).max(0);
    }
    lost
}

#[test]
fn a_bot_loses_more_health_with_each_harder_skill() {
    for edition in EDITIONS {
        let total = |&skill: &Skill| -> i32 {
            let games = ["map1_1", "map1_2", "map1_3"]
                .into_iter()
                .flat_map(|map| (0..4).map(move |seed| (map, seed)));
            games.map(|(map, seed)| health_lost(edition, map, skill, seed)).sum()
        };
        let lost: Vec<i32> = Skill::VARIANTS.iter().map(total).collect();
        println!("{edition:?}: {lost:?}");
        assert!(lost[0] > 0 && lost.is_sorted_by(|easier, harder| easier < harder), "{edition:?}: {lost:?}");
    }
}

#[test]
fn blows_of_one_point_add_up_to_each_skills_share() {
    for edition in EDITIONS {
        for (&skill, expected) in Skill::VARIANTS.iter().zip([[2, 16], [4, 12], [8, 8], [12, 6]]) {
            let mut world = empty(edition, Mode::Single, Adjustment::Skill(skill));
            let target = place_target(&mut world, 200, 0);
            let towards_player = world.mem[target].heading_to(player(&world, 0));
            for _ in 0..8 {
                world.mem[target].face(towards_player);
                weapons::shoot(&mut world, target, weapons::weapon(Word::ZERO).0);
                shoot(&mut world);
            }
            let lost = [25 - player(&world, 0).health.get(), 100 - world.mem[target].health.get()];
            assert_eq!(lost, expected, "{edition:?} {skill:?}");
        }
    }
}

#[test]
fn help_with_aiming_turns_a_near_miss_into_a_hit_and_leaves_a_wide_one() {
    for edition in EDITIONS {
        for (is_on, aside, is_hit) in
            [(false, 9, false), (true, 9, true), (true, -9, true), (true, 14, false)]
        {
            let mut world = empty(edition, Mode::Single, Adjustment::AimHelp(is_on));
            let target = place_target(&mut world, 300, aside);
            shoot(&mut world);
            assert_eq!(world.mem[target].health < 100, is_hit, "{edition:?} {is_on} {aside}");
        }
    }
}

#[test]
fn a_monster_behind_a_wall_draws_no_shot_from_one_in_sight() {
    let mut world = empty(&GLOOM_1995, Mode::Single, Adjustment::AimHelp(true));
    let me = world.players[0];
    let is_wall = |world: &mut World, distance: i16| {
        let [x, z] = tables::rotation(world.mem[me].heading.whole()).ahead(distance.into());
        world.wall_at(me, [world.mem[me].x + x, world.mem[me].z + z]).is_some()
    };
    let wall = (0..1800).step_by(16).find(|&distance| is_wall(&mut world, distance)).unwrap();
    place_target(&mut world, wall + 200, 0);
    let in_sight = place_target(&mut world, 300, 9);
    shoot(&mut world);
    assert_eq!(world.mem[in_sight].health, 99);
}

/// Kills a player, and lets time pass with fire being pressed.
fn die(world: &mut World, number: usize) {
    assert_eq!(player::death::die(world, world.players[number]), Fate::Stays);
    for tick in 0..200 {
        world.tick([Input { fire: tick % 2 == 0, ..FIRE }; 2]);
    }
}

#[test]
fn endless_lives_never_run_out_except_in_combat() {
    for edition in EDITIONS {
        let mut world = empty(edition, Mode::Single, Adjustment::EndlessLives(true));
        for _ in 0..5 {
            die(&mut world, 0);
        }
        assert!(world.outcome().is_none() && player(&world, 0).is_walking());
        assert_eq!(player(&world, 0).lives(), 3);

        let mut world = empty(edition, Mode::Combat, Adjustment::EndlessLives(true));
        die(&mut world, 0);
        assert_eq!(player(&world, 0).lives(), 2);
    }
}

#[test]
fn turning_endless_lives_on_brings_back_a_partner_who_was_out() {
    for edition in EDITIONS {
        let mut world = empty(edition, Mode::Coop, Adjustment::EndlessLives(false));
        for _ in 0..3 {
            die(&mut world, 1);
        }
        assert!(player(&world, 1).lives() == 0 && !player(&world, 1).is_waiting_to_restart());
        world.set_difficulty(Difficulty { endless_lives: true, ..Difficulty::default() });
        assert!(player(&world, 1).lives() == 1 && player(&world, 1).is_waiting_to_restart());
    }
}
