//! No command destroys a file that it was not told to replace, or leaves part of one.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use gloom::GameData;
use gloom::data::Files;
use signal_hook::consts::{SIGINT, SIGKILL, SIGTERM};
use tempfile::TempDir;

use crate::support::*;

/// Each command that writes one file, up to that file's name, with its input.
const FILE_COMMANDS: [(&str, &str); 4] = [
    ("trace run.replay --png", "run.replay"),
    ("map build level.txt -o", "level.txt"),
    ("map draw level --png", "level"),
    ("music song --seconds 0.1 --wav", "song"),
];

fn home_with_inputs() -> TempDir {
    let (home, data) = (home(), GameData::builtin());
    write(home.path(), "level", data.read("maps/map1_1").unwrap());
    write(home.path(), "song", data.read("sfxs/med1").unwrap());
    write(home.path(), "hour.replay", "gloom-replay 1\nmap map1_1\n90000 R\n");
    home
}

/// Everything below a folder, hidden or not, with each file's bytes.
fn contents(folder: &TempDir) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    paths(folder.path()).into_iter().map(|path| (path.clone(), fs::read(path).ok())).collect()
}

fn paths(folder: &Path) -> Vec<PathBuf> {
    walkdir::WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path).collect()
}

/// Starts a long command, and sends it a signal once it has written something.
fn interrupt(home: &TempDir, arguments: &str, signal: i32) {
    let before = paths(home.path());
    let Running(child) = &mut Running(gloom(home.path(), arguments).spawn().unwrap());
    let is_output = |path: &PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 1000);
    until(|| paths(home.path()).iter().any(|path| !before.contains(path) && is_output(path)));
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().signal(), Some(signal), "{arguments}");
}

#[test]
fn an_input_is_not_overwritten_under_any_name() {
    for (command, input) in FILE_COMMANDS {
        let home = home_with_inputs();
        fs::hard_link(home.path().join(input), home.path().join("hard")).unwrap();
        symlink(input, home.path().join("soft")).unwrap();
        symlink(".", home.path().join("here")).unwrap();
        let before = contents(&home);
        for name in [input, "hard", "soft", &format!("here/{input}")] {
            expect(&home, &format!("{command} {name}"), 1, &["would be overwritten"]);
        }
        assert!(contents(&home) == before, "{command}");
    }
}

#[test]
fn the_games_data_is_not_overwritten_but_a_picture_beside_it_is() {
    let home = home_with_inputs();
    for (name, bytes) in GameData::builtin().files() {
        write(&home.path().join("game"), name, bytes);
    }
    symlink("game/maps/map1_2", home.path().join("soft")).unwrap();
    let before = contents(&home);
    for name in ["level", "game/maps/map1_1", "soft"] {
        let command = format!("trace run.replay --data game --data level --png {name}");
        expect(&home, &command, 1, &["would be overwritten"]);
    }
    assert!(contents(&home) == before);
    for _ in 0..2 {
        expect(&home, "trace run.replay --data game --png game/shot.png", 0, &[]);
    }
}

#[test]
fn a_named_file_is_replaced_but_its_links_and_permissions_are_kept() {
    for (command, _) in FILE_COMMANDS {
        let home = home_with_inputs();
        let [fresh, old, hard, soft] = ["fresh", "old", "hard", "soft"].map(|name| home.path().join(name));
        fs::write(&old, "earlier").unwrap();
        fs::set_permissions(&old, Permissions::from_mode(0o640)).unwrap();
        fs::hard_link(&old, &hard).unwrap();
        symlink("old", &soft).unwrap();
        expect(&home, &format!("{command} fresh"), 0, &[]);
        expect(&home, &format!("{command} soft"), 0, &[]);
        assert!(soft.is_symlink() && fs::read(&old).unwrap() == fs::read(&fresh).unwrap(), "{command}");
        assert_eq!(fs::read(hard).unwrap(), b"earlier");
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!([mode(&old), mode(&fresh)], [0o640, mode(&home.path().join("song"))]);
    }
}

#[test]
fn a_pipe_or_stdout_is_written_to_and_not_replaced() {
    let home = home();
    let [map, fifo] = ["map", "fifo"].map(|name| home.path().join(name));
    expect(&home, "map build level.txt -o map", 0, &[]);
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let Running(child) = &mut Running(gloom(home.path(), "map build level.txt -o fifo").spawn().unwrap());
    assert!(fs::read(&fifo).unwrap() == fs::read(&map).unwrap());
    assert!(child.wait().unwrap().success() && fifo.metadata().unwrap().file_type().is_fifo());

    let held = File::create(home.path().join("held")).unwrap();
    let mut command = gloom(home.path(), "map build level.txt -o /dev/fd/1");
    assert!(command.stdout(held.try_clone().unwrap()).status().unwrap().success());
    assert_eq!(held.metadata().unwrap().len(), map.metadata().unwrap().len());
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let home = home_with_inputs();
    write(home.path(), "old", "earlier");
    fs::create_dir(home.path().join("empty")).unwrap();
    let before = contents(&home);
    let files = FILE_COMMANDS.map(|(command, _)| (command, ["old", "new"]));
    let folders = ["render run.replay -o", "textures"].map(|command| (command, ["empty", "new/deep"]));
    for (command, outputs) in files.into_iter().chain(folders) {
        for output in outputs {
            // A limit on the size of a file stands in for a full disk.
            let script = format!("ulimit -f 1; exec \"$0\" {command} {output}");
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_gloom")]).env_clear().env("HOME", home.path());
            let result = shell.current_dir(&home).output().unwrap();
            assert_eq!(result.status.code(), Some(1), "{script}");
            assert_mentions(&String::from_utf8_lossy(&result.stderr), &[&format!("cannot write {output}")]);
            assert!(contents(&home) == before, "{script}");
        }
    }
}

#[test]
fn a_replay_that_fails_part_way_leaves_nothing() {
    let home = home();
    write(home.path(), "altered.replay", format!("{REPLAY}check 12345678\n5 U\n"));
    let before = contents(&home);
    expect(&home, "render altered.replay", 1, &["no longer plays"]);
    assert!(contents(&home) == before);
}

#[test]
fn an_interrupted_command_leaves_nothing() {
    let home = home_with_inputs();
    write(home.path(), "old.wav", "earlier");
    fs::create_dir(home.path().join("empty")).unwrap();
    let before = contents(&home);
    for command in
        ["render hour.replay", "render hour.replay -o empty", "music song --seconds 21600 --wav old.wav"]
    {
        for signal in [SIGINT, SIGTERM] {
            interrupt(&home, command, signal);
            assert!(contents(&home) == before, "{command}");
        }
    }
}

#[test]
fn the_run_after_a_killed_one_works_and_clears_up() {
    for exists in [false, true] {
        let home = home_with_inputs();
        let before = paths(home.path()).len();
        if exists {
            fs::create_dir(home.path().join("out")).unwrap();
        }
        interrupt(&home, "render hour.replay -o out", SIGKILL);
        expect(&home, "render run.replay -o out", 0, &["20 frames"]);
        assert_eq!(paths(home.path()).len(), before + ["out", "sound.wav"].len() + 20);
    }
}

#[test]
fn a_command_leaves_another_ones_draft_alone() {
    let home = home_with_inputs();
    let _long = Running(gloom(home.path(), "render hour.replay").spawn().unwrap());
    let has_first_frame = || paths(home.path()).iter().any(|path| path.ends_with("000001.png"));
    until(has_first_frame);
    expect(&home, "map build level.txt -o map", 0, &[]);
    assert!(has_first_frame());
}

#[test]
fn textures_adds_only_what_is_missing_and_follows_no_link() {
    let home = home();
    let pack = home.path().join("pack");
    expect(&home, "textures pack", 0, &["0 were there already"]);
    let mut wanted = contents(&home);
    let [painted, linked, lost] = ["floor1.png", "floor2.png", "floor3.png"].map(|name| pack.join(name));
    fs::write(&painted, "my work").unwrap();
    fs::remove_file(lost).unwrap();
    fs::remove_file(&linked).unwrap();
    symlink("../elsewhere", &linked).unwrap();
    wanted.extend([(painted, Some(b"my work".to_vec())), (linked, None)]);
    expect(&home, "textures pack", 0, &["Saved 1 "]);
    assert!(contents(&home) == wanted);
}
