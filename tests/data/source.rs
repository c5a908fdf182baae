//! Where a command's game comes from, as seen in what `gloom trace` prints.

use std::path::Path;
use std::process::Command;

use gloom::builtin;
use gloom::data::Files as _;
use tempfile::TempDir;

use crate::server::Server;
use crate::support::*;
use crate::testing;

fn trace<P: AsRef<Path>>(home: &TempDir, data: &[P]) -> Command {
    let mut command = gloom(home.path());
    command.arg("trace").arg(in_checkout("tests/reference/replays/first-amiga.replay"));
    for path in data {
        command.arg("--data").arg(path.as_ref());
    }
    command
}

/// What a command that must succeed wrote to stdout and to stderr.
#[track_caller]
fn output(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let [out, log] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{log}");
    (out, log)
}

#[track_caller]
fn assert_fails(command: &mut Command, parts: &[&str]) {
    let (succeeded, message) = run(command);
    assert!(!succeeded);
    assert_mentions(&message, parts);
}

/// The original's trace, with nothing said on stderr.
fn original() -> (String, String) {
    (
        std::fs::read_to_string(in_checkout("tests/reference/replays/first-amiga.trace")).unwrap(),
        String::new(),
    )
}

const NO_DATA: &[&str] = &[];

#[test]
fn with_no_data_the_built_in_game_runs_and_says_so() {
    let home = TempDir::new().unwrap();
    let (by_default, log) = output(&mut trace(&home, NO_DATA));
    assert_mentions(&log, &["not Gloom", "gloom fetch"]);
    let (by_name, log) = output(trace(&home, &["builtin"]).env("GLOOM_DATA", "ignored"));
    assert_mentions(&log, &["not Gloom"]);
    assert_eq!(by_default, by_name);
}

#[test]
fn the_built_in_game_fills_no_gaps_unless_it_is_named() {
    let game = builtin::game();
    let home = folder(&files([("map1_1", &game.read("maps/map1_2").unwrap())]));
    assert_fails(&mut trace(&home, &["map1_1"]), &["not a whole game", "--data builtin"]);
    let layered = output(&mut trace(&home, &["builtin", "map1_1"])).0;
    assert_ne!(layered, output(&mut trace(&home, &["builtin"])).0);
}

#[test]
fn what_was_fetched_is_the_default_and_fills_only_the_loose_art() {
    let Some(data) = testing::gloom_folder() else { return };
    let (home, disks) = (TempDir::new().unwrap(), [data.join("prog"), data.join("data")]);
    output(gloom(home.path()).args(["fetch", "--from", &Server::of(&data).url]));
    assert_eq!(output(&mut trace(&home, NO_DATA)), original());
    let (out, log) = output(&mut trace(&home, &disks));
    assert_eq!(out, original().0);
    assert!(log.lines().all(|line| line.contains("not used: data/gloomgame:")), "{log}");
    assert_eq!(output(&mut trace(&home, &[data.join("maps/map1_1")])), original());
    assert_fails(&mut trace(&home, &disks[..1]), &["add the data disk"]);

    let mut damaged = contents(&testing::gloom_data().unwrap());
    damaged.remove("objs/marine");
    assert_fails(&mut trace(&home, &[folder(&damaged).path()]), &["objs/marine is missing"]);
}

#[test]
fn gloom_data_is_the_default_and_lies_below_a_part() {
    let Some(data) = testing::gloom_folder() else { return };
    let home = folder(&files([("map1_1", &std::fs::read(data.join("maps/map1_2")).unwrap())]));
    assert_eq!(output(trace(&home, NO_DATA).env("GLOOM_DATA", &data)), original());
    assert_ne!(output(trace(&home, &["map1_1"]).env("GLOOM_DATA", &data)).0, original().0);
}

#[test]
fn disks_alone_keep_the_rules_through_the_stand_ins() {
    let Some(data) = testing::gloom_folder() else { return };
    let (out, log) = output(&mut trace(&TempDir::new().unwrap(), &[data.join("data"), data.join("prog")]));
    assert_mentions(&log, &["stand-ins"]);
    // A line starts with its tick, and with digests of the generator and of the objects.
    let rules = |trace: &str| -> Vec<String> {
        trace.lines().map(|line| line.split(' ').take(3).collect::<Vec<_>>().join(" ")).collect()
    };
    assert_eq!(rules(&out), rules(&original().0));
}

#[test]
fn the_command_lists_what_it_leaves_out() {
    let pack =
        zip(&files([("castle", &empty_map()), ("keep", &empty_map()), ("read\x1b[2Jme", b"Have fun")]));
    let home = folder(&files([("pack.zip", &pack), ("keep", &empty_map())]));
    let (_, log) = output(&mut trace(&home, &["builtin", "pack.zip"]));
    assert_mentions(&log, &["not used: pack.zip/read", "no use for it", "--level", "castle, keep"]);
    assert!(!log.contains('\x1b'));
    let (_, log) = output(&mut trace(&home, &["builtin", "keep", "pack.zip"]));
    assert_mentions(&log, &["not used: maps/keep of keep: a later --data"]);
}

#[test]
fn a_map_for_the_built_in_game_is_refused_over_gloom_which_plays_on() {
    let Some(data) = testing::gloom_folder() else { return };
    let home = folder(&files([("map1_1", &builtin::game().read("maps/map1_1").unwrap())]));
    let (out, log) = output(trace(&home, &["map1_1"]).env("GLOOM_DATA", &data));
    assert_eq!(out, original().0);
    assert_mentions(&log, &["not used: maps/map1_1", "txts/dock", "built-in"]);
}
