//! The game, played through the facade.

use gloom::data::Files;
use gloom::mapkit;
use gloom::{Game, Input, Mode};

use crate::{GAME, VERSION_1, names};

const CAMPAIGN: &str = include_str!("campaign.replay");

/// A joystick's keys, as a replay writes them.
fn joystick(keys: &str) -> [Input; 2] {
    let axis = |plus, minus| i8::from(keys.contains(plus)) - i8::from(keys.contains(minus));
    let mut input = Input::default();
    (input.forward, input.fire) = (axis('U', 'D'), keys.contains('F'));
    *if keys.contains('S') { &mut input.sidestep } else { &mut input.steer } = axis('R', 'L');
    [input, Input::default()]
}

/// Presses Enter until a screen is up, and returns the story's lines on the way.
fn press_on_to(game: &mut Game, screen: &str) -> Vec<String> {
    let mut story = Vec::new();
    for _ in 0..200 {
        let state = game.state();
        if state.screen == screen {
            story.dedup();
            return story;
        }
        story.extend((state.screen == "story").then_some(state.text));
        game.key("Enter", true);
        game.key("Enter", false);
        if game.state().screen != screen {
            game.step(Default::default());
        }
    }
    panic!("stuck at {:?}", game.state());
}

/// For each level of a replay, player 1's kit at its start and the digest at its end.
fn level_ends(replay: &str) -> Vec<[&str; 2]> {
    let ends = replay.split("next").map(|recording| {
        ["kit 1", "check"].map(|word| recording.lines().rfind(|line| line.starts_with(word)).expect(word))
    });
    ends.collect()
}

#[test]
fn ordinary_key_presses_play_from_the_title_to_the_ending() {
    let mut game = Game::new(GAME.clone()).unwrap();
    for (level, recording) in ["map1_1", "map1_2", "map1_3"].into_iter().zip(CAMPAIGN.split("next")) {
        assert!(!press_on_to(&mut game, "level").is_empty(), "{level} has no story");
        assert_eq!((game.state().level.as_deref(), game.state().tick), (Some(level), 0));
        let runs = recording.lines().filter_map(|line| line.split_once(' '));
        for (ticks, keys) in runs.filter_map(|(ticks, keys)| Some((ticks.parse::<u32>().ok()?, keys))) {
            for _ in 0..ticks {
                game.step(joystick(keys));
            }
        }
        assert_eq!(game.state().screen, "story", "{level} is not finished: {:?}", game.state());
    }
    // Play must carry each level's kit into the next, and end each in the state that the replay checks.
    assert_eq!(level_ends(&game.replay().unwrap().to_string()), level_ends(CAMPAIGN));
    let ending = press_on_to(&mut game, "title");
    assert!(ending.iter().any(|line| line.to_lowercase().contains("lit again")), "{ending:?}");
}

#[test]
fn every_map_starts_two_players_apart_in_every_mode() {
    let mut game = Game::new(GAME.clone()).unwrap();
    for name in names("maps/") {
        for mode in [Mode::Coop, Mode::Combat] {
            game.start_level(&name["maps/".len()..], mode).unwrap();
            for _ in 0..10 {
                game.step(Default::default());
            }
            let [one, two] = game.state().players[..] else { panic!("{name} lacks a player") };
            assert!((one.x - two.x).abs() + (one.z - two.z).abs() >= 256, "{name}");
            assert_eq!([one.health, two.health], [25, 25], "{name}");
        }
    }
}

#[test]
fn a_compiled_door_opens_and_a_teleport_leads_to_the_exit() {
    let mut data = GAME.clone();
    data.insert("maps/map1_1", &mapkit::build(VERSION_1).unwrap());
    let mut game = Game::new(data).unwrap();
    game.start_level("map1_1", Mode::Single).unwrap();
    let mut cells = Vec::new();
    for _ in 0..500 {
        let Some(&player) = game.state().players.first() else { break };
        cells.push((player.x / 256, player.z / 256));
        game.step(joystick("U"));
    }
    cells.dedup();
    assert_eq!(cells, [(3, 1), (3, 2), (3, 3), (3, 4), (3, 5), (3, 6), (3, 7), (1, 2), (1, 3)]);
    assert_ne!(game.state().screen, "level");
}

#[test]
fn nobody_blunders_through_a_wall() {
    let source = include_str!("../../src/builtin/sources/com1_1.txt");
    let mut plan: Vec<_> =
        source.lines().skip_while(|line| *line != "plan").skip(1).take_while(|line| *line != "end").collect();
    plan.reverse();
    let mut game = Game::new(GAME.clone()).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    game.start_level("com1_1", Mode::Single).unwrap();
    for _ in 0..1000 {
        let keys = random.choice(["U", "U", "U", "UL", "UR", "ULS", "URS", "D", "L"]).unwrap();
        for _ in 0..random.u8(5..40) {
            game.step(joystick(keys));
            let player = game.state().players[0];
            let mark = plan[player.z as usize / 256].chars().nth(2 + player.x as usize / 256).unwrap();
            assert!(!"#*=%@ ".contains(mark), "{player:?} is in `{mark}`");
        }
    }
}
