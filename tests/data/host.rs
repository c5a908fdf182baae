//! `gloom host`.

use std::fs;
use std::path::Path;

use gloom::builtin;
use serde_json::Value;

use crate::support::*;

fn host(home: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = gloom(home).arg("host").args(arguments).output().unwrap();
    let [out, log] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out + &log) } else { Err(log) }
}

#[test]
fn a_folder_gets_the_list_that_the_page_reads() {
    let map = fs::read(in_checkout("tests/browser/fixtures/porch.map")).unwrap();
    let home = folder(&files([("mod/maps/porch", &map), ("mod/ReadMe", b"Have fun")]));
    let list = home.path().join("mod/gloom-files.json");
    let host = |arguments: &[&str]| host(home.path(), &[&["--builtin", "mod"], arguments].concat());

    assert_mentions(&host(&["--check"]).unwrap_err(), &["gloom-files.json is missing or out of date"]);
    assert!(!list.exists());
    assert_mentions(&host(&[]).unwrap(), &["starts at once: porch", "downloads 1 file", "mod/ReadMe"]);
    let json = |path: &Path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    assert_eq!(json(&list), json(&in_checkout("tests/fixtures/gloom-files-1.json")));
    assert!(!host(&["--check"]).unwrap().contains("gloom-files.json"));

    fs::write(home.path().join("mod/maps/second"), &map).unwrap();
    assert!(host(&["--check"]).is_err());
    assert_mentions(&host(&[]).unwrap(), &["chooses among: porch, second"]);
}

#[test]
fn an_archive_is_checked_and_nothing_is_written() {
    let home = folder(&files([("game.zip", &zip(&contents(&builtin::game())))]));
    assert_mentions(&host(home.path(), &["game.zip"]).unwrap(), &["A whole game"]);
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}

#[test]
fn what_the_page_would_refuse_fails_and_gets_no_list() {
    let map = fs::read(in_checkout("tests/browser/fixtures/porch.map")).unwrap();
    let home = folder(&files([("mod/maps/porch", &map), ("photos/cat.txt", b"Miaow")]));
    let refusal = |arguments: &[&str]| host(home.path(), arguments).unwrap_err();
    assert_mentions(&refusal(&["photos"]), &["there is no Gloom data in it"]);
    assert_mentions(&refusal(&["mod"]), &["maps/porch cannot be used", "built-in"]);
    assert_mentions(&refusal(&["--builtin", "mod", "gone.zip"]), &["gone.zip"]);
    assert!(!home.path().join("mod/gloom-files.json").exists());
}
