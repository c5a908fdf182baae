//! Gloom Deluxe, Gloom 3 and Zombie Massacre, as players have them.

use gloom::data::Check;
use gloom::data::collect::Found;
use gloom::data::layers::{Kind, Layer, Layers};
use gloom::data::unused::by_reason;
use gloom::edition::{DELUXE, GLOOM_3, GLOOM_1995, MASSACRE};
use gloom::{Game, GameData, Mode, builtin};

use crate::support::*;
use crate::testing::other_game_folder;

const LATER_FILES: [&str; 5] = ["gun.bin", "smallfont2.bin", "bigfont2.bin", "palette_8", "remap_8"];

fn files_of(game: &str) -> Option<Files> {
    Some(contents(&GameData::open(other_game_folder(game)?).unwrap()))
}

fn reaches_a_level(data: GameData, map: &str) {
    let mut game = Game::new(data.over(&builtin::stand_ins())).unwrap();
    game.start_level(map, Mode::Single).unwrap();
    game.advance(Game::TICK);
    assert!(game.frame().chunks(4).any(|pixel| pixel[..3] != [0; 3]));
}

/// The game among backups, source and other people's programs, as it was released.
fn with_clutter(game: &Files) -> Files {
    let mut install = game.clone();
    for (name, bytes) in game {
        let (folder, file) = name.split_once('/').unwrap();
        if folder == "lvls" {
            install.insert(format!("lvls/bakups/{}/{file}", &file[..4]), bytes.clone());
        } else if folder == "txts" {
            install.insert(format!("txts/bak/{file}"), bytes.clone());
        }
    }
    install.extend(files([("src/020_1.s", b"\trts\n"), ("stuf/c2pmapper020", &[1; 3_800_000])]));
    install
}

#[test]
fn each_game_is_known_by_its_files() {
    for edition in [&DELUXE, &GLOOM_3, &MASSACRE] {
        let Some(files) = files_of(edition.name) else { return };
        let game = data(files);
        assert_eq!((game.kind(), game.edition()), (Kind::Game, edition));
        assert_eq!(game.title(), edition.texts.title);
    }
}

#[test]
fn zombie_massacre_is_found_among_its_backups_and_every_file_is_accounted_for() {
    let Some(game) = files_of("massacre") else { return };
    let install = renamed(&with_clutter(&game), |path| format!("Zombie Massacre/{}", path.to_uppercase()));
    let home = folder(&install);
    let unpacked = Found::open(home.path().join("Zombie Massacre")).unwrap().review().unwrap();
    for found in [unpacked, review("zm.zip", &zip(&install)).unwrap()] {
        found.data.check().unwrap();
        let kept = contents(&found.data);
        assert!(kept.iter().all(|(name, bytes)| game.get(name) == Some(bytes)));
        assert!(kept.contains_key("stuf/g4.bak") && !kept.contains_key("stuf/script"));
        assert_eq!(kept.len() + found.unused.len(), install.len());
        let names: usize = by_reason(&found.unused).iter().map(|(_, names)| names.len()).sum();
        assert!(names <= 12, "{:?}", by_reason(&found.unused));
        assert_eq!(found.data.edition(), &MASSACRE);
        reaches_a_level(found.data, "map1a");
    }
}

#[test]
fn a_game_without_one_of_the_later_files_plays_by_the_1995_rules() {
    for (edition, folder, map) in [(&DELUXE, "misc", "map1_1"), (&MASSACRE, "stuf", "map1a")] {
        let Some(whole) = files_of(edition.name) else { return };
        for name in LATER_FILES.map(|file| format!("{folder}/{file}")) {
            let (mut lacking, mut damaged) = (whole.clone(), whole.clone());
            lacking.remove(&name);
            damaged.get_mut(&name).unwrap().truncate(100);
            for game in [data(lacking), data(damaged)] {
                assert_eq!(game.edition(), edition.under_1995_rules(), "{name}");
                assert_eq!(game.title(), edition.texts.title);
                reaches_a_level(game, map);
            }
        }
    }
}

#[test]
fn a_map_lies_over_zombie_massacre_from_either_folder() {
    let Some(game) = files_of("massacre") else { return };
    for path in ["hall", "maps/hall", "lvls/hall"] {
        let part = review("a.zip", &zip(&files([(path, &empty_map())]))).unwrap().data;
        assert_eq!(part.levels(), ["hall"]);
        let mut layers = Layers::default();
        layers.push(data(game.clone()));
        layers.push(part.clone());
        for both in [layers.merged(), part.over(&data(game.clone()))] {
            assert_eq!(contents(&both)["lvls/hall"], empty_map());
        }
    }
}

#[test]
fn gloom_borrows_a_later_games_gun_and_keeps_its_rules() {
    let Some(massacre) = files_of("massacre") else { return };
    let mut layers = Layers::default();
    layers.push(data(massacre.clone()));
    layers.push(data(installed("own")));
    let gloom = layers.merged();
    assert_eq!(gloom.edition(), &GLOOM_1995);
    assert_eq!(contents(&gloom)[gloom.gun_file().unwrap()], massacre["stuf/gun.bin"]);
    assert_eq!(data(installed("own")).gun_file(), None);
}
