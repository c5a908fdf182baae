//! Menus, options and cheats.

use super::*;
use crate::ui::controls::{Action, Bindings, Pad};
use crate::ui::settings::{Setting, Settings};

#[test]
fn menus_take_keys_a_pointer_and_a_pad() {
    let mut game = builtin();
    game.reach_main_menu();
    game.pad(0, Pad { buttons: 0, axes: [0.2, 0.9, 0.0, 0.0] });
    game.pad(0, Pad { buttons: 1, ..Pad::default() });
    assert!(game.state().text.starts_with("TWO PLAYER GAME"));
    game.pad(0, Pad { buttons: 2, ..Pad::default() });

    let options = game.state().menu.iter().position(|item| item == "OPTIONS");
    let row = (0..HEIGHT).find(|&y| {
        game.point(WIDTH / 2, y, false);
        game.state().chosen == options
    });
    game.point(WIDTH / 2, row.unwrap(), true);
    assert_eq!(game.state().text, "OPTIONS");
}

#[test]
fn the_longest_pause_menu_fits_with_continue_in_the_middle() {
    let mut game = in_level(Mode::Coop);
    game.abilities.panels = true;
    wander(&mut game, 1, 100);
    game.tap("Escape");
    game.pick("RESTART LEVEL");
    wander(&mut game, 2, 10);
    game.tap("Escape");
    let rows = game.state().menu;
    for extra in ["REMOTE LINK", "COPY LINK", "UNDO RESTART"] {
        assert!(rows.iter().any(|row| row == extra), "{rows:?}");
    }
    let (menu, _) = game.open_menu().unwrap();
    let item_at = |y| menu.item_at(&game.painter.canvas, [&game.assets.big, &game.assets.small], 0, y);
    assert_eq!(item_at(HEIGHT / 2), Some(0));
    assert!((0..HEIGHT).any(|y| item_at(y) == Some(rows.len() - 1)));
}

#[test]
fn options_and_keys_come_back_from_their_text() {
    let mut game = builtin();
    game.reach_main_menu();
    for label in ["OPTIONS", "VIOLENCE", "CONTROLS", "MOUSE SENSITIVITY", "CHANGE KEYS", "FIRE"] {
        game.pick(label);
    }
    game.learn_key_label("KeyW", "z");
    game.tap("KeyW");
    assert!(game.state().menu.contains(&"FIRE: Z OR SPACE OR CLICK".to_owned()));
    assert!(game.state().menu.contains(&"FORWARD: UP".to_owned()));
    assert!(game.events().contains(&Event::Settings));

    let mut restored = Settings::default();
    restored.restore(&game.settings().to_string());
    assert_eq!((&restored, restored.get(Setting::Gore)), (game.settings(), "messy"));
}

#[test]
fn version_1_settings_still_open() {
    let mut settings = Settings::default();
    settings.restore(include_str!("../../../tests/fixtures/version-1.settings"));
    let chosen =
        [Setting::View, Setting::MusicVolume, Setting::PlayerTwo].map(|setting| settings.get(setting));
    assert_eq!(chosen, ["amiga-full", "3", "gamepad-1"]);
    assert_eq!(settings.bindings.keys(Action::Fire), ["KeyJ", "Space"]);
    assert_eq!(settings.bindings.action("Mouse0"), Some(Action::Fire));
    assert!(settings.is_on(Setting::FlashLimit));
}

#[test]
fn a_new_key_leaves_the_mouse_buttons_as_they_were() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Rewind, "Mouse2");
    for (action, code) in [(Action::Fire, "KeyJ"), (Action::Rewind, "KeyK"), (Action::Rewind, "KeyL")] {
        bindings.bind(action, code);
        assert_eq!(bindings.action(code), Some(action));
    }
    let buttons = ["Mouse0", "Mouse2"].map(|code| bindings.action(code));
    assert_eq!(buttons, [Some(Action::Fire), Some(Action::Rewind)]);
    bindings.bind(Action::Forward, "Mouse0");
    assert!(bindings.keys_and_click(Action::Fire).eq(["KeyJ", "Space"]));
}

#[test]
fn a_scale_stops_at_its_ends_and_a_list_goes_round() {
    use Setting::*;
    let mut settings = Settings::default();
    let tenths =
        [EffectsVolume, MusicVolume, Stereo, MouseSensitivity, Brightness].map(|scale| (scale, ["10", "0"]));
    for (scale, ends) in
        tenths.into_iter().chain([(FieldOfView, ["105", "auto"]), (RenderScale, ["35", "auto"])])
    {
        for (forwards, end) in [true, false].into_iter().zip(ends) {
            for _ in 0..13 {
                settings.step(scale, forwards);
            }
            assert_eq!(settings.get(scale), end);
        }
    }
    settings.step(View, false);
    assert_eq!(settings.get(View), "amiga-full");

    let mut game = builtin();
    game.reach_main_menu();
    game.pick("TWO PLAYER COMBAT");
    game.pick("START WITH");
    for (code, end) in [("ArrowRight", "START WITH 9 LIVES"), ("ArrowLeft", "START WITH 2 LIVES")] {
        for _ in 0..11 {
            game.tap(code);
        }
        assert!(game.state().menu.contains(&end.to_owned()));
    }
}

#[test]
fn without_rebirth_its_key_changes_nothing_and_says_why() {
    let mut game = in_level(Mode::Single);
    game.events();
    game.tap("KeyV");
    assert_eq!(game.state().view, "deluxe");
    assert!(
        matches!(&game.events()[..], [Event::Notice { message }] if message.starts_with("Rebirth cannot"))
    );
}

#[test]
fn the_cheat_keys_need_help_held_on_leaving_the_about_screen() {
    for hold_help in [false, true] {
        let mut game = builtin();
        game.reach_main_menu();
        game.pick("ABOUT");
        game.tap("Enter");
        assert!(game.state().text.starts_with("THIS GAME IS NOT GLOOM"));
        game.key("KeyH", hold_help);
        game.tap("Enter");
        game.key("KeyH", false);
        game.pick("ONE PLAYER GAME");
        game.skip_story();
        game.tap("Digit4");
        game.wait(1);
        assert_eq!(game.state().players[0].weapon, if hold_help { 3 } else { 0 });
        game.tap("KeyH");
        game.wait(1);
        assert_eq!(game.state().screen, if hold_help { "story" } else { "level" });
    }
}

#[test]
fn a_paused_game_draws_nothing_and_stands_still() {
    let mut game = in_level(Mode::Single);
    game.wait(5);
    game.pause();
    assert!(game.draw());
    game.wait(5);
    assert!(game.is_idle() && !game.draw() && game.state().tick == 5);
    game.resume();
    game.wait(1);
    assert_eq!(game.state().tick, 6);
}

#[test]
fn two_players_share_the_keyboard() {
    let mut game = in_level(Mode::Coop);
    for code in ["KeyW", "KeyA", "ArrowDown", "Enter"] {
        game.key(code, true);
    }
    game.wait(1);
    assert!(game.save().unwrap().to_string().contains("\n1 UL DF\n"));
}

#[test]
fn a_level_that_cannot_be_loaded_leaves_the_game_as_it_was() {
    let mut game = in_level(Mode::Single);
    game.wait(5);
    let error = game.start_level("nowhere", Mode::Single).unwrap_err();
    assert_eq!((&*error.to_string(), game.state().tick), ("maps/nowhere is missing from the game data", 5));
}

#[test]
fn any_mashing_of_keys_is_survived() {
    let codes = [
        "Enter",
        "Enter",
        "Escape",
        "ArrowDown",
        "ArrowDown",
        "ArrowUp",
        "ArrowLeft",
        "Space",
        "KeyR",
        "KeyV",
        "KeyW",
    ];
    let (mut game, mut random) = (builtin(), fastrand::Rng::with_seed(4));
    let mut screens = std::collections::BTreeSet::new();
    for step in 0..6000 {
        game.key(random.choice(codes).unwrap(), random.bool());
        game.point(random.i32(-9..WIDTH + 10), random.i32(-9..HEIGHT + 10), random.u8(..20) == 0);
        game.advance(Duration::from_millis(random.u64(..90)));
        if step % 8 == 0 {
            game.frame();
        }
        if step % 500 == 499 {
            game.settings_mut().bindings = Default::default();
            if let Some(replay) = game.replay() {
                game.watch(replay).unwrap();
            }
        }
        screens.insert(game.state().screen);
    }
    assert!(screens.is_superset(&["menu", "story", "level"].into()), "{screens:?}");
}
