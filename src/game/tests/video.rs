//! What a video and a screenshot need of the game.

use super::later_screens::later_game;
use super::*;
use crate::render::indexed::PANEL_HEIGHT;
use crate::{Replay, Size};

const SCREENSHOT: Event = Event::Request { request: Request::Screenshot };

fn screenshots(game: &mut Game) -> usize {
    game.events().iter().filter(|&event| *event == SCREENSHOT).count()
}

/// The rows of the frame that change when the HUD is hidden.
fn rows_of_hud(game: &mut Game) -> Vec<usize> {
    let row = 4 * game.size().width();
    game.settings_mut().hides_hud = false;
    let with = game.frame().to_vec();
    game.settings_mut().hides_hud = true;
    let rows = with.chunks(row).zip(game.frame().chunks(row));
    rows.enumerate().filter(|(_, (with, without))| with != without).map(|(row, _)| row).collect()
}

#[test]
fn hiding_the_hud_changes_nothing_else() {
    for (size, zoom) in [(Size::ORIGINAL, 1), (Size::new(854, 480).unwrap(), 2)] {
        let mut game = in_level(Mode::Single);
        game.set_size(size);
        game.wait(30);
        let rows = rows_of_hud(&mut game);
        assert!(rows.len() > 10 * zoom && rows.iter().all(|&row| row < 24 * zoom), "{size}: {rows:?}");
    }
}

#[test]
fn with_the_hud_hidden_nothing_lies_over_the_view() {
    let mut game = in_level(Mode::Coop);
    game.abilities.rebirth = true;
    game.settings_mut().choose(Setting::Renderer, "rebirth");
    game.settings_mut().choose(Setting::Crosshair, "on");
    game.wait(30);
    game.tap("KeyN");
    assert!(game.frame().iter().any(|&byte| byte != 0));
    game.settings_mut().hides_hud = true;
    assert!(game.frame().iter().all(|&byte| byte == 0));
}

#[test]
fn a_later_games_view_takes_the_place_of_its_panel() {
    for (size, mode) in [("320x240", Mode::Single), ("320x240", Mode::Coop), ("427x240", Mode::Single)] {
        let Some(mut game) = later_game("massacre", "own") else { return };
        game.set_size(size.parse().unwrap());
        game.settings_mut().choose(Setting::SmoothFrames, "off");
        game.start_level("map1a", mode).unwrap();
        game.wait(30);
        assert!(rows_of_hud(&mut game).ends_with(&Vec::from_iter(Game::HEIGHT - PANEL_HEIGHT..Game::HEIGHT)));

        // Health shows only in the panel, and the floor reaches the last row.
        let (before, row) = (game.frame().to_vec(), 4 * game.size().width());
        game.set(0, "hitpoints", 3);
        game.flow.level_mut().unwrap().level.cut();
        assert!(game.frame() == before, "{size}");
        let lit = before[before.len() - row..].chunks(4).filter(|pixel| pixel[..3] != [0; 3]).count();
        assert!(lit > row / 8, "{size}: {lit}");
    }
}

#[test]
fn the_screenshot_key_works_on_every_screen_and_disturbs_none() {
    let mut game = builtin();
    game.abilities.panels = true;
    let screens: [fn(&mut Game); 4] = [
        Game::show_title,
        Game::reach_main_menu,
        |game| game.start_level("map1_1", Mode::Coop).unwrap(),
        Game::pause,
    ];
    for show in screens {
        show(&mut game);
        let before = game.state();
        // A key that is held repeats.
        game.key("KeyI", true);
        assert_eq!(screenshots(&mut game), 1, "{}", before.screen);
        game.tap("KeyI");
        assert_eq!((screenshots(&mut game), game.state()), (0, before));
    }
}

#[test]
fn the_screenshot_key_can_be_changed_and_gives_way_to_a_stored_key() {
    let mut game = in_level(Mode::Single);
    game.abilities.panels = true;
    game.settings_mut().restore("gloom-settings 1\nkey forward KeyI\n");
    game.tap("KeyI");
    assert_eq!(screenshots(&mut game), 0);
    game.settings_mut().bindings.bind(Action::Screenshot, "Backspace");
    game.tap("Backspace");
    assert_eq!(screenshots(&mut game), 1);
}

#[test]
fn a_replays_menus_offer_a_video() {
    let mut game = builtin();
    game.abilities.panels = true;
    game.watch(Replay::parse("gloom-replay 1\nmap map1_1\n5 U\n").unwrap()).unwrap();
    let menus: [fn(&mut Game); 2] = [Game::pause, |game| game.wait(30)];
    for open in menus {
        game.resume();
        open(&mut game);
        game.pick("MAKE A VIDEO");
        assert!(game.events().contains(&Event::Request { request: Request::Video }));
    }
    assert!(game.state().text.starts_with("END OF REPLAY"));
}
