//! The simulation takes its numbers, texts and file names from the edition that it is given.

use crate::data::{Files, GameData};
use crate::edition::{Figure, GLOOM_1995};
use crate::mapkit;
use crate::testing::builtin_data;
use crate::world::*;

/// Player 1 walks over a pick-up, into a teleport, and on to the exit.
const CORRIDOR: &str = "gloom-map 1
textures dock
wall # 0
plan
 #####
 #t#x#
 #h#.#
 #1#a#
 #2###
 ###
end
start
  spawn player1 1 north
  spawn player2 2 north
  spawn health h
whenever t
  teleport a north
exit x
";

fn data() -> GameData {
    let mut data = builtin_data();
    data.insert("maps/corridor", &mapkit::build(CORRIDOR).unwrap());
    data
}

/// Each tick's digest and sounds, on a walk with one pause.
fn play(data: &GameData, edition: Edition) -> Vec<(u32, Vec<SoundCall>)> {
    let edition = Box::leak(Box::new(edition));
    let setup =
        Setup { edition, map: "corridor".into(), tile: "1".into(), mode: Mode::Coop, ..Setup::default() };
    let mut world = World::load(Mem::new(), data, &setup).unwrap();
    let mut ticks = Vec::new();
    for tick in 0..300 {
        let forward = i8::from(!(10..20).contains(&tick));
        world.tick([Input { forward, ..Input::default() }, Input::default()]);
        ticks.push((world.whole_digest(), world.sounds.clone()));
    }
    assert_eq!(world.outcome(), Some(Outcome::LevelDone));
    ticks
}

#[test]
fn every_rule_of_an_edition_changes_the_game() {
    type Change = fn(&mut Edition);
    let changes: [Change; 9] = [
        |edition| edition.rules.bob_step = 10,
        |edition| edition.rules.bob_cycle = 128,
        |edition| edition.rules.settle_step = 15,
        |edition| edition.rules.footstep_volume = 48,
        |edition| edition.rules.full_pixelation = 32,
        |edition| edition.rules.teleport_speed = 1,
        |edition| edition.rules.partner_exit_speed = 1,
        |edition| edition.rules.message_padding = 32,
        |edition| edition.texts.message = |_| "short",
    ];
    let data = data();
    let original = play(&data, GLOOM_1995);
    for (number, change) in changes.into_iter().enumerate() {
        let mut edition = GLOOM_1995;
        change(&mut edition);
        assert!(play(&data, edition) != original, "change {number} makes no difference");
    }
}

#[test]
fn an_edition_with_other_file_names_plays_the_same_files_alike() {
    let mut edition = GLOOM_1995;
    (edition.files.maps, edition.files.textures, edition.files.sprites) = ("lvls/", "skins/", "char/");
    edition.files.sprite = |figure| if figure == Figure::Player { "hero" } else { figure.into() };
    edition.art.shots[0] = ["shot", "spark"];
    let renamings = [
        ("objs/player", "char/hero"),
        ("objs/", "char/"),
        ("maps/", "lvls/"),
        ("txts/", "skins/"),
        ("bullet1.bin", "shot"),
        ("sparks1.bin", "spark"),
    ];
    let (data, mut renamed) = (data(), GameData::default());
    for (name, bytes) in data.files() {
        renamed.insert(
            &renamings.iter().fold(name.to_owned(), |name, (old, new)| name.replace(old, new)),
            bytes,
        );
    }
    assert!(play(&renamed, edition) == play(&data, GLOOM_1995));
}
