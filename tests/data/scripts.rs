//! A campaign's script, as people name it, place it and save it.

use std::time::Duration;

use gloom::Game;
use gloom::builtin;
use gloom::data::Files as _;
use gloom::data::layers::Layer;
use gloom::formats::script::{self, Step};

use crate::support::*;

const SCRIPT: &str = "show_\ntext_café über alles, don’t stop\nwait_\nplay_castle\nplay_keep\ndone_\n";

fn campaign(path: &str, script: &[u8]) -> Vec<u8> {
    zip(&files([("maps/castle", &empty_map()), ("maps/keep", &empty_map()), (path, script)]))
}

fn steps(data: &gloom::GameData) -> Vec<Step> {
    script::parse(&data.read("misc/script").unwrap()).unwrap()
}

/// The first screen of the story, once it has been typed.
fn story_screen(script: &str) -> Vec<u8> {
    let data = review("a.zip", &campaign("script", script.as_bytes())).unwrap().data;
    let mut game = Game::new(data.over(&builtin::game())).unwrap();
    for _ in 0..10 {
        if game.state().screen != "story" {
            game.key("Enter", true);
            game.key("Enter", false);
        }
        for _ in 0..50 {
            game.advance(Duration::from_millis(40));
        }
    }
    assert_eq!(game.state().screen, "story");
    game.frame().to_vec()
}

#[test]
fn a_script_is_found_under_any_name_in_any_place_and_any_encoding() {
    let expected = script::parse(SCRIPT.as_bytes()).unwrap();
    assert_eq!(expected[1], Step::Text("café über alles, don’t stop".into()));
    let marked = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for path in ["misc/script", "script", "misc/Script.TXT", "script.txt", "maps/script", "story.txt"] {
        for bytes in [SCRIPT.as_bytes(), marked.as_bytes(), &little, &big] {
            let found = review("a.zip", &campaign(path, bytes)).unwrap();
            assert_eq!(steps(&found.data), expected, "{path}");
            assert!(found.unused.is_empty() && found.data.levels().is_empty(), "{path}");
        }
    }
}

#[test]
fn the_script_in_its_own_place_wins() {
    let given = files([("misc/script", b"play_one"), ("misc/script.txt", b"play_two")]);
    let found = review("a.zip", &zip(&given)).unwrap();
    assert_eq!(steps(&found.data), [Step::Play("one".into())]);
    assert_eq!(reasons(&found), [("a.zip/misc/script.txt", "a.zip/misc/script is used in its place")].into());
}

#[test]
fn a_mistake_in_a_script_is_named_with_its_line() {
    let error = review("a.zip", &campaign("script.txt", b"play_castle\nplya_keep\n")).unwrap_err();
    assert_mentions(&error, &["script.txt", "line 2", "plya_keep"]);
}

#[test]
fn zglooms_songs_and_letters_that_are_not_utf_8_are_listed() {
    let found = review("a.zip", &campaign("script", b"SONG_level.mod\ntext_caf\xe9\nplay_castle\nplay_keep"))
        .unwrap();
    assert_eq!(steps(&found.data).len(), 3);
    assert_mentions(reasons(&found)["line 1 of a.zip/script"], &["ZGloom"]);
    assert_mentions(reasons(&found)["part of line 2 of a.zip/script"], &["save the script as UTF-8"]);
}

#[test]
fn the_story_shows_the_nearest_letters_that_the_font_has() {
    let with_text = |text| story_screen(&SCRIPT.replace("café über alles, don’t stop", text));
    assert!(story_screen(SCRIPT) == with_text("cafe uber alles, don't stop"));
    assert!(story_screen(SCRIPT) != with_text("caf   ber alles, don t stop"));
}
