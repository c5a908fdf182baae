//! Setting every option as the original had it, and taking that back.

use super::*;

fn values(settings: &Settings) -> Vec<&'static str> {
    Setting::ALL.iter().map(|&setting| settings.get(setting)).collect()
}

/// A game in its options, none of which is as in 1995.
fn modern_game() -> Game {
    let mut game = builtin();
    for &setting in Setting::ALL {
        if let Some(place) = setting.row().in_1995 {
            let other = (usize::from(place) + 1) % setting.values().len();
            game.settings_mut().choose(setting, setting.values()[other]);
        }
    }
    game.settings_mut().choose(Setting::MusicVolume, "3");
    game.reach_main_menu();
    game.pick("OPTIONS");
    game
}

fn reloaded(game: &Game) -> Game {
    let mut next = builtin();
    // The page merges the lines of several visits, so their order is not to be relied on.
    let text = game.settings().to_string();
    next.settings_mut().restore(&text.lines().rev().collect::<Vec<_>>().join("\n"));
    next.reach_main_menu();
    next.pick("OPTIONS");
    next
}

#[test]
fn it_sets_every_option_and_is_undone_after_a_reload() {
    let mut game = modern_game();
    let before = values(game.settings());
    game.pick("AS IN 1995: OFF");
    assert!(game.events().contains(&Event::Settings));
    let mut next = reloaded(&game);
    for settings in [game.settings(), next.settings()] {
        for (&setting, earlier) in Setting::ALL.iter().zip(&before) {
            let original = setting.row().in_1995.map(|place| setting.values()[usize::from(place)]);
            assert_eq!(settings.get(setting), original.unwrap_or(earlier), "{setting:?}");
        }
        let some = [Setting::View, Setting::SmoothFrames, Setting::HoldToFire, Setting::MusicVolume];
        assert_eq!(some.map(|setting| settings.get(setting)), ["amiga", "off", "off", "3"]);
    }
    next.pick("AS IN 1995: ON");
    assert_eq!(values(next.settings()), before);
    assert_eq!(values(reloaded(&next).settings()), before);
}

#[test]
fn a_later_choice_changes_only_its_own_option_and_outlasts_the_undoing() {
    let mut game = builtin();
    game.reach_main_menu();
    for label in ["OPTIONS", "AS IN 1995", "PICTURE", "VIEW: 1995 WINDOW"] {
        game.pick(label);
    }
    let mut game = reloaded(&game);
    let now = |game: &Game| [Setting::View, Setting::HoldToFire].map(|setting| game.settings().get(setting));
    assert_eq!(now(&game), ["amiga-full", "off"]);
    game.pick("AS IN 1995: PARTLY");
    assert_eq!(now(&game), ["amiga", "off"]);
    game.pick("AS IN 1995: ON");
    assert_eq!(now(&game), ["amiga-full", "on"]);
}

#[test]
fn what_the_address_asks_for_is_neither_lost_nor_stored() {
    let mut game = builtin();
    game.set_view(crate::View::Wide);
    game.settings_mut().set_as_in_1995(true);
    let mut next = reloaded(&game);
    assert_eq!(game.state().view, "amiga");
    game.settings_mut().set_as_in_1995(false);
    assert_eq!((game.state().view, reloaded(&game).state().view), ("wide", "deluxe"));

    next.set_view(crate::View::Wide);
    assert_eq!((next.state().view, reloaded(&next).state().view), ("wide", "amiga"));
}
