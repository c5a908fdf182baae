//! The same game comes out of every wrapping.

use gloom::GameData;
use gloom::data::Files as _;
use gloom::data::layers::Layer;

use crate::support::*;
use crate::testing;

#[test]
fn any_case_any_depth_and_any_litter_give_the_same_game() {
    let game = installed("a");
    let mut messy = renamed(&game, |path| format!("Games/Gloom (1995)/{}", path.to_uppercase()));
    for litter in ["__MACOSX/maps/._map1_1", "maps/.DS_Store", "maps/map1_1.info", "pics/Thumbs.db", "ReadMe"]
    {
        messy.insert(format!("Games/Gloom (1995)/{litter}"), b"litter".into());
    }
    assert_eq!(contents(&open_folder(&messy).unwrap()), game);
    assert_eq!(contents(&open_file("GLOOM.ZIP", &zip(&messy)).unwrap()), game);
    assert_eq!(contents(&open_file("no extension", &zip(&messy)).unwrap()), game);
    let from_windows = renamed(&messy, |path| path.replace('/', "\\"));
    assert_eq!(contents(&open_file("gloom.zip", &zip(&from_windows)).unwrap()), game);
    assert_eq!(contents(&open_folder(&files([("old/gloom.zip", &zip(&messy))])).unwrap()), game);
}

#[test]
fn lha_archives_open_alone_and_in_a_zip() {
    for level in 0..3 {
        let lha = std::fs::read(in_checkout(&format!("tests/data/fixtures/level{level}.lha"))).unwrap();
        assert_eq!(contents(&open_file("gloom.lha", &lha).unwrap()), fixture_contents());
        let zipped = zip(&files([("Gloom.LHA", &lha)]));
        assert_eq!(contents(&open_file("gloom.zip", &zipped).unwrap()), fixture_contents());
    }
}

#[test]
fn deflate64_7z_and_cd_images_open_under_any_name() {
    for name in ["deflate64.zip", "solid.7z", "joliet.iso.gz", "rock-ridge.iso.gz"] {
        for given_as in [name, "download"] {
            assert_eq!(contents(&open_file(given_as, &fixture(name)).unwrap()), fixture_contents(), "{name}");
        }
    }
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_do() {
    let formats: [(&str, &[u8], &[&str]); 4] = [
        ("Gloom1.dms", b"DMS! PRO", &["DMS disk image", "xdms"]),
        ("disk", b"CAPS\0\0\0\x0c", &["IPF disk image", "emulator"]),
        ("gloom.zip", b"Rar!\x1a\x07", &["RAR archive", "unpack it"]),
        ("gloom.lzx", b"LZX\0", &["LZX archive", "unlzx"]),
    ];
    for (name, bytes, words) in formats {
        assert_mentions(&open_file(name, bytes).unwrap_err(), words);
        assert_mentions(&open_file("a.zip", &zip(&files([(name, bytes)]))).unwrap_err(), words);
    }
}

#[test]
fn the_release_disks_open_apart_together_and_zipped() {
    let Some(gloom) = testing::gloom_folder() else { return };
    let Some(mut program) = adf(&gloom.join("prog"), "ofs") else { return };
    let disk = adf(&gloom.join("data"), "ffs").unwrap();
    // A boot block that was written over does not harm the files.
    program[8..40].fill(0xaa);
    let [first, second] = ["prog", "data"].map(|name| GameData::open(gloom.join(name)).unwrap());
    let expected = contents(&first.over(&second));
    assert!(expected.len() >= 120);

    let (first, second) = (open_file("1.adf", &program).unwrap(), open_file("2.adf", &disk).unwrap());
    assert_mentions(&first.read("misc/script").unwrap_err().to_string(), &["add the data disk"]);
    assert_mentions(&second.read("objs/player").unwrap_err().to_string(), &["add the program disk"]);
    assert!(contents(&first.over(&second)) == expected);
    let both = files([("Gloom (Disk 1 of 2).ADF", &program), ("Gloom (Disk 2 of 2).adf", &disk)]);
    assert!(contents(&open_folder(&both).unwrap()) == expected);
    assert!(contents(&open_file("gloom.zip", &zip(&both)).unwrap()) == expected);
}

#[test]
fn a_zip_of_the_repository_is_the_same_as_its_folder() {
    let Some(gloom) = testing::gloom_folder() else { return };
    let paths = gloom::data::manifest::game().chain(gloom::data::manifest::tests());
    let read = |path| (format!("GloomAmiga-master/{path}"), std::fs::read(gloom.join(path)).unwrap());
    let repository: Files = paths.map(|entry| read(entry.path)).collect();
    let zipped = open_file("GloomAmiga-master.zip", &zip(&repository)).unwrap();
    assert!(contents(&zipped) == contents(&open_folder(&repository).unwrap()));
    assert!(zipped.has_loose_art());
}

#[test]
fn one_map_is_a_level_however_it_comes() {
    let map = empty_map();
    let with_notes = files([("My Level", &map), ("readme.txt", b"Have fun")]);
    let in_maps = folder(&files([("maps/My Level", &map)]));
    for data in [
        open_file("My Level", &map).unwrap(),
        open_file("level.zip", &zip(&with_notes)).unwrap(),
        open_folder(&with_notes).unwrap(),
        GameData::open(in_maps.path().join("maps")).unwrap(),
    ] {
        assert_eq!(data.levels(), ["my level"]);
        assert_eq!(contents(&data), files([("maps/my level", &map)]));
    }
    assert!(data(installed("a")).levels().is_empty());
}

#[test]
fn a_file_without_its_folder_goes_where_the_game_keeps_it() {
    assert_eq!(contents(&open_file("TXT1_1", b"walls").unwrap()), files([("txts/txt1_1", b"walls")]));
}

#[test]
fn a_wrong_file_is_told_what_is_needed() {
    let wrong =
        [("holiday.jpg", b"\xff\xd8\xff\xe0".into()), ("empty", vec![]), ("none.zip", zip(&files([])))];
    for (name, bytes) in wrong {
        assert_mentions(
            &open_file(name, &bytes).unwrap_err(),
            &[name, "no Gloom data", "two ADF disk images"],
        );
    }
    assert_mentions(&open_file("gloom.adf", &[0; 901_120]).unwrap_err(), &["gloom.adf", "AmigaDOS"]);
    assert_mentions(&open_file("mine", &empty_map()[..5000]).unwrap_err(), &["mine", "cut short"]);
    assert_mentions(&GameData::open("no/such/folder").unwrap_err().to_string(), &["no/such/folder"]);
}

#[test]
fn two_games_side_by_side_are_ambiguous() {
    let mut both = renamed(&installed("a"), |path| format!("one/{path}"));
    both.extend(renamed(&installed("b"), |path| format!("two/{path}")));
    assert_mentions(&open_folder(&both).unwrap_err(), &["one/", "two/", "choose one game"]);
}

#[test]
fn a_game_in_a_folder_below_fills_no_gaps() {
    let mut both = renamed(&installed("b"), |path| format!("sequel/{path}"));
    both.insert("sequel/objs/ghoul2".into(), b"gibs".into());
    both.extend(installed("a"));
    assert_eq!(contents(&open_folder(&both).unwrap()), installed("a"));
}

#[test]
fn an_archive_beside_an_unpacked_game_is_left_shut() {
    let mut game = installed("a");
    game.insert("other.zip".into(), zip(&files([("objs/ghoul2", b"gibs")])));
    game.insert("broken.lha".into(), b"?".into());
    assert_eq!(contents(&open_folder(&game).unwrap()), installed("a"));
}

#[test]
fn damage_to_a_container_never_panics_or_alters_a_packed_file() {
    let lha = std::fs::read(in_checkout("tests/data/fixtures/level1.lha")).unwrap();
    let mut containers = vec![("a.zip", zip(&fixture_contents())), ("a.lha", lha)];
    containers.extend([("a.7z", fixture("solid.7z")), ("b.zip", fixture("deflate64.zip"))]);
    containers.extend(adf(folder(&fixture_contents()).path(), "ofs").map(|disk| ("a.adf", disk)));
    let mut random = fastrand::Rng::with_seed(7);
    for (name, intact) in containers {
        assert_mentions(&open_file(name, &intact[..intact.len() * 4 / 5]).unwrap_err(), &[name]);
        let used: Vec<usize> = (0..intact.len()).filter(|&at| intact[at] != 0).collect();
        for _ in 0..200 {
            let mut damaged = intact.clone();
            damaged[used[random.usize(..used.len())]] = random.u8(..);
            match open_file(name, &damaged) {
                // A name may change, but checksums guard the contents.
                Ok(data) => {
                    assert!(data.files().all(|(_, file)| fixture_contents().values().any(|own| own == file)))
                }
                Err(message) => assert_mentions(&message, &[name]),
            }
        }
    }
}
