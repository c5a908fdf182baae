//! `gloom map check`, and the checks on levels that are known to be sound.

use std::fs;
use std::process::Command;

use gloom::GameData;
use gloom::data::Files;
use gloom::editing::{Situation, check};
use gloom::formats::map::Map;
use gloom::formats::script::{self, Step};
use tempfile::TempDir;

use crate::{GAME, VERSION_1, testing};

const HALL: &str = include_str!("../../src/builtin/sources/map1_1.txt");

/// Checks every level of a game's script, and returns the number of levels and all their warnings.
fn check_campaign(data: &GameData) -> (usize, Vec<String>) {
    let files = &data.edition().files;
    let (mut tile, mut levels, mut warnings) = (String::new(), 0, Vec::new());
    for step in script::parse(&data.read(files.script).unwrap()).unwrap() {
        match step {
            Step::Tile(name) => tile = name,
            Step::Play(name) => {
                let map = Map::parse(&data.read(&files.map_file(&name)).unwrap()).unwrap();
                let report = check(&map, &Situation { data: Some(data), tile: Some(&tile), is_arena: false });
                assert!(report.passes(), "{name}: {:#?}", report.problems);
                warnings.extend(report.problems.iter().map(|problem| format!("{name}: {problem:?}")));
                levels += 1;
            }
            _ => {}
        }
    }
    (levels, warnings)
}

#[test]
fn the_built_in_campaign_has_not_even_a_warning() {
    assert_eq!(check_campaign(&GAME), (3, Vec::new()));
}

#[test]
fn the_campaigns_of_all_four_games_pass() {
    let Some(gloom) = testing::gloom_data() else { return };
    let (levels, warnings) = check_campaign(&gloom);
    // The one warning is of a real crack, in map3_6.
    assert_eq!((levels, warnings.len()), (21, 1), "{warnings:#?}");
    for game in ["deluxe", "gloom3", "massacre"] {
        let Some(folder) = testing::other_game_folder(game) else { return };
        let (levels, _) = check_campaign(&GameData::open(folder).unwrap().over(&gloom));
        assert!(levels >= 21, "{game}");
    }
}

/// The exit code, and stdout followed by stderr.
fn run(file: &[u8], arguments: &[&str]) -> (i32, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("level"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloom"));
    command.current_dir(&folder).env("GLOOM_DATA", "builtin");
    let output = command.args(["map", "check", "level"]).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_command_fails_only_for_a_level_that_cannot_be_finished() {
    let other_game = HALL.replace("textures dock doors", "textures far away");
    let utf16 =
        format!("\u{feff}{}", HALL.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, &[&str], i32, &str); 10] = [
        (gloom::mapkit::build(VERSION_1).unwrap(), &[], 0, "Objects: "),
        (HALL.into(), &[], 0, "Walls and triggers: "),
        (utf16, &[], 0, "Walls and triggers: "),
        (format!("{HALL}when r\n").into(), &[], 0, "does nothing"),
        (HALL.replace("  open F\n", "").into(), &[], 1, "error at x 1152, z 6272: There is no way"),
        (crate::file("maps/com1_1"), &[], 1, "There is no exit"),
        (crate::file("maps/com1_1"), &["--arena"], 0, "Colours: "),
        (other_game.clone().into(), &[], 0, "are not checked"),
        (other_game.into(), &["--data", "builtin"], 1, "txts/far is missing"),
        (b"Dear diary".into(), &[], 1, "level cannot be used as a map"),
    ];
    for (file, arguments, code, words) in cases {
        let (status, output) = run(&file, arguments);
        assert!(status == code && output.contains(words), "{words}: {status}, {output}");
    }
}
