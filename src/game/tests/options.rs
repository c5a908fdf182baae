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
    *game.abilities_mut() = Abilities { panels: can_do_all, rebirth: can_do_all, ..Abilities::default() };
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
    assert_eq!([&*all[0], &*all[all.len() - 2]], ["RENDERER: CLASSIC", "SCALING: SHARP"]);
    assert!(plain.iter().all(|item| !item.starts_with("RENDERER") && !item.starts_with("SCALING")));
    assert_eq!(plain[0], "VIEW: DELUXE");
}
