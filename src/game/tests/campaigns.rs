//! Whole games, from the title to the ending.

use super::later_screens::{RULES, later_game};
use super::*;
use crate::testing::gloom_data;

/// Returns the maps played, and the story's last line.
fn play_through(game: &mut Game) -> (Vec<String>, String) {
    game.reach_main_menu();
    game.pick("ONE PLAYER GAME");
    let (mut maps, mut last_line) = (Vec::new(), String::new());
    let mut limit = Limit::new(100);
    while game.state().screen == "story" {
        limit.count();
        if game.menus.is_open() {
            game.pick("CONTINUE");
        }
        last_line = game.flow.story().unwrap().story.text().to_owned();
        assert!(game.frame().chunks(4).any(|pixel| pixel[..3] != [0; 3]), "the story is black: {last_line}");
        game.skip_story();
        if let Some(map) = game.state().level {
            maps.push(map);
            game.wait(10);
            game.frame();
            game.finish_level();
        }
        let problems: Vec<_> =
            game.events().into_iter().filter(|event| matches!(event, Event::Notice { .. })).collect();
        assert_eq!(problems, []);
    }
    assert_eq!(game.state().screen, "title");
    (maps, last_line)
}

#[test]
fn gloom_runs_from_the_title_to_the_ending() {
    let Some(data) = gloom_data() else { return };
    let mut game = Game::new(data).unwrap();
    let (maps, last_line) = play_through(&mut game);
    assert_eq!((maps.len(), &*maps[0], &*maps[20]), (21, "map1_1", "map4_7"));
    assert_eq!(last_line, "congratulations! you have completed gloom!");

    // The whole run is one replay, which reproduces level by level.
    let replay = crate::Replay::parse(&game.replay().unwrap().to_string()).unwrap();
    game.watch(replay).unwrap();
    game.set_replay_speed(16.0);
    let mut limit = Limit::new(100_000);
    while game.state().menu.is_empty() {
        limit.count();
        game.wait(1);
        assert!(!game.events().iter().any(|event| matches!(event, Event::Notice { .. })));
    }
    assert_eq!(game.state().level.unwrap(), "map4_7");

    game.pick("MAIN MENU");
    game.pick("ONE PLAYER GAME");
    let expected =
        ["START NEW GAME", "CONTINUE FROM GOTHIC TOMB", "CONTINUE FROM HELL", "SELECT A LEVEL", "BACK"];
    assert_eq!(game.state().menu, expected);
    game.pick("CONTINUE FROM HELL");
    assert_eq!(game.state().text, "welcome to hell!");
    game.skip_story();
    assert!(game.save().unwrap().to_string().contains("map map4_1\ntile 3\n"));
}

/// Under each of the rules. Saves name the game by `digest`, so that must never change.
fn assert_runs_to_its_ending(folder: &str, name: &str, digest: Option<u32>, levels: usize, ending: &str) {
    let mut ids = Vec::new();
    for rules in RULES {
        let Some(mut game) = later_game(folder, rules) else { return };
        let (maps, last_line) = play_through(&mut game);
        assert_eq!((&*game.data_id().name, maps.len()), (name, levels));
        assert!(last_line.starts_with(ending), "{last_line}");
        let own = game.assets.edition;
        let expected = if rules == "own" { own } else { own.under_1995_rules() };
        assert_eq!(own.name, folder);
        assert!(game.replay().unwrap().recordings.iter().all(|level| level.setup.edition == expected));
        ids.push(game.data_id().digest);
    }
    assert_eq!(ids[0], ids[1]);
    assert!(digest.is_none_or(|digest| digest == ids[0]), "{:08x}", ids[0]);
}

#[test]
fn gloom_deluxe_runs_from_the_title_to_the_ending() {
    assert_runs_to_its_ending("deluxe", "Gloom Deluxe", Some(0x3ac9_89e3), 21, "congratulations");
}

#[test]
fn gloom_3_runs_from_the_title_to_the_ending() {
    assert_runs_to_its_ending("gloom3", "Gloom 3", Some(0xacbd_4045), 50, "Well done");
}

#[test]
fn zombie_massacre_runs_from_the_title_to_the_ending() {
    assert_runs_to_its_ending("massacre", "Zombie Massacre", None, 21, "Well done");
}

#[test]
fn health_weapon_and_lives_carry_over() {
    let mut game = builtin();
    game.reach_main_menu();
    game.pick("ONE PLAYER GAME");
    game.skip_story();
    game.set(0, "weapon", 3);
    game.set(0, "lives", 5);
    game.set(0, "hitpoints", 11);
    game.step([Input { cheat: Some(crate::Cheat::SkipLevel), ..Input::default() }; 2]);
    assert!(game.events().contains(&Event::Reached { levels: 2 }));
    game.skip_story();
    let player = game.state().players[0];
    assert_eq!((player.weapon, player.lives, player.health), (3, 5, 11));
}

#[test]
fn a_combat_game_goes_round_by_round_to_its_winner() {
    let Some(data) = gloom_data() else { return };
    let mut game = Game::new(data).unwrap();
    game.reach_main_menu();
    game.pick("TWO PLAYER COMBAT");
    game.pick("START WITH 3");
    game.pick("PLAY HELL");
    let mut arenas = Vec::new();
    let mut limit = Limit::new(10);
    while game.state().menu.is_empty() {
        limit.count();
        game.wait(50);
        arenas.push(game.state().level.unwrap());
        assert_eq!(game.state().players[0].lives, 5 - arenas.len() as i16);
        game.set(0, "hitpoints", 1);
        for tick in 0..400 {
            if game.is_in_level() {
                let [x, z] = [game.player(0).x, game.player(0).z].map(|part| part.whole());
                game.set(1, "x", x);
                game.set(1, "z", z);
                game.set(1, "rot", tick);
                game.step([Input::default(), Input { fire: tick % 2 == 0, ..Input::default() }]);
            }
        }
        assert_eq!(game.state().screen, "arena");
    }
    assert_eq!(game.state().text, "PLAYER TWO WINS COMBAT GAME!");
    assert!(arenas.iter().all(|arena| arena.starts_with("com3_")));
    assert_eq!(arenas.iter().collect::<std::collections::BTreeSet<_>>().len(), 4, "{arenas:?}");
}

#[test]
fn game_over_offers_a_way_back() {
    let Some(data) = gloom_data() else { return };
    let mut game = Game::new(data).unwrap();
    game.load(
        &crate::Replay::parse(include_str!("../../../tests/reference/replays/game-over.replay")).unwrap(),
    )
    .unwrap();
    game.wait(1);
    assert_eq!(game.state().text, "GAME OVER");
    assert!(game.events().iter().any(|event| matches!(event, Event::GameOver { .. })));
    game.pick("REWIND");
    assert!(game.is_in_level() && game.state().players[0].lives > 0);
}
