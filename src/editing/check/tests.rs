//! Each check, on a level with just that mistake.

use super::*;
use crate::formats::map::{EXIT, Motion, Point, Zone};
use crate::testing::builtin_data;

fn line(ends: [i16; 4]) -> (Point, Point) {
    (Point { x: ends[0], z: ends[1] }, Point { x: ends[2], z: ends[3] })
}

fn wall(ends: [i16; 4]) -> Zone {
    Zone::wall(line(ends).0, line(ends).1, 0)
}

fn trigger(ends: [i16; 4], event: usize) -> Zone {
    Zone::trigger(line(ends).0, line(ends).1, event as u8)
}

fn at(x: i16, z: i16) -> Pose {
    Pose { x, z, ..Pose::default() }
}

const DOOR: u16 = 4;

/// A corridor that runs north, with a trigger, the door that it opens, and the exit.
fn corridor() -> Map {
    let zones = vec![
        wall([1024, 1024, 1024, 2048]),
        wall([1024, 2048, 1280, 2048]),
        wall([1280, 2048, 1280, 1024]),
        wall([1280, 1024, 1024, 1024]),
        wall([1024, 1536, 1280, 1536]),
        trigger([1024, 1300, 1280, 1300], 2),
        trigger([1024, 1900, 1280, 1900], EXIT),
    ];
    let mut map = Map { zones, texture_files: vec!["dock".into()], ..Map::default() };
    map.events[0] = vec![Action::Spawn(0, at(1100, 1100)), Action::Spawn(1, at(1200, 1100))];
    map.events[1] = vec![Action::OpenDoor(DOOR)];
    map
}

fn report_on(change: impl FnOnce(&mut Map), is_arena: bool) -> Report {
    let mut map = corridor();
    change(&mut map);
    map.rebuild_grids();
    check(&map, &Situation { data: Some(&builtin_data()), tile: Some("1"), is_arena })
}

#[test]
fn a_sound_level_has_no_problem_and_a_meter_for_each_limit() {
    let report = report_on(|_| {}, false);
    assert_eq!(report.problems, []);
    let used = |name| report.meters.iter().find(|meter| meter.name == name).unwrap().used;
    assert_eq!(
        ["Walls and triggers", "Objects", "Longest wall", "Events that happen once"].map(used),
        [7, 2, 1024, 1]
    );
    assert!((20..254).contains(&used("Colours")));
}

#[test]
fn each_mistake_is_named_at_its_place() {
    use Severity::{Error, Warning};
    type Change = fn(&mut Map);
    #[rustfmt::skip]
    let cases: [(Change, Severity, &str, Option<[i16; 2]>); 18] = [
        (|map| map.events[0].clear(), Error, "no start for player 1", None),
        (|map| map.events[0].truncate(1), Warning, "no start for player 2", Some([1100, 1100])),
        (|map| map.zones.truncate(6), Error, "no exit", Some([1100, 1100])),
        (|map| map.events[1].clear(), Error, "no way from the start", Some([1152, 1900])),
        (|map| map.zones[5] = trigger([1024, 1700, 1280, 1700], 2), Warning, "Nobody can get to", Some([1152, 1700])),
        (|map| map.events[2].push(Action::Spawn(10, at(1111, 1800))), Warning, "Nothing fires event 3", Some([1111, 1800])),
        (|map| map.zones.push(trigger([1024, 1200, 1280, 1200], 7)), Warning, "Event 7 does nothing", Some([1152, 1200])),
        (|map| map.zones[2] = wall([1280, 2048, 1280, 1180]), Warning, "leaks", Some([1280, 1100])),
        (|map| map.zones[2] = wall([1280, 2048, 1280, 1050]), Warning, "crack", Some([1280, 1050])),
        (|map| map.zones[1] = wall([1280, 2048, 1024, 2048]), Warning, "behind this wall", Some([1152, 2048])),
        (|map| map.events[0][0] = Action::Spawn(0, at(500, 500)), Warning, "outside every room", Some([500, 500])),
        (|map| map.texture_files[0] = "lost".into(), Error, "txts/lost is missing", Some([1024, 1536])),
        (|map| map.zones[1].textures[0] = 19, Warning, "missing from its file", Some([1152, 2048])),
        (|map| map.events[1].push(Action::Spawn(23, at(1111, 1800))), Error, "objs/troll is missing", Some([1111, 1800])),
        (|map| map.zones.resize(1025, map.zones[1]), Error, "1025, and the most is 1024", Some([1152, 2048])),
        (|map| map.zones.resize(200, map.zones[1]), Error, "more than 128 zones", None),
        (|map| map.events[1].resize(17, Action::OpenDoor(DOOR)), Warning, "An Amiga would crash", Some([1152, 1536])),
        (|map| map.events[1].push(Action::Move(Motion { first: 3, count: 2, speed: 0, flags: 0 })), Warning, "end to end", Some([1152, 1024])),
    ];
    for (change, severity, words, place) in cases {
        // The far wall is past the exit, where nobody goes.
        let is_far = words.starts_with("behind");
        let report = report_on(|map| (map.zones.truncate(if is_far { 6 } else { 7 }), change(map)).1, is_far);
        let found = report.problems.iter().find(|problem| problem.message.contains(words));
        let found = found.unwrap_or_else(|| panic!("nothing says {words:?} in {:#?}", report.problems));
        assert_eq!((found.severity, found.place.is_some()), (severity, place.is_some()), "{words}");
        let [found_at, place] = [found.place, place].map(Option::unwrap_or_default);
        assert!((0..2).all(|axis| found_at[axis].abs_diff(place[axis]) <= 64), "{found:?}");
        assert!(severity == Warning || !report.passes());
    }
}

#[test]
fn an_arena_or_a_dragon_needs_no_exit_and_a_teleport_is_a_way_to_one() {
    assert_eq!(report_on(|map| map.zones.truncate(6), true).problems, []);
    let dragon =
        |map: &mut Map| (map.zones.truncate(6), map.events[1].push(Action::Spawn(8, at(1152, 1800)))).1;
    assert_eq!(report_on(dragon, false).problems, []);
    assert!(report_on(|map| map.events[1] = vec![Action::Teleport(at(1152, 1700))], false).passes());
}
