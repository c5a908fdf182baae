//! The world's counts, against those that tests/oracle/counts.py took from the executables' objects.

use std::fs;
use std::path::Path;

use crate::data::Files;
use crate::machine::Mem;
use crate::replay::{Recording, Timeline};
use crate::runs::Score;
use crate::testing::{builtin_data, gloom_data, other_game_folder, random_input};
use crate::trace::games::{EXECUTABLE, as_in_the_oracle, folder_of};
use crate::world::{Counts, Input, Mode, Setup};
use crate::{GameData, Replay, mapkit};

/// Compares each row whose replay is in a folder of tests/reference, and returns how many there were.
fn compare_with_the_oracle(folder: &str, data_for: impl Fn(&Replay) -> GameData) -> usize {
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference");
    let table = fs::read_to_string(reference.join("counts.tsv")).unwrap();
    let rows: Vec<&str> = table.lines().filter(|row| row.starts_with(&format!("{folder}/"))).collect();
    for row in &rows {
        let (name, theirs) = row.split_once('\t').unwrap();
        let text = fs::read_to_string(reference.join(format!("{name}.replay"))).unwrap();
        let replay = Replay::parse(&text).unwrap();
        let mut timeline =
            Timeline::new(Mem::new(), &data_for(&replay), replay.recordings[0].clone()).unwrap();
        timeline.play_to_end();
        let Score { ticks, monsters, players } = Score::of(timeline.world());
        let counts = players
            .map(|Counts { kills, pickups, deaths, shots, hits }| [kills, pickups, deaths, shots, hits]);
        let ours: Vec<String> =
            [&[ticks, monsters], counts.as_flattened()].concat().iter().map(u32::to_string).collect();
        assert_eq!(ours.join("\t"), theirs, "{name}");
    }
    rows.len()
}

#[test]
fn the_counts_are_those_of_the_1995_executable() {
    let Some(data) = gloom_data() else { return };
    assert_eq!(compare_with_the_oracle("replays", |_| data.clone()), 41);
}

#[test]
fn the_counts_are_those_of_the_later_executable() {
    let (Some(gloom), Some(games)) = (gloom_data(), other_game_folder("")) else { return };
    let executable = fs::read(games.join("massacre").join(EXECUTABLE)).unwrap();
    let open =
        |name| (name, as_in_the_oracle(GameData::open(games.join(name)).unwrap(), &gloom, &executable));
    let games = ["massacre", "deluxe", "gloom3"].map(open);
    let data_for = |replay: &Replay| {
        games.iter().find(|(name, _)| folder_of(replay.edition()) == Some(name)).unwrap().1.clone()
    };
    assert_eq!(compare_with_the_oracle("later", data_for), 32);
}

fn timeline(data: &GameData, mode: Mode) -> Timeline {
    let setup = Setup { map: "map1_1".into(), tile: "1".into(), mode, ..Setup::default() };
    Timeline::new(Mem::new(), data, Recording { setup, ..Recording::default() }).unwrap()
}

/// A corridor with a marine at its end. The line `a` adds another once, and the exit a third.
const CORRIDOR: &str = "gloom-map 1\ntextures dock\nwall # 0\nplan\n###\n#m#\n#X#\n#.#\n#.#\n#a#\n#.#\n#1#\n#2#\n###\nend\n\
                        start\nspawn player1 1 north\nspawn player2 2 north\nspawn marine m\nwhen a\nspawn marine m\nexit X\nspawn marine m\n";

#[test]
fn the_total_has_the_monsters_that_wait_but_not_those_that_the_exit_places() {
    let mut data = builtin_data();
    data.insert("maps/map1_1", &mapkit::build(CORRIDOR).unwrap());
    let mut timeline = timeline(&data, Mode::Single);
    for tick in 0..3000 {
        assert_eq!(timeline.world().monsters(), 2, "tick {tick}");
        // Shoots the first, crosses the line, shoots the second, and leaves.
        let (kills, z) = (
            timeline.world().state.tally.together().kills,
            timeline.world().mem[timeline.world().players()[0]].z,
        );
        let walks = kills == 2 || (kills == 1 && z.whole().get() < 5 * 256 + 128);
        timeline.record([
            Input { forward: walks.into(), fire: tick % 2 == 0, ..Input::default() },
            Input::default(),
        ]);
        if timeline.world().outcome().is_some() {
            break;
        }
    }
    assert_eq!(timeline.world().outcome(), Some(crate::world::Outcome::LevelDone));
    assert_eq!(timeline.world().state.tally.together().kills, 2);
}

#[test]
fn rewinding_seeking_and_loading_give_each_tick_its_own_counts() {
    let (data, mut random) = (builtin_data(), fastrand::Rng::with_seed(5));
    let mut timeline = timeline(&data, Mode::Coop);
    let mut scores = vec![Score::of(timeline.world())];
    for _ in 0..12 {
        for _ in 0..400 {
            if timeline.world().outcome().is_none() {
                timeline.record([(); 2].map(|()| random_input(&mut random)));
                scores.push(Score::of(timeline.world()));
            }
        }
        for _ in 0..4 {
            timeline.seek(random.u32(..scores.len() as u32));
            assert_eq!(Score::of(timeline.world()), scores[timeline.tick() as usize]);
        }
        scores.truncate(scores.len() - 100);
        timeline.seek(scores.len() as u32 - 1);
    }
    let mut loaded = Timeline::new(Mem::new(), &data, timeline.recording_so_far()).unwrap();
    assert!(loaded.play_to_end());
    let last = Score::of(loaded.world());
    assert_eq!(Some(&last), scores.last());
    assert!(
        last.together().hits > 0 && last.players.iter().all(|counts| counts.shots > counts.hits),
        "{last:?}"
    );
    assert!(scores.iter().all(|score| score.together().kills <= score.monsters));
}
