//! The pipe with no clock, its JSON packets, and the Gymnasium environment over it.

use std::io::{self, Read, Write};
use std::process::Command;

use gloom::{RunError, Runner, Session, WebSocketConfig};
use serde_json::json;

use crate::support::*;

/// The packets and the log of a command that is given these lines.
fn streamed(options: &str, lines: &str) -> (Vec<Packet>, String) {
    let home = home();
    write(home.path(), "lines", lines);
    let mut command = gloom(home.path(), &format!("stream --stdout --data builtin {options}"));
    let output = command.stdin(std::fs::File::open(home.path().join("lines")).unwrap()).output().unwrap();
    assert!(output.status.success());
    let mut stream = &*output.stdout;
    (std::iter::from_fn(|| packet(&mut stream)).collect(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_step_line_makes_one_frame_with_the_keys_before_it() {
    let lines = "\u{feff}step\nd KeyW\n step \r\nstep 2\n\nstep\n{\"t\":\"u\",\"k\":\"KeyW\"}\nstep";
    let (packets, log) = streamed("--lockstep --level map1_1", lines);
    let (mut session, mut expected) = (Session::new(config().level("map1_1")).unwrap(), Vec::new());
    for (number, is_down) in (0..).zip([false, true, true, false]) {
        session.game().key("KeyW", is_down);
        let output = session.advance();
        expected
            .extend([Packet::Video(number, output.frame.into()), Packet::Audio(number, output.audio.into())]);
    }
    assert!(packets == expected);
    assert_mentions(&log, &["ignored \"step 2\""]);
    assert!(streamed("--lockstep --level map1_1", "d KeyW\n").0.is_empty());
}

#[test]
fn it_outlasts_a_replay() {
    assert_eq!(streamed("--lockstep --no-sound --replay run.replay", &"step\n".repeat(30)).0.len(), 30);
}

#[test]
fn json_follows_each_frame_with_or_without_a_clock() {
    let options = "--json --no-sound --fps 5 --replay run.replay";
    let (clocked, _) = streamed(options, "");
    assert!(clocked == streamed(&format!("{options} --lockstep"), &"step\n".repeat(4)).0);
    let [Packet::Video(0, _), Packet::Json(0, first), Packet::Video(1, _), Packet::Json(1, second), ..] =
        &*clocked
    else {
        panic!("the packets are out of order");
    };
    assert_eq!(
        [&first["events"], &second["events"]],
        [&json!([{ "type": "shot", "player": 0 }]), &json!([])]
    );
    assert_eq!([&second["state"]["level"], &second["state"]["tick"]], [&json!("map1_1"), &json!(10)]);
    assert_eq!(second["counts"]["players"][0]["shots"], 1);
}

#[test]
fn a_frame_comes_while_the_input_is_open_and_a_closed_stdout_ends_it() {
    let home = home();
    let command = "stream --stdout --lockstep --no-sound --data builtin";
    let Running(child) = &mut Running(gloom(home.path(), command).spawn().unwrap());
    let (mut lines, mut packets) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    for number in 0..3 {
        lines.write_all(b"step\n").unwrap();
        assert!(matches!(packet(&mut packets), Some(Packet::Video(ours, _)) if ours == number));
    }
    drop(packets);
    lines.write_all(b"step\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_runner_stops_while_it_waits_for_a_line_or_for_its_reader() {
    for lines in ["", "step\nstep\n"] {
        let ((input, mut typing), (mut packets, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let runner = Runner::start(config().level("map1_1").pipe(input, output).lockstep(true)).unwrap();
        typing.write_all(lines.as_bytes()).unwrap();
        packets.read_exact(&mut [0; 4][..lines.len().min(4)]).unwrap();
        runner.stop();
        runner.join().unwrap();
        assert_eq!(state(&runner).tick, u32::from(!lines.is_empty()));
    }
}

#[test]
fn both_options_need_a_pipe() {
    let refusal = Runner::start(config().websocket(WebSocketConfig::new(0)).lockstep(true));
    assert!(matches!(refusal, Err(RunError::Config(_))));
    for option in ["--lockstep", "--json"] {
        expect(&home(), &format!("stream --websocket 0 {option}"), 2, &[option]);
    }
}

#[test]
fn the_gymnasium_environment_passes_its_checks() {
    if !Command::new("python3")
        .args(["-c", "import gymnasium"])
        .output()
        .is_ok_and(|output| output.status.success())
    {
        return crate::testing::skip(
            "it needs Gymnasium; run it with ./build.sh test, or pip install gymnasium",
        );
    }
    let mut command = Command::new("python3");
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env("PYTHONPATH", "examples");
    let output = command
        .args(["-B", "tests/stream/check_gloom_env.py", env!("CARGO_BIN_EXE_gloom")])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
