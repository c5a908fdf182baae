//! The stdout stream.

use std::io::{self, Read, Write};
use std::sync::mpsc;

use gloom::{Runner, View};
use tempfile::TempDir;

use crate::support::*;

/// All the packets of a command that plays [`REPLAY`].
fn streamed(options: &str) -> Vec<Packet> {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("run.replay"), REPLAY).unwrap();
    let output =
        gloom(home.path(), &format!("stream --stdout --replay run.replay {options}")).output().unwrap();
    assert!(output.status.success());
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["built-in game", "gloom fetch"]);
    let mut stream = &*output.stdout;
    std::iter::from_fn(|| packet(&mut stream)).collect()
}

#[test]
fn stdout_has_each_frame_and_then_its_sound_and_nothing_else() {
    let (frames, audio) = played(replaying(REPLAY));
    assert!(frames.len() == 20 && is_audible(&audio));
    let pairs = (0..).zip(frames.into_iter().zip(audio.chunks(2 * 882)));
    let expected =
        pairs.flat_map(|(n, (frame, audio))| [Packet::Video(n, frame), Packet::Audio(n, audio.into())]);
    assert!(streamed("").into_iter().eq(expected));
}

#[test]
fn the_options_reach_the_stream() {
    let (frames, _) = played(replaying(REPLAY).view(View::Amiga).fps(5));
    let expected: Vec<_> = (0..).zip(frames).map(|(n, frame)| Packet::Video(n, frame)).collect();
    assert!(expected.len() == 4 && streamed("--view amiga --fps 5 --no-sound") == expected);

    let is_heard = |options| {
        streamed(options).iter().any(|packet| matches!(packet, Packet::Audio(_, audio) if is_audible(audio)))
    };
    assert_eq!(["--no-music", "--no-sfx"].map(is_heard), [true, false]);
}

#[test]
fn stdin_plays_and_a_closed_stdout_ends_it_quietly() {
    let home = TempDir::new().unwrap();
    let command = "stream --stdout --level map1_1 --no-sound --data builtin";
    let Running(child) = &mut Running(gloom(home.path(), command).spawn().unwrap());
    child.stdin.take().unwrap().write_all(b"d Escape\n").unwrap();
    let mut stdout = child.stdout.take().unwrap();
    // Behind the pause menu, the level is grey.
    let is_grey = |frame: &[u8]| frame[..320 * 4 * 10].chunks(4).all(|pixel| pixel[0] == pixel[2]);
    let mut session = gloom::Session::new(config().level("map1_1")).unwrap();
    assert!(!is_grey(session.advance().frame));
    until(|| matches!(packet(&mut stdout).unwrap(), Packet::Video(_, frame) if is_grey(&frame)));

    drop(stdout);
    until(|| child.try_wait().unwrap().is_some());
    let mut log = String::new();
    child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(log.lines().count(), 1, "{log}");
}

#[test]
fn key_lines_lead_from_the_logo_into_a_level_whatever_lies_between_them() {
    let ((keys, mut typing), (warn, warnings)) = (io::pipe().unwrap(), mpsc::channel());
    let config = config().pipe(keys, io::sink()).on_warning(move |warning| _ = warn.send(warning.to_owned()));
    let runner = Runner::start(config).unwrap();
    until(|| {
        typing.write_all(b"d Enter\r\n\r\nu Enter\n").unwrap();
        state(&runner).screen == "level"
    });

    // The end of a long line is no line of its own.
    let long = format!("{}d ArrowDown\n", " ".repeat(100_000));
    for line in [long.as_bytes(), b"\xff\xfe\n", br#"{"t":"d","k":"KeyW"}"#, b"\nd ArrowLeft"] {
        typing.write_all(line).unwrap();
    }
    drop(typing);
    until(|| keys_now(&runner) == "UL");
    let warnings: Vec<String> = warnings.try_iter().collect();
    assert_eq!(warnings.len(), 2);
    assert_mentions(&warnings.concat(), &["1024 bytes", "d KeyW"]);
}

#[test]
fn endless_nonsense_makes_few_warnings() {
    let (warn, warnings) = mpsc::channel();
    let keys = io::Cursor::new("nonsense\n".repeat(1000) + "d w\n");
    let config = config().level("map1_1").pipe(keys, io::sink()).on_warning(move |_| _ = warn.send(()));
    let runner = Runner::start(config).unwrap();
    until(|| keys_now(&runner) == "U");
    assert_eq!(warnings.try_iter().count(), 21);
}
