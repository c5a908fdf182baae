//! Changing a map. tests/builtin/copy.rs writes back the maps of the real games.

use super::*;

fn point(x: i16, z: i16) -> Point {
    Point { x, z }
}

/// A map with one of everything.
fn sample() -> Map {
    let pose = Pose { x: 300, y: 0, z: 400, heading: -64 };
    let mut map = Map {
        zones: vec![
            Zone::wall(point(300, 600), point(700, 600), 3),
            Zone::trigger(point(100, 100), point(130, 140), 24),
            Zone { kind: ZoneKind::Other(7), ..Zone::wall(point(0, 0), point(0, 50), 9) },
        ],
        animations: vec![Animation { textures: 3..6, period: 4, countdown: 2 }],
        texture_files: vec!["walls".to_owned(), "café".to_owned()],
        ..Map::default()
    };
    map.events[0] = vec![Action::Load(vec![0, 10]), Action::Load(vec![]), Action::Spawn(0, pose)];
    map.events[1] = vec![Action::OpenDoor(0), Action::ChangeTexture(0, 21), Action::Teleport(pose)];
    map.events[23] = vec![Action::Move(Motion { first: 0, count: 1, speed: -3, flags: Motion::MORPHS })];
    map.rebuild_grids();
    map
}

#[test]
fn what_is_written_reads_back_the_same_in_every_layout() {
    for (aligns_to_longs, unused_section) in [(false, None), (true, None), (true, Some(vec![1, 2, 3, 4]))] {
        let map = Map { layout: Layout { aligns_to_longs, unused_section }, ..sample() };
        assert_eq!(Map::parse(&map.to_bytes().unwrap()), Ok(map));
    }
}

#[test]
fn a_wall_that_is_moved_has_new_directions_and_new_cells() {
    let mut map = sample();
    assert_eq!([(1, 2), (2, 2), (3, 2)].map(|(x, z)| map.walls.cell(x, z).len()), [1, 1, 0]);
    map.zones[0].set_ends(point(1100, 1100), point(1400, 1500));
    map.rebuild_grids();

    let map = Map::parse(&map.to_bytes().unwrap()).unwrap();
    let Zone { along, normal, length, .. } = map.zones[0];
    assert_eq!((along, normal, length), (point(19660, 26213), point(-26213, 19660), 500));
    let cells = [(1, 2), (4, 4), (4, 5), (5, 4), (5, 5)];
    assert_eq!(cells.map(|(x, z)| map.walls.cell(x, z).len()), [0, 1, 1, 0, 1]);
    assert_eq!(map.triggers.listed(), [1]);
}

#[test]
fn a_map_that_cannot_be_written_or_played_is_refused_with_the_reason() {
    type Change = fn(&mut Map);
    let changes: [(Change, &str); 11] = [
        (|map| map.events[0].clear(), "it has no start for player 1"),
        (|map| map.zones.truncate(1), "event 24 uses zone 1 of 1"),
        (|map| map.zones.resize(1025, map.zones[0]), "it has 1025 zones; the most is 1024"),
        (|map| map.walls = Grid::from_fn(|_, _| [3]), "cell 0 lists zone 3 of 3"),
        (|map| map.walls = Grid::from_fn(|_, _| [0; 129]), "cell 0 has more than 128 zones"),
        (|map| map.walls = Grid::from_fn(|_, _| [0; 65]), "its cells list more than 65535 zones in all"),
        (|map| map.animations[0].textures = 3..3, "an animation has no textures"),
        (|map| map.animations[0].textures = 65536..65538, "an animation runs past texture 159"),
        (|map| map.texture_files = vec!["a".into(); 9], "it has 9 texture files; the most is 8"),
        (|map| map.texture_files[0] = "闇".into(), "\"闇\" is not the name of a file on an Amiga"),
        (
            |map| map.events[2].push(Action::Load(vec![u16::MAX])),
            "event 3 uses object type 65535, which does not exist",
        ),
    ];
    for (change, reason) in changes {
        let mut map = sample();
        change(&mut map);
        assert_eq!(map.to_bytes().unwrap_err().to_string(), reason);
    }
}
