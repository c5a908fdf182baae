//! `gloom stream --record`, however the stream ends.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use gloom::{Game, GameData, Replay};
use tempfile::TempDir;

use crate::support::*;

const STREAM: &str = "stream --data builtin --no-sound --record kept.replay";

/// The game that the recording leads to. No draft may be left beside it.
fn recorded(home: &TempDir) -> gloom::State {
    let names: Vec<_> = home.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(names.len(), 3, "{names:?}");
    let mut game = Game::new(GameData::builtin()).unwrap();
    game.load(&Replay::parse(&fs::read_to_string(home.path().join("kept.replay")).unwrap()).unwrap())
        .unwrap();
    assert!(!game.is_paused(), "it does not reproduce");
    game.state()
}

fn signal(child: &std::process::Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn a_lockstep_game_is_kept_when_its_input_ends_or_a_signal_comes() {
    for ending in [None, Some(("INT", 2)), Some(("TERM", 15))] {
        let home = home();
        let command = format!("{STREAM} --stdout --lockstep --json --level map1_1");
        let Running(child) = &mut Running(gloom(home.path(), &command).spawn().unwrap());
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("d KeyW\n{}", "step\n".repeat(9)).as_bytes())
            .unwrap();
        let mut packets = std::iter::from_fn(|| packet(child.stdout.as_mut().unwrap()));
        let Some(Packet::Json(8, last)) = packets.nth(17) else { panic!("a packet is missing") };
        match ending {
            Some((name, _)) => signal(child, name),
            None => drop(child.stdin.take()),
        }
        until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().signal(), ending.map(|(_, number)| number));
        let state = recorded(&home);
        assert_eq!((state.tick, &last["state"]["players"][0]["z"]), (9, &state.players[0].z.into()));
    }
}

#[test]
fn a_clocked_game_is_kept_when_its_reader_leaves() {
    let home = home();
    write(home.path(), "kept.replay", "an older one");
    let Running(child) =
        &mut Running(gloom(home.path(), &format!("{STREAM} --stdout --level map1_2")).spawn().unwrap());
    let mut packets = child.stdout.take().unwrap();
    (0..3).for_each(|_| assert!(packet(&mut packets).is_some()));
    drop(packets);
    assert!(child.wait().unwrap().success());
    assert!(recorded(&home).tick >= 3);
}

#[test]
fn a_websocket_game_is_kept_on_a_signal() {
    let home = home();
    let command = format!("{STREAM} --websocket 0 --level map1_2");
    let Running(child) = &mut Running(gloom(home.path(), &command).spawn().unwrap());
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("play at")));
    signal(child, "TERM");
    child.wait().unwrap();
    assert_eq!(recorded(&home).level.as_deref(), Some("map1_2"));
}

#[test]
fn nothing_is_lost_to_a_stream_with_no_game_or_a_wrong_file() {
    let home = home();
    let stream = "stream --stdout --lockstep --data builtin";
    expect(&home, &format!("{stream} --record run.replay"), 0, &["no level was played"]);
    expect(&home, &format!("{stream} --record run.replay --replay run.replay"), 1, &["overwritten"]);
    expect(&home, &format!("{stream} --record level.txt --data level.txt"), 1, &["overwritten"]);
    expect(&home, &format!("{stream} --record missing/run.replay"), 1, &["cannot write"]);
    let read = |name| fs::read_to_string(home.path().join(name)).unwrap();
    assert_eq!(["run.replay", "level.txt"].map(read), [REPLAY, LEVEL]);
    assert_eq!(home.path().read_dir().unwrap().count(), 2);
}
