//! Faults of the 1995 executable that are kept, and that no reference replay shows.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod testing;

use gloom::trace::Tracer;
use gloom::{Game, GameData, Replay};

const THROUGH_THE_WALL: &str = "gloom-replay 1
map map1_5
draw 1000
set 1 hitpoints 1000
set 1 x 5500
set 1 z 1630
set 1 rot 0
10 U    # over the trigger
70 -    # while the door slides into the wall
set 1 x 5800
set 1 z 1470
set 1 rot 32
5 ULS
";

#[test]
fn an_open_door_pushes_a_player_through_the_wall_that_it_lies_in() {
    let Some(data) = testing::gloom_data() else { return };
    let replay = Replay::parse(THROUGH_THE_WALL).unwrap();
    // As tests/oracle/replay.py prints it.
    assert_eq!(Tracer::trace(&data, &replay).unwrap()[84], "85 862aa58c 79cd3082 00000000 42365749 - -");
    let mut game = Game::new(data).unwrap();
    game.load(&replay).unwrap();
    assert!(game.state().players[0].z > 1504);
}
