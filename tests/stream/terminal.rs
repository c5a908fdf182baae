//! Stdout and stderr: closed, full, and given escape codes.

use std::fs::File;
use std::io::PipeWriter;

use gloom::GameData;
use gloom::data::Files;

use crate::support::*;

const PRINTING: [&str; 6] =
    ["trace run.replay", "timedemo run.replay", "textures pack", "stream --stdout", "--help", "--version"];

fn closed_pipe() -> PipeWriter {
    let (_, writer) = std::io::pipe().unwrap();
    writer
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = home();
    for command in PRINTING {
        let output = gloom(home.path(), command).stdout(closed_pipe()).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && log.lines().all(|line| line.contains("built-in")),
            "{command}: {log}"
        );
    }
}

#[test]
fn a_trace_saves_its_picture_though_nobody_reads_its_lines() {
    let home = home();
    expect(&home, "trace run.replay --png read.png", 0, &[]);
    let mut command = gloom(home.path(), "trace run.replay --png unread.png");
    assert!(command.stdout(closed_pipe()).output().unwrap().status.success());
    let [read, unread] =
        ["read.png", "unread.png"].map(|name| std::fs::read(home.path().join(name)).unwrap());
    assert!(read == unread);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_stdout_is_a_failure_with_its_cause() {
    let home = home();
    for command in PRINTING {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = gloom(home.path(), command).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &["No space left"]);
    }
}

#[test]
fn a_closed_stderr_changes_no_exit_code() {
    let home = home();
    for (command, code) in [
        ("trace run.replay", 0),
        ("render run.replay --data builtin", 0),
        ("textures pack", 0),
        ("timedemo lost.replay", 1),
        ("timedemo", 2),
    ] {
        let output = gloom(home.path(), command).stderr(closed_pipe()).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{command}");
    }
}

#[test]
fn no_name_or_file_reaches_the_terminal_with_its_control_characters() {
    const CODES: &str = "\u{1b}[2J\u{7}\u{9b}\u{202e}";
    let home = home();
    for (name, bytes) in GameData::builtin().files() {
        write(&home.path().join("game"), name, bytes);
    }
    write(home.path(), &format!("game/txts/x{CODES}"), "no texture");
    write(home.path(), "data.replay", format!("{REPLAY}data 1234 x{CODES}%0Aforged%0D"));
    write(home.path(), "word.replay", format!("{REPLAY}x{CODES}"));
    write(home.path(), "map.replay", REPLAY.replace("map1_1", &format!("x{CODES}")));
    write(home.path(), "word.txt", LEVEL.replace("marine", &format!("x{CODES}")));
    for command in [
        "trace data.replay",
        "timedemo word.replay",
        "render map.replay",
        "render run.replay -o frames{}",
        "map build word.txt -o map",
        "map draw {} --png map.png",
        "music {} --wav song.wav",
        "textures pack{}",
        "textures pack --data game",
        "bench --data {}",
        "stream --stdout --level {}",
        "stream --stdout --view {}",
        "trace run.replay {}",
        "{}",
    ] {
        let arguments = command.split(' ').map(|word| word.replace("{}", &format!("x{CODES}\nforged")));
        // Without this, clap would strip escape codes only because its output is not a terminal.
        let output = gloom(home.path(), "").env("CLICOLOR_FORCE", "1").args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let obeyed = ["\u{1b}[2", "\u{7}", "\u{9b}", "\u{202e}", "\r", "\nforged"];
        assert!(!obeyed.iter().any(|code| printed.contains(code)), "{command}: {printed:?}");
        assert_mentions(&printed, &["u{1b}["]);
    }
}
