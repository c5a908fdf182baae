//! What follows from the options' table.

use super::*;
use crate::data::Files;
use crate::ui::settings::OptionsPage;

fn in_options(page: Option<&str>, can_do_all: bool) -> Game {
    let mut game = builtin();
    if can_do_all {
        game.assets.edition = &crate::edition::DELUXE;
        game.assets.data.insert("misc/gun.bin", &[]);
        game.settings_mut().suggest(Setting::Rules, "1995");
    }
    game.reach_main_menu();
    let display = can_do_all.then_some(Display { room: [640, 480], automatic_scale: 100 });
    *game.abilities_mut() =
        Abilities { panels: can_do_all, rebirth: can_do_all, display, ..Abilities::default() };
    game.pick("OPTIONS");
    if let Some(page) = page {
        game.pick(page);
    }
    game
}

#[test]
fn every_row_is_in_its_menu_and_comes_back_from_the_stored_text() {
    for &setting in Setting::ALL {
        let (row, page) = (setting.row(), crate::game::page::Page::Options(setting.row().page));
        assert_eq!(Setting::named(row.name), Some(setting), "two options have one name");
        let is_one_word = |word: &&str| !word.is_empty() && !word.contains(char::is_whitespace);
        assert!(row.values.iter().chain([&row.name]).all(is_one_word), "{setting:?} cannot be stored");
        assert!(row.value_labels.iter().all(|(value, _)| row.values.contains(value)), "{setting:?}");

        let mut game = in_options((row.page != OptionsPage::Main).then(|| page.heading()), true);
        let default = game.settings().get(setting);
        game.pick(&format!("{}: ", row.label));
        if game.settings().get(setting) == default {
            game.tap("ArrowLeft");
        }
        let mut restored = Settings::default();
        restored.suggest(Setting::Rules, "1995");
        restored.restore(&game.settings().to_string());
        assert_ne!(restored.get(setting), default, "{setting:?}");
        assert_eq!(&restored, game.settings());
    }
}

#[test]
fn an_option_is_offered_only_by_a_host_that_can_carry_it_out() {
    let [all, plain] = [true, false].map(|can_do_all| in_options(Some("PICTURE"), can_do_all).state().menu);
    assert_eq!([&*all[1], &*all[all.len() - 2]], ["RENDERER: CLASSIC", "SCALING: SHARP"]);
    assert!(plain.iter().all(|item| !item.starts_with("RENDERER") && !item.starts_with("SCALING")));
    assert_eq!(plain[0], "VIEW: DELUXE");
}

#[test]
fn every_row_says_what_it_does_in_two_lines_that_the_font_can_show() {
    for &setting in Setting::ALL {
        let row = setting.row();
        let mut game = in_options((row.page != OptionsPage::Main).then(|| row.page.heading()), true);
        game.pick(&format!("{}: ", row.label));
        let (state, rows) = (game.state(), game.menu_rows().unwrap());
        assert!(state.text.ends_with(row.help) && state.help == row.help, "{setting:?}");
        assert_eq!(rows.rows[rows.chosen].help, row.help);

        let lines = game.painter.canvas.wrap(&game.assets.small, row.help).count();
        assert!((1..=2).contains(&lines), "{setting:?} has {lines} lines");
        let is_in_font = |letter: char| letter.is_ascii_alphanumeric() || " .:!'".contains(letter);
        assert!(row.help.chars().all(is_in_font), "{setting:?}");
    }
}

#[test]
fn every_page_fits_the_screen_and_stays_still_as_the_choice_moves() {
    for page in OptionsPage::LISTED.map(|page| Some(page.heading())).into_iter().chain([None]) {
        let game = in_options(page, true);
        let (menu, _) = game.open_menu().unwrap();
        let rows = |chosen| -> Vec<_> {
            let faces = [&game.assets.big, &game.assets.small];
            (0..HEIGHT).map(|y| menu.item_at(&game.painter.canvas, faces, chosen, y)).collect()
        };
        assert!(rows(0).contains(&Some(menu.items.len() - 1)), "{page:?}");
        assert!((1..menu.items.len()).all(|chosen| rows(chosen) == rows(0)), "{page:?}");
    }
}

#[test]
fn retired_options_keep_their_effect_until_their_heirs_are_chosen() {
    use Setting::{Flashes, MouseSensitivity, StickSensitivity, TouchSensitivity};
    for (lines, expected) in [
        ("sensitivity 8\nfewer-flashes on", ["8", "8", "8", "gentle"]),
        ("stick-sensitivity 2\nsensitivity 8\nfewer-flashes on\nflashes off", ["8", "2", "8", "off"]),
        ("sensitivity lots\nfewer-flashes off", ["5", "5", "5", "full"]),
    ] {
        let mut settings = Settings::default();
        settings.suggest(Flashes, "off");
        settings.restore(&format!("gloom-settings 1\n{lines}"));
        let heirs = [MouseSensitivity, StickSensitivity, TouchSensitivity, Flashes];
        assert_eq!(heirs.map(|heir| settings.get(heir)), expected);
    }
}
