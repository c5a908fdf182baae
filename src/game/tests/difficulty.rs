//! The skill and the assists, through menus, saves, rewinds, restarts and replays.

use super::later_screens::{FOLDERS, later_game};
use super::*;
use crate::world::Outcome;
use crate::{Difficulty, Replay, Skill, Speed};

const GENTLE: Difficulty =
    Difficulty { skill: Skill::Easiest, speed: Speed::Half, aim_help: true, endless_lives: true };
const ASSISTED: &str = include_str!("../../../tests/fixtures/assisted.save");

fn text(game: &Game) -> String {
    game.save().unwrap().to_string()
}

fn changes(game: &Game) -> Vec<String> {
    text(game).lines().filter(|line| line.starts_with("change")).map(str::to_owned).collect()
}

/// Changes options of the difficulty from a level, and goes back to it.
fn change(game: &mut Game, labels: &[&str]) {
    game.pause();
    for label in ["OPTIONS", "DIFFICULTY AND ASSISTS"].iter().chain(labels) {
        game.pick(label);
    }
    game.resume();
}

#[test]
fn the_main_menu_offers_the_skill_and_it_lasts_through_the_campaign() {
    let mut game = builtin();
    game.reach_main_menu();
    assert_eq!((game.state().chosen, &*game.state().menu[0]), (Some(0), "ONE PLAYER GAME"));
    game.pick("DIFFICULTY: ORIGINAL");
    game.pick("DIFFICULTY: HARD");
    game.pick("ONE PLAYER GAME");
    for _ in 0..2 {
        game.skip_story();
        assert!(text(&game).contains("\nskill easiest\n") && changes(&game).is_empty());
        game.step([Input { cheat: Some(crate::Cheat::SkipLevel), ..Input::default() }; 2]);
    }
    assert_eq!(game.replay().unwrap().easiest().skill, Skill::Easiest);
}

#[test]
fn the_original_game_has_none_of_the_new_lines() {
    let mut game = in_level(Mode::Single);
    wander(&mut game, 1, 20);
    assert!(
        ["skill", "speed", "aim-help", "endless", "change"].iter().all(|word| !text(&game).contains(word))
    );
}

#[test]
fn an_assisted_game_survives_a_save_and_a_rewind_in_every_game() {
    let later = FOLDERS.map(|folder| move || later_game(folder, "own"));
    let pairs = later.iter().filter_map(|make| make().zip(make()));
    for (mut game, mut other) in pairs.chain([(builtin(), builtin())]) {
        game.set_difficulty(GENTLE);
        game.start_level(&game.assets.campaign.levels[0].map.clone(), Mode::Coop).unwrap();
        wander(&mut game, 1, 300);
        let midway = game.world().whole_digest();
        game.set_difficulty(Difficulty { skill: Skill::Hard, ..GENTLE });
        wander(&mut game, 2, 300);

        other.load(&Replay::parse(&text(&game)).unwrap()).unwrap();
        for game in [&mut game, &mut other] {
            wander(game, 3, 100);
        }
        assert_eq!(other.world().whole_digest(), game.world().whole_digest());
        assert_eq!(changes(&other), ["change skill hard"]);
        other.rewind(400);
        assert_eq!(other.world().whole_digest(), midway);
    }
}

#[test]
fn a_change_in_mid_level_outlasts_a_rewind_and_one_that_was_rewound_leaves_no_mark() {
    let mut game = in_level(Mode::Single);
    game.wait(20);
    change(&mut game, &["ENDLESS LIVES"]);
    assert_eq!(changes(&game), ["change endless-lives on"], "a save made at once has it");
    assert!(game.save().unwrap().easiest().is_original(), "no tick has used it");
    game.wait(10);
    game.rewind(15);
    game.wait(5);
    assert!(game.world().state.difficulty.endless_lives && game.save().unwrap().easiest().is_assisted());

    game.rewind(5);
    change(&mut game, &["ENDLESS LIVES"]);
    game.wait(5);
    assert!(changes(&game).is_empty() && game.world().state.difficulty.is_original());
}

#[test]
fn game_over_offers_an_easier_game_which_a_restart_takes() {
    let mut game = in_level(Mode::Single);
    game.wait(1);
    game.conclude(Outcome::GameOver);
    for label in ["MAKE IT EASIER", "HELP WITH AIMING", "BACK", "RESTART LEVEL"] {
        game.pick(label);
    }
    game.wait(2);
    assert!(text(&game).contains("\naim-help on\n") && changes(&game).is_empty());
}

#[test]
fn a_loaded_game_has_its_own_difficulty_until_it_is_left() {
    let mut saved = in_level(Mode::Single);
    saved.set_difficulty(GENTLE);
    wander(&mut saved, 1, 10);
    let mut game = builtin();
    game.settings_mut().choose(Setting::Skill, "hard");
    let stored = game.settings().to_string();
    game.load(&saved.save().unwrap()).unwrap();
    game.restart();
    assert_eq!((game.world().state.difficulty, game.settings().to_string()), (GENTLE, stored));
    change(&mut game, &["GAME SPEED: HALF"]);
    assert_eq!(game.state().difficulty, Difficulty { speed: Speed::Full, ..GENTLE });
    game.show_main_menu();
    assert_eq!(game.state().difficulty, Difficulty { skill: Skill::Hard, ..Difficulty::default() });
}

#[test]
fn a_recent_game_takes_only_what_has_just_been_changed_in_the_main_menu() {
    let mut saved = in_level(Mode::Single);
    saved.set_difficulty(GENTLE);
    wander(&mut saved, 1, 10);
    for (key, skill) in [(Some("recent"), Skill::Hard), (None, Skill::Easiest)] {
        let mut game = builtin();
        game.reach_main_menu();
        game.pick("DIFFICULTY: ORIGINAL");
        game.load_stored(&text(&saved), None, key, 0).unwrap();
        wander(&mut game, 1, 1);
        assert_eq!(game.world().state.difficulty, Difficulty { skill, ..GENTLE });
    }
}

#[test]
fn a_slower_game_has_fewer_ticks_a_second_in_play_and_in_its_replay() {
    for (speed, ticks) in [(Speed::Full, 100), (Speed::ThreeQuarters, 75), (Speed::Half, 50)] {
        let mut game = in_level(Mode::Single);
        game.set_difficulty(Difficulty { speed, ..Difficulty::default() });
        game.restart();
        game.wait(100);
        assert_eq!(game.state().tick, ticks);
        let (replay, mut viewer) = (game.replay().unwrap(), builtin());
        assert_eq!(replay.duration(), Game::TICK * 100);
        viewer.watch(replay).unwrap();
        viewer.wait(40);
        assert_eq!((viewer.state().tick, viewer.state().difficulty.speed), (ticks * 2 / 5, speed));
        wander(&mut game, 1, 7);
        assert_eq!(game.state().tick, ticks + 7, "a step is always a tick");
    }
}

#[test]
fn the_stored_assisted_save_still_plays_the_same() {
    let Some(data) = crate::testing::gloom_data() else { return };
    let (mut game, save) = (Game::new(data).unwrap(), Replay::parse(ASSISTED).unwrap());
    assert_eq!((&*save.to_string(), save.easiest()), (ASSISTED, GENTLE));
    game.load(&save).unwrap();
    assert!(game.is_in_level() && game.state().tick == save.ticks());
    assert!(game.describe(&save).unwrap().ends_with(", hard, half speed, help with aiming"));
}

#[test]
fn a_bad_line_is_refused_with_the_values_that_it_may_have() {
    for (line, fault) in [
        ("skill nightmare", "\"nightmare\" is not one of easiest, easy, original, hard"),
        ("change speed 2", "\"2\" is not one of half, three-quarters, full"),
        ("aim-help yes", "\"yes\" is not one of off, on"),
        ("change luck on", "\"change luck on\" is not a line of a replay"),
        ("skill", "\"skill\" is not a line of a replay"),
    ] {
        let error = Replay::parse(&format!("gloom-replay 1\nmap map1_1\n{line}")).unwrap_err();
        assert_eq!(error.to_string(), format!("this save or replay is damaged: line 3: {fault}"));
    }
}
