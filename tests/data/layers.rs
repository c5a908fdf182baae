//! What a player's files take from the download, and what they do not.

use gloom::GameData;
use gloom::data::layers::{Kind, Layer, Layers};
use gloom::data::manifest;
use gloom::data::{Check, Files as _, LOOSE_FILES};

use crate::support::*;
use crate::testing;

fn download() -> GameData {
    data(made_up("", "download"))
}

fn stack<const N: usize>(files: [Files; N]) -> Layers {
    let mut layers = Layers::default();
    for files in files {
        layers.push(data(files));
    }
    layers
}

#[test]
fn a_part_replaces_its_namesakes_and_nothing_else() {
    let part = files([("maps/map1_1", b"mine"), ("txts/new", b"new"), ("misc/script", b"play_map1_1")]);
    let mut expected = made_up("", "download");
    expected.extend(part.clone());
    assert_eq!(contents(&data(part).over(&download())), expected);
}

#[test]
fn a_whole_game_takes_only_the_loose_art_even_with_a_file_missing() {
    let mut below = download();
    below.insert("objs/ghoul2", b"gibs");
    for lost in ["maps/map1_1", "misc/script", "objs/player", "objs/marine", "sfxs/med1"] {
        let mut game = installed("mine");
        game.remove(lost).unwrap();
        let mut expected = game.clone();
        expected.extend(LOOSE_FILES.map(|name| (name.into(), format!("download {name}").into())));
        let layered = data(game).over(&below);
        assert_eq!(contents(&layered), expected);
        assert_mentions(&layered.read(lost).unwrap_err().to_string(), &[lost, "missing"]);
    }
}

#[test]
fn the_last_game_wins_whole_and_parts_lie_over_it() {
    let mut first = installed("first");
    first.insert("objs/ghoul2".into(), b"gibs".into());
    let part = files([("txts/txt1_1", b"mine")]);
    let mut expected = installed("second");
    expected.extend(part.clone());
    assert_eq!(contents(&stack([first, part, installed("second")]).merged()), expected);
}

#[test]
fn a_disk_waits_for_the_other() {
    let (program, disk) = (made_up("prog/", "mine"), made_up("data/", "mine"));
    for (one, other, needed) in
        [(&program, &disk, "add the data disk"), (&disk, &program, "add the program disk")]
    {
        let twice = stack([one.clone(), one.clone()]);
        assert_mentions(&twice.missing_disk().unwrap().to_string(), &[needed]);
        assert_eq!(contents(&twice.merged()), Files::new());

        let both = stack([one.clone(), other.clone()]);
        assert_eq!(both.missing_disk(), None);
        assert_eq!(contents(&both.merged()), installed("mine"));
    }
}

#[test]
fn deluxe_and_gloom_3_keep_their_own_titles_and_files() {
    let Some(gloom) = testing::gloom_data() else { return };
    for name in ["deluxe", "gloom3"] {
        let Some(folder) = testing::other_game_folder(name) else { return };
        let own = GameData::open(folder).unwrap();
        assert_eq!(own.kind(), Kind::Game);
        let game = own.clone().over(&gloom);
        for entry in manifest::game().filter(|entry| game.files().any(|(name, _)| name == entry.name())) {
            game.check_file(entry.name()).unwrap();
        }
        assert_eq!(game.files().count(), own.files().count() + LOOSE_FILES.len());
        for (name, file) in
            [("title", "pics/title"), ("title.pal", "pics/title.pal"), ("gloombrush", "pics/gloom")]
        {
            assert!(game.read(name).unwrap() == own.read(file).unwrap());
        }
        assert!(game.read("bullet1.bin").unwrap() == gloom.read("bullet1.bin").unwrap());
        assert!(game.read("objs/ghoul2").is_err());
    }
}
