//! How often the screen turns red.

use super::*;
use crate::art::Tint;
use crate::ui::settings::Setting;

const FRAME: Duration = Duration::from_millis(10);
const FRAMES_A_SECOND: usize = 100;

/// Two players who shoot each other as fast as they can, and do not die of it.
fn firefight() -> Game {
    let mut game = duel();
    for player in 0..2 {
        game.set(player, "hitpoints", 30_000);
    }
    game.key("Space", true);
    game.wait(2);
    game.key("Enter", true);
    game
}

/// The most flashes in any second, of all windows together. A flash is a pair of changes.
fn most_flashes(game: &mut Game, seconds: usize) -> usize {
    let mut was_red = [false; 2];
    let mut changes = Vec::new();
    for _ in 0..seconds * FRAMES_A_SECOND {
        game.advance(FRAME);
        game.draw();
        let cameras = &game.shown().unwrap().scene.cameras;
        let is_red = [0, 1].map(|player| matches!(cameras[player].tint, Tint::Red | Tint::Blush));
        changes.push(std::mem::replace(&mut was_red, is_red) != is_red);
    }
    let count = |second: &[bool]| second.iter().filter(|&&changed| changed).count().div_ceil(2);
    changes.windows(FRAMES_A_SECOND + 1).map(count).max().unwrap()
}

/// In play, while rewinding, and in the replay at some speeds.
fn flashes_at_each_speed(mut game: Game) -> Vec<usize> {
    let mut counts = vec![most_flashes(&mut game, 2)];
    game.wait(900);
    let replay = game.replay().unwrap();
    game.key("KeyR", true);
    counts.push(most_flashes(&mut game, 2));
    for speed in [2.0, 16.0] {
        game.watch(replay.clone()).unwrap();
        game.set_replay_speed(speed);
        counts.push(most_flashes(&mut game, 2));
    }
    counts
}

/// Rebirth reads the same cameras, and spares the test Classic's drawing.
fn in_rebirth(mut game: Game) -> Game {
    game.abilities_mut().rebirth = true;
    game.settings_mut().choose(Setting::Renderer, "rebirth");
    game
}

#[test]
fn the_screen_flashes_at_most_three_times_a_second_at_any_speed() {
    let mut gentle = in_rebirth(firefight());
    gentle.settings_mut().restore("gloom-settings 1\nfewer-flashes on");
    for game in [firefight(), in_rebirth(firefight()), gentle] {
        let counts = flashes_at_each_speed(game);
        assert!(counts.iter().all(|count| (2..=3).contains(count)), "{counts:?}");
    }
}

#[test]
fn without_the_limit_every_hit_flashes() {
    let mut game = in_rebirth(firefight());
    game.settings_mut().choose(Setting::FlashLimit, "off");
    let counts = flashes_at_each_speed(game);
    assert!(counts.iter().all(|&count| count > 3), "{counts:?}");
}
