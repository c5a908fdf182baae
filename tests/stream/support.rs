//! The built-in game, the command, and a reader of the stdout stream.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use gloom::{Config, GameData, Replay, Runner, State};
use tempfile::TempDir;

/// It is generous, because only a failing test waits it out.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Twenty ticks of walking, shooting and turning.
pub const REPLAY: &str = "gloom-replay 1\nmap map1_1\n4 U\n1 UF\n15 R\n";

pub const LEVEL: &str = include_str!("../builtin/map-v1.txt");

pub fn config() -> Config {
    static DATA: LazyLock<GameData> = LazyLock::new(GameData::builtin);
    Config::new(DATA.clone())
}

pub fn replaying(text: &str) -> Config {
    config().replay(Replay::parse(text).unwrap())
}

#[track_caller]
pub fn until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn state(runner: &Runner) -> State {
    runner.with_game(|game| game.state())
}

#[track_caller]
pub fn wait_ticks(runner: &Runner, ticks: u32) {
    let start = state(runner).tick;
    until(|| state(runner).tick >= start + ticks);
}

/// The keys of the latest tick, as a replay writes them.
pub fn keys_now(runner: &Runner) -> String {
    let text = runner.with_game(|game| game.replay()).unwrap().to_string();
    let last_run = text.lines().rfind(|line| line.starts_with(|first: char| first.is_ascii_digit()));
    last_run.and_then(|run| run.split_once(' ')).map_or("-", |(_, keys)| keys).to_owned()
}

/// The `gloom` command with these arguments, in a home folder that has no game.
pub fn gloom(home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloom"));
    command.env_clear().env("HOME", home).current_dir(home).args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A folder with [`REPLAY`] in `run.replay`, and [`LEVEL`] in `level.txt`.
pub fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    write(home.path(), "run.replay", REPLAY);
    write(home.path(), "level.txt", LEVEL);
    home
}

pub fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
}

/// The exit code, and all that was printed.
pub fn run(home: &TempDir, arguments: &str) -> (i32, String) {
    let output = gloom(home.path(), arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
pub fn expect(home: &TempDir, arguments: &str, code: i32, parts: &[&str]) {
    let (ours, printed) = run(home, arguments);
    assert_eq!(ours, code, "gloom {arguments}: {printed}");
    assert_mentions(&printed, parts);
}

/// A command that a failing test does not leave running.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should mention {parts:?}");
}

#[derive(PartialEq)]
pub enum Packet {
    Video(u32, Vec<u8>),
    Audio(u32, Vec<i16>),
    Json(u32, serde_json::Value),
}

/// The next packet, or `None` at a clean end. Anything that is not exactly a packet fails the test.
pub fn packet(stream: &mut impl Read) -> Option<Packet> {
    let mut read = |length: u32| {
        let mut bytes = Vec::new();
        stream.take(length.into()).read_to_end(&mut bytes).unwrap();
        assert!(bytes.len() == length as usize || (bytes.is_empty() && length == 4), "a packet is cut short");
        bytes
    };
    let words = |bytes: Vec<u8>| -> Vec<u32> {
        bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    };
    match &*read(4) {
        [] => None,
        b"DOOM" => {
            let fields = words(read(12));
            assert_eq!(fields[1..], [320, 240]);
            Some(Packet::Video(fields[0], read(320 * 240 * 4)))
        }
        b"DOOA" => {
            let fields = words(read(20));
            assert_eq!(fields[1..4], [22_050, 2, 16]);
            Some(Packet::Audio(fields[0], samples(&read(fields[4]))))
        }
        b"DOOJ" => {
            let fields = words(read(8));
            Some(Packet::Json(fields[0], serde_json::from_slice(&read(fields[1])).unwrap()))
        }
        other => panic!("{other:?} starts no packet"),
    }
}

pub fn samples(big_endian: &[u8]) -> Vec<i16> {
    big_endian.as_chunks().0.iter().copied().map(i16::from_be_bytes).collect()
}

/// Every frame of a replay and all its audio, as a session makes them.
pub fn played(config: Config) -> (Vec<Vec<u8>>, Vec<i16>) {
    let mut session = gloom::Session::new(config).unwrap();
    let (mut frames, mut audio) = (Vec::new(), Vec::new());
    for _ in 0..10_000 {
        let output = session.advance();
        if output.replay_over {
            return (frames, audio);
        }
        frames.push(output.frame.to_vec());
        audio.extend(output.audio);
    }
    panic!("the replay did not end");
}

pub fn is_audible(samples: &[i16]) -> bool {
    samples.iter().any(|sample| sample.unsigned_abs() > 500)
}
