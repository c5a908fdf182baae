//! An honest run of the built-in game, and each way of tampering with it.

use crate::data::Files;
use crate::formats::map::{Action, Map, Pose};
use crate::runs::{Fault, Verdict};
use crate::testing::{builtin_data, gloom_data, other_game_folder};
use crate::{Game, GameData, Replay};

const CAMPAIGN: &str = include_str!("../../../tests/builtin/campaign.replay");

/// The text of each level, without the checks, which a cheat would leave out.
fn levels() -> Vec<String> {
    let is_kept = |line: &&str| !["gloom-replay", "check", "end"].iter().any(|word| line.starts_with(word));
    let tidy = |level: &str| level.lines().filter(is_kept).flat_map(|line| [line, "\n"]).collect();
    CAMPAIGN.split("next\n").map(tidy).collect()
}

fn verify_with(data: GameData, text: &str) -> Verdict {
    Game::new(data).unwrap().verify(&Replay::parse(text).unwrap()).unwrap()
}

fn verify(levels: &[String]) -> Verdict {
    verify_with(builtin_data(), &format!("gloom-replay 1\n{}", levels.join("next\n")))
}

/// Replaces the first such text in one level.
fn edited(level: usize, from: &str, to: &str) -> Vec<String> {
    let mut levels = levels();
    assert!(levels[level].contains(from));
    levels[level] = levels[level].replacen(from, to, 1);
    levels
}

fn reordered(order: &[usize]) -> Vec<String> {
    order.iter().map(|&level| levels()[level].clone()).collect()
}

fn appended(level: usize, lines: &str) -> Vec<String> {
    let mut levels = levels();
    levels[level] += lines;
    levels
}

fn ticks_of(level: usize) -> u32 {
    Replay::parse(CAMPAIGN).unwrap().recordings[level].log.ticks()
}

#[track_caller]
fn assert_fault(levels: &[String], fault: Fault, map: &str, level_tick: u32) {
    let verdict = verify(levels);
    let objection = verdict.objection.clone().expect("it passes");
    assert_eq!((&objection.fault, &*objection.map, objection.level_tick), (&fault, map, level_tick));
    assert_eq!(verdict.is_honest(), matches!(fault, Fault::Unfinished | Fault::GameOver | Fault::Combat));
}

/// A test for each: the run, the fault, and its map and tick.
macro_rules! refused {
    ($($name:ident: $levels:expr => $fault:ident in $map:literal at $tick:expr;)+) => {$(
        #[test]
        fn $name() {
            assert_fault(&$levels, Fault::$fault, $map, $tick);
        }
    )+};
}

refused! {
    the_skip_key: edited(0, "61 U\n", "9 U\n1 U!X\n") => CheatKey in "map1_1" at 10;
    the_health_key_at_full_health: edited(1, "61 U\n", "1 U!0\n60 U\n") => CheatKey in "map1_2" at 1;
    a_weapon_key: edited(0, "61 U\n", "60 U\n1 U!5\n") => CheatKey in "map1_1" at 61;
    a_cheat_key_of_an_absent_player: edited(0, "61 U\n", "61 U !0\n") => CheatKey in "map1_1" at 1;
    a_set_line_that_changes_nothing: edited(0, "61 U\n", "set 1 lives 3\n61 U\n") => SetLine in "map1_1" at 1;
    the_games_own_set_line_away_from_the_cabinet: edited(0, "61 U\n", "61 U\nset 1 bounce 0\n") => SetLine in "map1_1" at 62;
    a_set_line_after_the_exit: appended(0, "set 1 lives 9\n") => SetLine in "map1_1" at ticks_of(0);
    half_speed: edited(0, "tile", "speed half\ntile") => Assist in "map1_1" at 1;
    help_with_aiming_for_one_tick: edited(1, "61 U\n", "5 U\nchange aim-help on\n1 U\nchange aim-help off\n55 U\n") => Assist in "map1_2" at 6;
    endless_lives_in_the_last_level: edited(2, "tile", "endless-lives on\ntile") => Assist in "map1_3" at 1;
    another_skill_in_a_later_level: edited(1, "tile", "skill easy\ntile") => SkillChanged in "map1_2" at 1;
    another_skill_within_a_level: edited(0, "61 U\n", "61 U\nchange skill easiest\n") => SkillChanged in "map1_1" at 62;
    more_lives_at_the_start: edited(0, "kit 1 3", "kit 1 4") => FirstKit in "map1_1" at 0;
    less_health_at_the_start: edited(0, "3 25 0 5", "3 24 0 5") => FirstKit in "map1_1" at 0;
    a_weapon_at_the_start: edited(0, "25 0 5", "25 4 5") => FirstKit in "map1_1" at 0;
    a_faster_weapon_at_the_start: edited(0, "25 0 5", "25 0 1") => FirstKit in "map1_1" at 0;
    a_second_kit_line_below_the_log: appended(0, "kit 1 9 25 0 5\n") => FirstKit in "map1_1" at 0;
    the_second_players_kit: edited(0, "tile", "mode coop\nkit 2 3 25 4 1\ntile") => FirstKit in "map1_1" at 0;
    the_first_level_left_out: reordered(&[1, 2]) => FirstKit in "map1_2" at 0;
    healing_between_levels: edited(2, "3 14 2 4", "3 25 2 4") => CarriedKit in "map1_3" at 0;
    a_life_between_levels: edited(1, "kit 1 3", "kit 1 4") => CarriedKit in "map1_2" at 0;
    a_fresh_kit_between_levels: edited(2, "kit 1 3 14 2 4\n", "") => CarriedKit in "map1_3" at 0;
    a_skipped_level: reordered(&[0, 2]) => NotNext in "map1_3" at 0;
    a_repeated_level: reordered(&[0, 0]) => NotNext in "map1_1" at 0;
    reordered_levels: reordered(&[0, 2, 1]) => NotNext in "map1_3" at 0;
    a_level_after_the_last: reordered(&[0, 1, 2, 0]) => NotNext in "map1_1" at 0;
    another_map_under_the_next_number: edited(1, "map map1_2", "map map1_1") => NotNext in "map1_1" at 0;
    an_arena_in_a_levels_place: edited(1, "map map1_2", "map com1_1") => NotNext in "com1_1" at 0;
    the_number_of_another_level: edited(0, "campaign 0", "campaign 2") => WrongEntry in "map1_1" at 0;
    a_number_past_the_script: edited(0, "campaign 0", "campaign 999") => WrongEntry in "map1_1" at 0;
    another_tile: edited(1, "tile 2", "tile 1") => WrongEntry in "map1_2" at 0;
    an_arena_seed: edited(0, "campaign 0", "arenas 7 0") => WrongEntry in "map1_1" at 0;
    a_second_player_who_joins: edited(1, "tile", "mode coop\ntile") => ModeChanged in "map1_2" at 0;
    keys_of_an_absent_player: edited(0, "61 U\n", "61 U F\n") => ImpossibleInput in "map1_1" at 1;
    a_turn_past_the_controls_limit: edited(0, "61 U\n", "2 U-32768\n59 U\n") => ImpossibleInput in "map1_1" at 1;
    a_wrong_check: edited(0, "61 U\n", "61 U\ncheck 12345678\n") => WrongCheck in "map1_1" at 61;
    a_wrong_check_before_the_first_tick: edited(0, "61 U\n", "check 12345678\n61 U\n") => WrongCheck in "map1_1" at 0;
    a_wrong_check_at_the_exit: appended(2, "check 12345678\n") => WrongCheck in "map1_3" at ticks_of(2);
    ticks_after_an_exit: appended(0, "1 -\n") => PastTheEnd in "map1_1" at ticks_of(0) + 1;
    checked_ticks_after_the_last_exit: appended(2, "9 -\ncheck 12345678\n") => PastTheEnd in "map1_3" at ticks_of(2) + 1;
    a_level_left_before_its_exit: ["map map1_1\n9 U\n".into(), levels()[1].clone()] => LevelSkipped in "map1_1" at 9;
    a_level_with_no_ticks: ["map map1_1\n".into(), "map map1_2\ntile 2\n".into()] => LevelSkipped in "map1_1" at 0;
    a_last_level_that_is_not_finished: appended(0, "next\nmap map1_2\ntile 2\nkit 1 3 25 1 4\n9 U\n")[..1] => Unfinished in "map1_2" at 9;
    no_play_at_all: ["map map1_1\n".into()] => Unfinished in "map1_1" at 0;
    combat: ["map com1_1\nmode combat\narenas 1 0\n9 U U\n".into()] => Combat in "com1_1" at 0;
    a_cheat_in_combat: ["map com1_1\nmode combat\n1 U !X\n".into()] => CheatKey in "com1_1" at 1;
}

#[test]
fn a_missing_map_and_other_data_are_refused() {
    let verdict = verify(&["map nowhere\n9 U\n".into()]);
    assert!(matches!(verdict.objection.unwrap().fault, Fault::Unplayable(_)));
    let foreign = Replay::parse(&CAMPAIGN.replace("rules 1", "data 12345678 Other")).unwrap();
    assert!(Game::new(builtin_data()).unwrap().verify(&foreign).is_err());
}

#[test]
fn the_tick_is_counted_through_the_run_too() {
    let verdict = verify(&edited(1, "61 U\n", "1 U!0\n60 U\n"));
    let tick = ticks_of(0) + 1;
    let sentence =
        format!("Not verified: a cheat key is pressed, at tick 1 of map1_2 (tick {tick} of the run).");
    assert_eq!((verdict.to_string(), verdict.levels.len()), (sentence, 3));
}

#[test]
fn honest_runs_pass() {
    let whole = verify_with(builtin_data(), CAMPAIGN);
    assert_eq!((&whole.objection, whole.ticks()), (&None, (0..3).map(ticks_of).sum()));
    assert!(
        whole.levels.iter().all(|level| level.is_finished && (1..=level.monsters).contains(&level.kills))
    );

    let by_name: Vec<String> = levels().iter().map(|level| level.replace("campaign", "#")).collect();
    let saved_in_the_story = [levels()[0].clone(), "map map1_2\ntile 2\nkit 1 3 25 1 4\ncampaign 1\n".into()];
    let assist_that_never_held = edited(0, "61 U\n", "61 U\nchange speed half\nchange speed full\n");
    let violence_changed = edited(0, "61 U\n", "change gore messy\n61 U\nchange gore meaty\n");
    for run in [by_name, saved_in_the_story.into(), assist_that_never_held, violence_changed] {
        assert_eq!(verify(&run).objection, None);
    }
}

/// The built-in game, with a map that kills whoever stands still.
fn with_ambush() -> GameData {
    let mut data = builtin_data();
    let ambush = crate::mapkit::build(include_str!("../../../tests/browser/fixtures/ambush.txt")).unwrap();
    data.insert("maps/ambush", &ambush);
    data
}

#[test]
fn endless_lives_that_hold_for_no_tick_give_no_life_back() {
    let verdict_with = |changes: &str| {
        let log = format!("1 F\n49 -\n{changes}").repeat(60);
        verify_with(with_ambush(), &format!("gloom-replay 1\nmap ambush\n{log}"))
    };
    let verdict = verdict_with("change endless-lives on\nchange endless-lives off\n");
    assert_eq!((verdict.levels[0].deaths, verdict), (3, verdict_with("")));
}

#[test]
fn a_game_that_is_over_is_honest_but_does_not_pass() {
    let mut game = Game::new(with_ambush()).unwrap();
    game.start_level("ambush", crate::Mode::Single).unwrap();
    for tick in 0..3000 {
        game.step([crate::Input { fire: tick % 50 == 0, ..Default::default() }; 2]);
    }
    let verdict = game.verify(&game.replay().unwrap()).unwrap();
    assert_eq!((verdict.is_honest(), verdict.levels[0].deaths), (true, 3));
    assert_eq!(verdict.objection.unwrap().fault, Fault::GameOver);
}

#[test]
fn a_later_game_keeps_its_own_name_and_one_set_of_rules() {
    let (Some(gloom), Some(folder)) = (gloom_data(), other_game_folder("deluxe")) else { return };
    let deluxe = GameData::open(folder).unwrap().over(&gloom);
    let fault =
        |text: &str| verify_with(deluxe.clone(), &format!("gloom-replay 1\n{text}")).objection.unwrap().fault;
    assert_eq!(fault("game deluxe\nmap map1_1\n9 U"), Fault::Unfinished);
    assert_eq!(fault("map map1_1\n9 U"), Fault::Unfinished);
    assert_eq!(fault("game gloom3\nmap map1_1\n9 U"), Fault::OtherGame);

    let mut porches = deluxe.clone();
    let porch = crate::mapkit::build(
        &include_str!("../../../tests/browser/fixtures/porch.txt").replace("dock", "txt1_1"),
    );
    porches.insert("maps/map1_1", &porch.unwrap());
    let mut game = Game::new(porches.clone()).unwrap();
    game.start_level("map1_1", crate::Mode::Single).unwrap();
    for _ in 0..200 {
        game.step([crate::Input { forward: 1, ..Default::default() }; 2]);
    }
    let run = game.replay().unwrap().to_string();
    assert_eq!(verify_with(porches.clone(), &run).objection, None);
    let changed = format!("{}next\nmap map1_2\n9 U\nend", run.rsplit_once("end").unwrap().0);
    assert_eq!(verify_with(porches, &changed).objection.unwrap().fault, Fault::RulesChanged);
}

#[test]
fn the_set_line_that_frees_a_player_at_the_cabinet_is_honest() {
    let (Some(gloom), Some(folder)) = (gloom_data(), other_game_folder("deluxe")) else { return };
    let source = include_str!("../../../tests/browser/fixtures/porch.txt").replace("dock", "txt1_1");
    let mut map = Map::parse(&crate::mapkit::build(&source.replace("exit X", "when X")).unwrap()).unwrap();
    map.events[1] = vec![Action::Teleport(Pose { x: 384, y: 1, z: 1100, heading: 0 })];
    let mut data = GameData::open(folder).unwrap().over(&gloom);
    data.insert("maps/cabinet", &map.to_bytes().unwrap());
    let mut game = Game::new(data).unwrap();
    // Each length of walk reaches the cabinet with another bob, and one of them never settles.
    let stuck = (0..100).find_map(|steps_back| {
        game.start_level("cabinet", crate::Mode::Single).unwrap();
        for tick in 0..200 {
            game.step(
                [crate::Input { forward: if tick < steps_back { -1 } else { 1 }, ..Default::default() }; 2],
            );
        }
        game.replay().filter(|run| run.to_string().contains("set 1 bounce 0"))
    });
    assert_eq!(game.verify(&stuck.unwrap()).unwrap().objection.unwrap().fault, Fault::Unfinished);
}
