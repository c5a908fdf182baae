//! The text format, and what the engine does with any replay that it accepts.

use strum::VariantArray;

use super::*;
use crate::GameData;
use crate::data::Files;
use crate::edition::{DELUXE, Edition, GLOOM_3, GLOOM_1995, MASSACRE};
use crate::formats::script;
use crate::machine::Mem;
use crate::testing::{any_data, gloom_data, other_game_folder, random_input};
use crate::trace::Tracer;
use crate::world::layout::Field;
use crate::world::{Cheat, Gore, Input, Mode, World};

const SAVE: &str = include_str!("../../tests/fixtures/version-2.save");

fn fault(text: &str) -> String {
    Replay::parse(text).unwrap_err().to_string()
}

fn random_replay(random: &mut fastrand::Rng, map: &str, ticks: u32) -> Replay {
    let mode = *random.choice(Mode::VARIANTS).unwrap();
    let gore = *random.choice(Gore::VARIANTS).unwrap();
    let mut log = Log::default();
    while log.ticks() < ticks {
        let mut inputs = [(); 2].map(|()| random_input(random));
        inputs[0].cheat = (random.u8(..30) == 0).then(|| Cheat::Weapon(random.u8(..5)));
        inputs[mode.players()..].fill(Input::default());
        log.push(random.u32(1..4), inputs);
        if random.u8(..4) == 0 {
            let name = random.choice(Field::NAMES).unwrap();
            let value = if name.len() == 1 && random.u8(..9) > 0 {
                random.i16(0..8192)
            } else {
                random.i16(..) >> random.u8(..16)
            };
            log.note(Note::Set {
                player: random.usize(..mode.players()),
                field: Field::named(name).unwrap(),
                value,
            });
        }
    }
    let setup = Setup { map: map.to_owned(), tile: "1".to_owned(), mode, gore, ..Setup::default() };
    let picture = Picture { view: *random.choice(View::VARIANTS).unwrap(), every: 9, ..Picture::default() };
    Replay { data: None, picture, recordings: vec![Recording { setup, log, ..Recording::default() }] }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let mut replay = random_replay(&mut random, "My\t#1\u{3000}map %20\r\n\u{a0}", 100);
        replay.recordings.extend(random_replay(&mut random, "maps2/map1_1", 50).recordings);
        assert_eq!(Replay::parse(&replay.to_string()), Ok(replay));
    }
    assert_eq!(Replay::parse(SAVE).unwrap().to_string(), SAVE);
}

#[test]
fn only_an_edition_that_is_not_the_default_is_written_and_an_unknown_one_is_refused_by_name() {
    let mut replay = Replay::parse("gloom-replay 1\nGame 1995\nmap map1_1").unwrap();
    assert_eq!(replay, Replay::parse("gloom-replay 1\nmap map1_1").unwrap());
    assert!(!replay.to_string().contains("game"));

    static LATER: Edition = Edition { name: "later", ..GLOOM_1995 };
    replay.recordings[0].setup.edition = &LATER;
    assert_eq!(
        fault(&replay.to_string()),
        "this save or replay is for the game \"later\", which this version cannot play; update to open it"
    );
}

#[test]
fn line_ends_spacing_comments_and_letter_case_make_no_difference() {
    let clean = Replay::parse(SAVE).unwrap();
    for messy in [
        SAVE.replace('\n', "\r\n"),
        SAVE.replace('\n', "\r"),
        SAVE.replace('\n', " \t# note\n\n  "),
        SAVE.replace(' ', "\t "),
        format!("\u{feff}{}", SAVE.trim_end()),
        SAVE.replace("gore", "GORE").replace('U', "u"),
    ] {
        assert_eq!(Replay::parse(&messy).as_ref(), Ok(&clean));
    }
}

#[test]
fn a_bad_file_says_what_is_wrong_with_it() {
    assert!(fault("\u{89}PNG").contains("not a Gloom save"));
    assert!(fault(&SAVE[..SAVE.rfind("check").unwrap()]).contains("cut short"));
    assert!(fault(&SAVE.replace("tile 1", "tile 2")).contains("altered"));
    assert!(fault(&SAVE.replace("gloom-replay 2", "gloom-replay 3")).contains("newer version"));
    assert!(fault(&SAVE.replace("rules 1", "rules 2")).contains("newer version"));
    assert!(fault("gloom-replay 1\r\n\r\nmap a\r\n3 UX").contains("line 4: \"ux\""));
    assert!(fault("gloom-replay 1\nmap a\nview huge").contains("deluxe, wide, amiga, amiga-full"));
    assert!(fault("gloom-replay 1\nmap a\nset 2 x 1").contains("player 2"));
    assert!(fault("gloom-replay 1\n3 U").contains("no map"));
    assert!(fault("gloom-replay 1\nmap a\n4000000000 U").contains("24 hours"));
    assert_eq!(Replay::parse(&" ".repeat(MAX_BYTES + 1)), Err(ReplayError::TooLarge));
}

#[test]
fn a_view_must_be_one_of_its_games_wherever_the_game_line_is() {
    let replay = Replay::parse("gloom-replay 1\nview Scene\nfloor off\nmap a\ngame Massacre").unwrap();
    assert_eq!((replay.edition(), replay.picture.framing), (&MASSACRE, Framing::Scene));
    assert_eq!(Replay::parse(&replay.to_string()), Ok(replay));
    assert!(fault("gloom-replay 1\nmap a\nview scene").contains("game line"));
    assert!(fault("gloom-replay 1\ngame massacre-1995\nmap a\nview panel").contains("game line"));
    assert!(fault("gloom-replay 1\nview amiga\nmap a\ngame deluxe").contains("panel and scene"));
    assert!(fault("gloom-replay 1\ngame gloom3\nmap a\nceiling shaded").contains("no shaded"));
}

#[test]
fn a_level_of_over_a_day_is_read_back_with_the_checks_that_the_game_writes() {
    let day = "gloom-replay 1\nmap a\n2160000 -\n";
    assert!(Replay::parse(&format!("{day}1 U")).unwrap_err().to_string().contains("24 hours"));
    let longer = Replay::parse(&format!("{day}{}", "250 U\ncheck 0\n".repeat(9000))).unwrap();
    assert_eq!(Replay::parse(&longer.to_string()).unwrap().ticks(), 2_160_000 + 2_250_000);
}

fn data_and_maps() -> (GameData, Vec<String>) {
    let data = any_data();
    let maps =
        data.files().map(|(name, _)| name.to_owned()).filter(|name| name.starts_with("maps")).collect();
    (data, maps)
}

#[test]
fn no_input_or_poked_field_panics_or_hangs_on_any_map() {
    let ((data, maps), mut random) = (data_and_maps(), fastrand::Rng::with_seed(2));
    for map in maps {
        let trace = Tracer::trace(&data, &random_replay(&mut random, &map, 200)).unwrap();
        assert!(trace.last().unwrap().starts_with("end "), "{map}");
    }
}

#[test]
fn every_campaign_map_and_arena_of_the_later_games_runs_under_both_rules() {
    let mut random = fastrand::Rng::with_seed(4);
    for (game, chapters) in [(&DELUXE, 21), (&GLOOM_3, 50), (&MASSACRE, 21)] {
        let (Some(folder), Some(gloom)) = (other_game_folder(game.name), gloom_data()) else { return };
        let data = GameData::open(folder).unwrap().over(&gloom);
        let (mut tile, mut levels) = ("1".to_owned(), Vec::new());
        for step in data.load(game.files.script, script::parse).unwrap() {
            match step {
                script::Step::Tile(name) => tile = name,
                script::Step::Play(map) => levels.push((map, tile.clone())),
                _ => {}
            }
        }
        assert_eq!(levels.len(), chapters);
        for series in 1..=3 {
            let arenas = (1..=7).map(|number| format!("com{series}_{number}"));
            let arenas = arenas.filter(|map| data.has(&game.files.map_file(map)));
            levels.extend(arenas.map(|map| (map, series.to_string())));
        }
        for (map, tile) in levels {
            for edition in [game, game.under_1995_rules()] {
                let mut replay = random_replay(&mut random, &map, 100);
                let setup = &mut replay.recordings[0].setup;
                (setup.edition, setup.tile) = (edition, tile.clone());
                let trace = Tracer::trace(&data, &replay)
                    .unwrap_or_else(|error| panic!("{edition:?} {map}: {error}"));
                assert!(trace.len() > 1, "{edition:?} {map}");
            }
        }
    }
}

#[test]
fn a_bob_that_never_settles_holds_a_player_at_the_cabinet_in_a_trace_but_not_in_play() {
    let (Some(folder), Some(gloom)) = (other_game_folder("deluxe"), gloom_data()) else { return };
    let data = GameData::open(folder).unwrap().over(&gloom);
    let replay = Replay::parse(include_str!("../../tests/reference/later/deluxe-defender.replay")).unwrap();
    let mut timeline = Timeline::new(Mem::new(), &data, replay.recordings[0].clone()).unwrap();
    while timeline.world().cabinet_texture().is_none() {
        assert!(timeline.step());
    }
    timeline.note(Note::Set { player: 0, field: Field::named("bounce").unwrap(), value: 640 });

    let mut as_logged = timeline.recording().clone();
    as_logged.log.push(100, Default::default());
    let mut as_logged = Timeline::new(Mem::new(), &data, as_logged).unwrap();
    assert!(as_logged.play_to_end() && as_logged.world().is_stuck_at_cabinet(0));

    for _ in 0..100 {
        timeline.record(Default::default());
    }
    assert!(!timeline.world().is_stuck_at_cabinet(0));
    assert!(Timeline::new(Mem::new(), &data, timeline.recording_so_far()).unwrap().play_to_end());
}

#[test]
fn a_mutated_file_is_refused_by_name_or_plays() {
    let ((data, maps), mut random) = (data_and_maps(), fastrand::Rng::with_seed(3));
    let (mut refused, mut played) = (0, 0);
    for round in 0..240 {
        let map = random.choice(&maps).unwrap();
        let art = ["objs/player", "objs/marine2", "objs/tokens", "bullet1.bin", "sparks1.bin", "txts/floor1"];
        let name = if round % 3 == 0 { random.choice(art).unwrap() } else { map };
        let mut bytes = data.read(name).unwrap().into_owned();
        // A map's zones and events follow its grid; a sprite's numbers come first.
        let part = if name == map { 8300..bytes.len() } else { 0..60 };
        for _ in 0..if name == map { 12 } else { 2 } {
            bytes[random.usize(part.clone())] =
                random.choice([0, 1, 0x7f, 0x80, 0xff, random.clone().u8(..)]).unwrap();
        }
        bytes.truncate(if round % 20 == 0 { random.usize(..bytes.len()) } else { bytes.len() });
        let mut mutated = data.clone();
        mutated.insert(name, &bytes);
        match Tracer::trace(&mutated, &random_replay(&mut random, map, 40)) {
            Ok(_) => played += 1,
            Err(error) => {
                assert!(
                    error.to_string().starts_with(name) || error.to_string().starts_with("txts/"),
                    "{name}: {error}"
                );
                refused += 1;
            }
        }
    }
    assert!(refused > 20 && played > 20, "{refused} refused, {played} played");
}

#[test]
fn a_level_takes_the_same_memory_whatever_came_before() {
    let (data, maps) = data_and_maps();
    let load = |mem, map: &String| {
        World::load(mem, &data, &Setup { map: map.clone(), tile: "1".to_owned(), ..Setup::default() })
            .unwrap()
    };
    let mut mem = Mem::new();
    for map in maps.iter().step_by(5) {
        let (reused, fresh) = (load(mem, map), load(Mem::new(), map));
        let bytes = |world: &World| world.mem.slice(crate::machine::Ptr::<u8>::NULL, 4 << 20).to_vec();
        assert!(reused.mem.used() == fresh.mem.used() && bytes(&reused) == bytes(&fresh), "{map}");
        mem = reused.mem;
    }
}
