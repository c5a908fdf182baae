//! `gloom map`.

use std::fs;
use std::process::Command;

use gloom::formats::crunch;
use gloom::mapkit;
use tempfile::TempDir;

use crate::VERSION_1;

/// Runs `gloom map` in a folder that holds level.txt. An error is what it wrote to stderr.
fn run(folder: &TempDir, arguments: &str) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloom"));
    let output = command.current_dir(folder).arg("map").args(arguments.split(' ')).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

fn folder_with(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("level.txt"), source).unwrap();
    folder
}

#[test]
fn it_builds_a_map_and_draws_it() {
    let folder = folder_with(VERSION_1);
    run(&folder, "build level.txt -o level").unwrap();
    assert_eq!(fs::read(folder.path().join("level")).unwrap(), mapkit::build(VERSION_1).unwrap());

    run(&folder, "draw level --png level.png").unwrap();
    let file = fs::read(folder.path().join("level.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let colours: std::collections::BTreeSet<_> = pixels.chunks(3).collect();
    assert!(colours.len() >= 10, "walls, doors, triggers and objects should each have a colour");
}

#[test]
fn it_copies_a_map_and_unpacks_a_packed_one() {
    let folder = folder_with(VERSION_1);
    run(&folder, "build level.txt -o level").unwrap();
    run(&folder, "copy level -o copy").unwrap();
    assert_eq!(fs::read(folder.path().join("copy")).unwrap(), mapkit::build(VERSION_1).unwrap());

    let Some(gloom) = crate::testing::gloom_folder() else { return };
    let packed = fs::read(gloom.join("data/maps/map1_1")).unwrap();
    assert!(packed.starts_with(b"CrM2"));
    fs::write(folder.path().join("packed"), &packed).unwrap();
    run(&folder, "copy packed --output copy").unwrap();
    assert!(fs::read(folder.path().join("copy")).unwrap() == *crunch::unpack(&packed).unwrap());
}

#[test]
fn a_failure_names_its_cause_and_loses_nothing() {
    let folder = folder_with(&VERSION_1.replace("marine", "martian"));
    fs::write(folder.path().join("level"), "an older build").unwrap();
    fs::write(folder.path().join("good.txt"), VERSION_1).unwrap();
    fs::write(folder.path().join("huge.txt"), " ".repeat(1 << 17)).unwrap();
    for (arguments, cause) in [
        ("build level.txt -o level", "level.txt:33: expected one of"),
        ("build absent.txt -o level", "cannot read absent.txt"),
        ("build huge.txt -o level", "larger than 64 KiB"),
        ("build good.txt -o ./good.txt", "would be overwritten"),
        ("copy good.txt -o level", "good.txt cannot be used as a map"),
        ("copy absent -o level", "cannot read absent"),
        ("draw good.txt --png level", "good.txt cannot be used as a map"),
    ] {
        let message = run(&folder, arguments).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("level")).unwrap(), "an older build");
    assert_eq!(fs::read_to_string(folder.path().join("good.txt")).unwrap(), VERSION_1);
}
