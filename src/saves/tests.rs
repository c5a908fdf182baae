use super::testing::MemoryStore;
use super::*;

const DAY: f64 = 86_400_000.0;

fn key(name: &str) -> String {
    format!("{}/{name}", recent_prefix(1))
}

fn progress(name: &str, origin: Option<&str>, lines: &str) -> Progress {
    let text = format!("gloom-replay 1\nmap a\n{}", lines.replace(", ", "\n"));
    let game = SavedGame { text, earlier: None, thumbnail: Vec::new(), borrowed_ticks: 0 };
    Progress { key: key(name), origin: origin.map(key), game }
}

fn names(store: &MemoryStore) -> Vec<&str> {
    store.0.keys().map(|name| &name[key("").len()..]).collect()
}

#[test]
fn a_game_is_replaced_only_by_its_own_continuation() {
    for (name, origin, lines, is_replaced) in [
        ("a/2", None, "campaign 0, 2000 U, 1 L", true),
        ("a/2", None, "campaign 1", true),
        ("b/1", Some("a/1"), "campaign 0, 2000 U, 1 L", true),
        // A rewind of a minute, once it has been made up for.
        ("a/2", None, "campaign 0, 500 U, 1500 L", true),
        ("a/2", None, "campaign 0, 500 U, 1499 L", false),
        ("a/2", None, "campaign 0, 499 U, 9000 L", false),
        // Another game, a save that arrives late, and one that cannot be read.
        ("b/1", None, "campaign 0, 2000 U, 1 L", false),
        ("b/1", None, "campaign 20", false),
        ("a/0", None, "campaign 1", false),
        ("a/2", None, "campaign 1, nonsense", false),
    ] {
        let mut store = MemoryStore::default();
        progress("a/1", None, "campaign 0, 2000 U").keep(&mut store, 1.0);
        progress(name, origin, lines).keep(&mut store, 2.0);
        assert!(names(&store).contains(&name));
        assert_eq!(!names(&store).contains(&"a/1"), is_replaced, "{name}: {lines}");
    }
}

#[test]
fn rewinding_again_and_again_leaves_two_entries_and_playing_past_them_one() {
    let mut store = MemoryStore::default();
    for (name, lines) in [("a/1", "900 U"), ("a/2", "800 U, 9 L"), ("a/3", "700 U, 9 R"), ("a/4", "600 U")] {
        progress(name, None, lines).keep(&mut store, 0.0);
    }
    assert_eq!(names(&store), ["a/1", "a/4"]);
    // The first tab is a level on by the time that another has got past where it was.
    store.put(&progress("a/5", None, "campaign 1"), 0.0);
    progress("b/1", Some("a/4"), "600 U, 300 D").keep(&mut store, 0.0);
    assert_eq!(names(&store), ["a/5", "b/1"]);
}

#[test]
fn what_a_closing_tab_left_behind_is_tidied() {
    let mut store = MemoryStore::default();
    for (name, origin, lines) in [("a/1", None, "5 U"), ("a/2", None, "9 U"), ("b/1", Some("a/2"), "12 U")] {
        store.put(&progress(name, origin, lines), 0.0);
    }
    tidy(&mut store, 1, 0.0);
    assert_eq!(names(&store), ["b/1"]);
}

#[test]
fn games_are_kept_for_90_days_and_the_newest_and_furthest_for_good() {
    let mut store = MemoryStore::default();
    progress("far/1", None, "campaign 9").keep(&mut store, 0.0);
    progress("pair/1", None, "mode coop, campaign 2").keep(&mut store, 0.0);
    progress("unreadable/1", None, "nonsense").keep(&mut store, 0.0);
    for game in 10..60 {
        progress(&format!("{game}/1"), None, "campaign 3").keep(&mut store, game.into());
    }
    tidy(&mut store, 1, 90.0 * DAY);
    assert_eq!(store.0.len(), 53);
    tidy(&mut store, 1, 91.0 * DAY);
    let newest = (40..60).map(|game| format!("{game}/1"));
    let kept: Vec<_> = newest.chain(["far/1", "pair/1", "unreadable/1"].map(String::from)).collect();
    assert_eq!(names(&store), kept);
}

#[test]
fn carry_on_opens_the_newest_game_but_prefers_a_campaign() {
    let mut store = MemoryStore::default();
    for (time, (name, lines, opened)) in (0..).zip([
        ("e/1", "1 U", "e/1"),
        ("d/1", "campaign 7", "d/1"),
        ("c/1", "campaign 0", "c/1"),
        ("b/1", "1 U", "c/1"),
        ("a/1", "mode combat", "c/1"),
    ]) {
        progress(name, None, lines).keep(&mut store, time.into());
        assert_eq!(newest(&store, 1, |_| true).unwrap().0, key(opened));
    }
    assert_eq!(newest(&store, 2, |_| true), None);
    assert_eq!(newest(&store, 1, |file| file != "maps/a"), None);
}
