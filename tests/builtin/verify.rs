//! `gloom verify`.

use std::process::Command;

use serde_json::{Value, json};

const CAMPAIGN: &str = include_str!("campaign.replay");

/// The exit code, stdout and stderr.
fn verify(file: &[u8], flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("run.replay"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloom"));
    command.current_dir(&folder).args(["verify", "run.replay", "--data", "builtin"]).args(flags);
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn verify_as_json(text: &str) -> (i32, Value) {
    let (code, stdout, _) = verify(text.as_bytes(), &["--json"]);
    (code, serde_json::from_str(&stdout).unwrap())
}

#[test]
fn an_honest_run_passes_with_a_line_for_each_level_however_it_was_saved() {
    let from_windows = format!("\u{feff}{}", CAMPAIGN.replace('\n', "\r\n"));
    let utf16: Vec<u8> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (code, stdout, _) = verify(&utf16, &[]);
    assert_eq!(code, 0, "{stdout}");
    for words in ["Rules:      1995", "Difficulty: original", "1  map1_1", "3  map1_3", "\nVerified: "] {
        assert!(stdout.contains(words), "{stdout}");
    }

    let (code, report) = verify_as_json(CAMPAIGN);
    assert_eq!((code, &report["verified"], &report["reason"]), (0, &json!(true), &Value::Null));
    let ticks = report["levels"].as_array().unwrap().iter().map(|level| level["ticks"].as_u64().unwrap());
    assert_eq!(ticks.sum::<u64>(), u64::from(gloom::Replay::parse(CAMPAIGN).unwrap().ticks()));
}

#[test]
fn a_cheat_fails_with_its_reason_and_its_tick() {
    let cheat = "gloom-replay 1\nmap map1_1\nskill easy\n9 U\n1 !X";
    let (code, _, stderr) = verify(cheat.as_bytes(), &[]);
    assert!(code == 1 && stderr.contains("a cheat key is pressed, at tick 10 of map1_1"), "{stderr}");
    let (code, report) = verify_as_json(cheat);
    assert_eq!((code, &report["honest"], &report["tick"]), (1, &json!(false), &json!(10)));
    assert_eq!(report["difficulty"], "easy");
}

#[test]
fn a_file_that_cannot_be_played_fails_in_json_too() {
    for (text, reason) in [
        ("hello", "not a Gloom save or replay"),
        ("gloom-replay 2\nmap map1_1\n9 U\nend 12345678", "altered"),
        ("gloom-replay 1\ndata 12345678 Other\u{7f}\nmap map1_1", "other game data"),
    ] {
        let (code, report) = verify_as_json(text);
        assert_eq!((code, &report["verified"]), (1, &json!(false)));
        assert!(report["reason"].as_str().unwrap().contains(reason), "{report}");
    }
}
