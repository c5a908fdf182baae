//! Every file that is given is used, or is listed with the reason.

use gloom::data::layers::{Kind, Layer, Layers};
use gloom::data::unused::by_reason;
use gloom::data::{Check, Files as _};
use gloom::{builtin, mapkit};

use crate::support::*;

const LEVEL_TEXT: &str = include_str!("../builtin/map-v1.txt");

fn built_in(name: &str) -> Vec<u8> {
    builtin::game().read(name).unwrap().into_owned()
}

fn names(data: &gloom::GameData) -> Vec<&str> {
    data.files().map(|(name, _)| name).collect()
}

/// A zip in which one file fails its checksum.
fn zip_with_damage(files: &Files, name: &str) -> Vec<u8> {
    let mut archive = zip(files);
    let mut reader = zip::ZipArchive::new(std::io::Cursor::new(archive.clone())).unwrap();
    let checksum_at = reader.by_name(name).unwrap().central_header_start() as usize + 16;
    archive[checksum_at] ^= 1;
    archive
}

#[test]
fn any_number_of_loose_maps_are_a_choice_of_levels() {
    for count in [2, 21, 100] {
        let maps: Files = (0..count).map(|number| (format!("level{number}"), empty_map())).collect();
        let found = review("pack.zip", &zip(&maps)).unwrap();
        assert_eq!(found.data.levels().len(), count);
        assert_eq!(found.unused, []);
    }
}

#[test]
fn a_loose_map_is_taken_with_the_folders_beside_it() {
    for name in ["txts/dock", "pics/blackmagic", "sfxs/med1"] {
        let bytes = if name.starts_with("pics") { built_in("title") } else { built_in(name) };
        let found = review("a.zip", &zip(&files([("castle", &empty_map()), (name, &bytes)]))).unwrap();
        assert_eq!(names(&found.data), ["maps/castle", name]);
        assert_eq!(found.data.levels(), ["castle"]);
    }
}

#[test]
fn notes_beside_a_map_are_listed_wherever_they_lie() {
    for note in
        ["maps/castle.txt", "maps/README", "maps/castle.jpg", "misc/notes", "docs/script.doc", "readme"]
    {
        let given = files([("maps/castle", &empty_map()), (note, b"My level.")]);
        let found = review("a.zip", &zip(&given)).unwrap();
        assert_eq!(found.data.levels(), ["castle"], "{note}");
        assert_eq!(reasons(&found), [(&*format!("a.zip/{note}"), "the game has no use for it")].into());
    }
}

#[test]
fn every_file_of_a_messy_game_is_used_or_listed() {
    let game = contents(&builtin::game());
    let extras = [
        ("Game/ReadMe", &b"Hello"[..], "no use"),
        ("Game/maps.info", b"icon", "icon"),
        ("Game/old/maps/map1_1", &empty_map(), "whole game lies in a folder above"),
        ("Game/map1_2", &empty_map(), "Game/maps/map1_2 is used in its place"),
        ("Game/maps/spare", &empty_map(), "no play_ line"),
        ("Game/maps/broken", &empty_map()[..5000], "cut short"),
        ("Game/objs/teapot", b"?", "no use"),
        ("Game/backup.zip", b"?", "beside the unpacked game"),
        ("Game/disk.dms", b"DMS!", "xdms"),
        ("Game/floor1.png", b"?", "HD texture pack"),
        ("Game/mine.txt", b"gloom-replay 1\n", "save or a replay"),
    ];
    let mut given = renamed(&game, |path| format!("Game/{path}"));
    given.extend(extras.iter().map(|(path, bytes, _)| (path.to_string(), bytes.to_vec())));
    let found = review("a.zip", &zip(&given)).unwrap();
    assert!(game.iter().all(|(name, bytes)| found.data.read(name).unwrap() == &bytes[..]));
    assert_eq!(found.unused.len(), extras.len(), "{:?}", found.unused);
    for (path, _, reason) in extras {
        assert_mentions(reasons(&found)[&*format!("a.zip/{path}")], &[reason]);
    }
}

#[test]
fn a_game_plays_without_a_song_or_a_picture_that_cannot_be_used() {
    let mut game = contents(&builtin::game());
    for name in ["sfxs/med2", "sfxs/door.bin", "title"] {
        game.get_mut(name).unwrap().truncate(20);
    }
    let found = review("a.zip", &zip(&game)).unwrap();
    found.data.check().unwrap();
    assert_eq!(
        reasons(&found).into_keys().collect::<Vec<_>>(),
        ["a.zip/sfxs/door.bin", "a.zip/sfxs/med2", "a.zip/title"]
    );
    gloom::Game::new(found.data).unwrap().start_level("map1_1", gloom::Mode::Single).unwrap();

    // Among parts it is dropped, so that the game's own is heard.
    let part = review("a.zip", &zip(&files([("castle", &empty_map()), ("sfxs/med2", b"?")]))).unwrap();
    assert_eq!(names(&part.data), ["maps/castle"]);
}

#[test]
fn damage_in_an_archive_refuses_it_only_if_the_game_needs_the_file() {
    let game = contents(&builtin::game());
    for note in ["ReadMe", "misc/ReadMe", "maps/readme", "maps/notes.txt", "sfxs/med2"] {
        let mut given = game.clone();
        given.insert(note.into(), b"Have fun".into());
        let found = review("a.zip", &zip_with_damage(&given, note)).unwrap();
        assert_eq!(found.data.kind(), Kind::Game);
        assert_mentions(reasons(&found)[&*format!("a.zip/{note}")], &["cannot be unpacked"]);
    }
    for needed in ["maps/map1_2", "misc/script", "txts/dock"] {
        assert_mentions(&review("a.zip", &zip_with_damage(&game, needed)).unwrap_err(), &["a.zip", needed]);
    }
}

#[test]
fn a_levels_text_is_compiled_unless_its_map_comes_with_it() {
    let map = mapkit::build(LEVEL_TEXT).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{LEVEL_TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [LEVEL_TEXT.as_bytes(), &utf16] {
        let in_maps = zip(&files([("maps/hall", text)]));
        for (name, bytes) in [("Hall.TXT", text), ("hall", text), ("a.zip", &in_maps)] {
            assert_eq!(contents(&review(name, bytes).unwrap().data), files([("maps/hall", &map)]));
        }
    }
    let both = review("a.zip", &zip(&files([("hall", &empty_map()), ("hall.txt", &utf16)]))).unwrap();
    assert_eq!(contents(&both.data), files([("maps/hall", &empty_map())]));
    assert_eq!(reasons(&both), [("a.zip/hall.txt", "a.zip/hall is used in its place")].into());

    let error = review("hall.txt", b"gloom-map 1\n\nwal # 0\n").unwrap_err();
    assert_mentions(&error, &["hall.txt", "line 3", "`wal` is not a statement"]);
}

#[test]
fn a_map_whose_textures_the_game_lacks_uncovers_the_one_below() {
    let (mut layers, gloom) = (Layers::default(), data(made_up("", "download")));
    layers.push(data(files([("maps/map1_1", &empty_map())])));
    layers.push(data(files([("maps/map1_1", &built_in("maps/map1_1"))])));
    assert_eq!(layers.remove_unfit_maps(&builtin::game()), []);
    let [unfit] = &*layers.remove_unfit_maps(&gloom) else { panic!("one map is unfit") };
    assert_mentions(&unfit.reason, &["txts/dock"]);
    assert_eq!(contents(&layers.merged()), files([("maps/map1_1", &empty_map())]));
}

#[test]
fn a_folder_full_of_unused_files_is_one_entry() {
    let mut given: Files = (0..50).map(|number| (format!("photos/{number}.jpg"), vec![])).collect();
    given.extend(files([("castle", &empty_map()), ("readme", b"?")]));
    let found = review("a.zip", &zip(&given)).unwrap();
    let paths = vec!["a.zip/readme".to_owned(), "50 files in a.zip/photos/".to_owned()];
    assert_eq!(by_reason(&found.unused), [("the game has no use for it", paths)]);
}
