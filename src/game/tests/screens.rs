//! The screens around the 3D view, against the 1995 executable's.

use super::*;
use crate::View;
use crate::data::Files;
use crate::ui::settings::Setting;

fn assert_matches(game: &mut Game, screen: &str, first_row: usize, top: usize) {
    assert_rows_match(
        include_str!("../../../tests/reference/screens.tsv"),
        game.frame(),
        screen,
        first_row,
        top,
    );
}

/// `top` is where the reference's first row is in our frame.
pub fn assert_rows_match(digests: &str, frame: &[u8], screen: &str, first_row: usize, top: usize) {
    let mut rows = digests.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let row = rows.find(|row| row[0] == screen && row[1] == first_row.to_string()).unwrap();
    let pixels = frame.chunks(4).skip(top * Game::WIDTH).take(row[2].parse::<usize>().unwrap() * Game::WIDTH);
    let rgb: Vec<u8> = pixels.flat_map(|pixel| &pixel[..3]).copied().collect();
    assert_eq!(format!("{:08x}", crc32fast::hash(&rgb)), row[3], "{screen} from row {first_row}");
}

/// The release disks' files, which is what the page downloads.
fn released_game() -> Option<Game> {
    let mut data = crate::testing::gloom_data()?;
    for name in ["pics/blackmagic", "pics/blackmagic.pal"] {
        data.insert(name, &std::fs::read(crate::testing::gloom_folder()?.join("prog").join(name)).unwrap());
    }
    Some(Game::new(data).unwrap())
}

#[test]
fn logo_title_about_and_story_are_the_originals() {
    let Some(mut game) = released_game() else { return };
    assert_matches(&mut game, "logo", 0, 0);
    game.wait(25);
    assert_matches(&mut game, "title", 0, 0);
    game.tap("Enter");
    game.pick("ABOUT");
    game.tap("Enter");
    assert_matches(&mut game, "about", 0, 0);
    game.tap("Enter");
    game.pick("ONE PLAYER GAME");
    game.wait(100);
    assert_matches(&mut game, "story", 0, 0);
    assert_matches(&mut game, "story", 241, 232);
    game.tap("Space");
    assert_matches(&mut game, "story-dark", 0, 0);
}

#[test]
fn the_hud_is_the_originals() {
    let Some(mut game) = released_game() else { return };
    game.set_view(View::Amiga);
    game.settings_mut().choose(Setting::SmoothFrames, "off");
    game.start_level("map1_1", Mode::Single).unwrap();
    game.wait(1);
    assert_matches(&mut game, "level-start", 0, 30);
    game.start_level("com1_4", Mode::Combat).unwrap();
    game.wait(1);
    // A pick-up bounces and sparks at random, so this is the first tick, as in tests/oracle/screen.py.
    assert_matches(&mut game, "two-player", 0, 0);
}

#[test]
fn with_smooth_frames_off_the_view_is_the_traces() {
    let Some(mut game) = released_game() else { return };
    let text = include_str!("../../../tests/reference/replays/first-deluxe.replay");
    let replay = crate::Replay::parse(text).unwrap();
    let mut tracer = crate::trace::Tracer::each_level(game.data(), &replay).next().unwrap().unwrap();
    game.settings_mut().choose(Setting::SmoothFrames, "off");
    game.watch(replay.clone()).unwrap();
    for tick in 1..replay.ticks() {
        tracer.next_line();
        game.advance(Game::TICK / 4);
        game.advance(Game::TICK - Game::TICK / 4);
        game.draw();
        game.flow.level_mut().unwrap().level.huds[0].wipe();
        game.settings_mut();
        // The HUD and its message are in the upper rows.
        let below_hud = 70 * Game::WIDTH;
        assert!(
            game.frame()[4 * below_hud..] == *bytemuck::cast_slice::<u32, u8>(&tracer.view().1[below_hud..]),
            "tick {tick}"
        );
    }
}
