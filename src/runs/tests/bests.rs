//! The stored text of a best, and how two are joined.

use crate::Replay;
use crate::runs::{Best, Bests, Time};

const VERSION_1: &str = include_str!("../../../tests/fixtures/version-1.best");

#[test]
fn version_1_opens_whole() {
    let best = Best::parse(VERSION_1).unwrap();
    assert_eq!([best.ticks, best.kills, best.pickups, best.deaths, best.accuracy], [61, 7, 3, 1, 48]);
    assert_eq!((best.splits.len(), best.splits[1]), (18, 20));
    assert_eq!(Replay::parse(&best.replay).unwrap().ticks(), 61);
    assert_eq!(best.to_string(), VERSION_1);
}

#[test]
fn damaged_and_newer_texts_are_no_bests() {
    for text in [
        "",
        "gloom-best 1",
        "gloom-best 1\n1 2 3\n",
        "gloom-best 1\n1 2 3 4 -5\n",
        "gloom-best 12\n1 2 3 4 5\n",
    ] {
        assert_eq!(Best::parse(text), None, "{text:?}");
    }
}

#[test]
fn each_figure_keeps_its_best_in_either_order_and_the_log_goes_with_the_time() {
    let [quick, thorough] = ["50 1 0 2 90 7\nquick", "80 9 4 0 30 8\nthorough"];
    for texts in [[quick, thorough], [thorough, quick]] {
        let mut bests = Bests::default();
        for text in texts {
            bests.add("key", Best::parse(&format!("gloom-best 1\n{text}")).unwrap());
        }
        assert_eq!(bests.get("key").unwrap().to_string(), "gloom-best 1\n50 9 4 0 90 7\nquick");
    }
}

#[test]
fn a_time_is_exact_to_the_tick() {
    let times = [0, 1, 1499, 1500, 90_026].map(|ticks| Time(ticks).to_string());
    assert_eq!(times, ["0:00.00", "0:00.04", "0:59.96", "1:00.00", "1:00:01.04"]);
}
