//! The map compiler, and the pictures of maps.

use gloom::data::Files;
use gloom::formats::map::Map;
use gloom::mapkit::{MAX_SOURCE_BYTES, build, draw};
use gloom::{Game, Mode};

use crate::{GAME, VERSION_1, testing};

/// The example in the manual.
fn documented() -> &'static str {
    let manual = include_str!("../../docs/maps.md");
    manual[manual.find("gloom-map 1").unwrap()..].split("```").next().unwrap()
}

#[test]
fn version_1_compiles_as_it_always_has() {
    assert_eq!(format!("{:08x}", crc32fast::hash(&build(VERSION_1).unwrap())), "16ffdbaf");
}

#[test]
fn the_way_a_source_was_saved_makes_no_difference() {
    for variant in [
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace('\n', "  \n\n"),
        VERSION_1.replace('\n', " ; a comment\n"),
        VERSION_1.replace("\n  ", "\n"),
        VERSION_1.replace("  spawn ", "\tSpawn\t").replace("north", "NORTH").replace("plan", "PLAN"),
        format!("\u{feff}{}", VERSION_1.trim_end()),
    ] {
        assert_eq!(build(&variant), build(VERSION_1), "{variant}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (right, wrong, line, reason) in [
        ("gloom-map 1", "gloom-map 2", 1, "starts with `gloom-map 1`"),
        ("textures dock doors", "", 4, "a `textures` line must come before"),
        ("animate 23 26", "animate 26 23", 4, "last texture must come after its first"),
        ("wall $ 7", "wall $ 40", 6, "expected a texture from 0 to 39, not `40`"),
        ("wall $ 7", "wall # 7", 6, "`#` has a meaning already"),
        ("wall $ 7", "wall $", 6, "expected a texture"),
        ("wall $ 7", "wall $ 7 8", 6, "`8` is one word too many"),
        ("wall $ 7", "wal $ 7", 6, "`wal` is not a statement"),
        ("20 south", "20 east", 18, "`D` in column 6 is a panel, and needs a wall"),
        ("8 72", "8 900", 17, "`O` in column 4 reaches outside the plan"),
        ("###1.2#", "###1.2", 21, "`2` in column 8 is floor, and has no wall to its east"),
        ("#T#...#", "#T#./.#", 20, "`/` in column 7 needs a wall behind it"),
        ("#T#...#", "#T#\t#", 20, "a tab"),
        ("#T#...#", "#T#...###########################", 20, "at most 32 cells"),
        ("\nend", "\n", 13, "has no `end`"),
        ("start", "", 25, "`spawn` belongs under"),
        ("  spawn player2 2 west", "", 36, "must spawn player2"),
        ("player2 2", "player2 .", 26, "in the plan only once"),
        ("turn R", "turn D", 27, "neither a pillar nor a beam"),
        ("turn R -3", "teleport T", 27, "nobody to teleport"),
        ("when d", "when q", 28, "the plan has no `q`"),
        ("when d", "when #", 28, "`#` is not open floor"),
        ("when d", "whenever d", 29, "only once"),
        ("open D", "open O", 29, "neither a panel nor a closet"),
        ("open S", "open D", 32, "opened already"),
        ("marine", "martian", 33, "expected one of player1, player2, health"),
        ("exit x", "exit t", 15, "`t` in column 6 sets off two events"),
    ] {
        let error = build(&VERSION_1.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.line == line && error.reason.contains(reason), "{wrong:?} gives {error}");
    }
}

#[test]
fn the_games_limits_are_errors() {
    let full_of = |mark: &str| {
        let (edge, rows) = ("#".repeat(32), format!("#{}#\n", mark.repeat(30)).repeat(30));
        format!(
            "gloom-map 1\ntextures a\nwall # 0\npillar O 0 32 64\nplan\n{edge}\n{rows}{edge}\nend\nstart\nspawn marine m"
        )
    };
    for (source, reason) in [
        (full_of("O"), "past 1024 walls"),
        (full_of("m"), "at most 256"),
        (" ".repeat(MAX_SOURCE_BYTES + 1), "longer than"),
    ] {
        let error = build(&source).unwrap_err();
        assert!(error.reason.contains(reason), "{error}");
    }
}

#[test]
fn whatever_a_damaged_source_compiles_to_can_be_played_and_drawn() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut compiled = 0;
    for _ in 0..1500 {
        let mut source: Vec<char> = VERSION_1.chars().collect();
        for _ in 0..random.u8(1..4) {
            let place = random.usize(..source.len());
            source[place] = random.choice(" \n.#/\\DWSOR19-é".chars().collect::<Vec<_>>()).unwrap();
        }
        let source: String = source.into_iter().collect();
        match build(&source) {
            Err(error) => assert!((1..=source.lines().count()).contains(&error.line), "{error}"),
            Ok(file) if source.contains("textures dock doors\n") => {
                compiled += 1;
                draw(&Map::parse(&file).unwrap());
                let mut data = GAME.clone();
                data.insert("maps/map1_1", &file);
                let mut game = Game::new(data).unwrap();
                game.start_level("map1_1", Mode::Coop).unwrap();
                game.step(Default::default());
                game.frame();
            }
            Ok(_) => {}
        }
    }
    assert!(compiled > 50, "only {compiled} compiled");
}

#[test]
fn the_manuals_example_plays_on_glooms_data() {
    let file = build(documented()).unwrap();
    let Some(mut data) = testing::gloom_data() else { return };
    data.insert("maps/map1_1", &file);
    let mut game = Game::new(data).unwrap();
    game.start_level("map1_1", Mode::Single).unwrap();
    let mut forward = [gloom::Input::default(); 2];
    forward[0].forward = 1;
    for _ in 0..300 {
        game.step(forward);
    }
    assert_eq!(game.state().screen, "story", "walking straight on should reach the exit");
}

#[test]
fn every_one_of_glooms_maps_can_be_drawn() {
    let Some(data) = testing::gloom_data() else { return };
    let maps: Vec<_> = data.files().map(|(name, _)| name).filter(|name| name.starts_with("maps/")).collect();
    assert!(maps.len() >= 42);
    for name in maps {
        let overview = draw(&Map::parse(&data.read(name).unwrap()).unwrap());
        let bright =
            overview.rgb.chunks(3).filter(|pixel| pixel.iter().all(|&channel| channel > 200)).count();
        assert!(bright > 1000, "{name} shows {bright} pixels of wall");
    }
}
