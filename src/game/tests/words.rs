//! The game in the words of the page's tables.

use strum::VariantArray;

use super::*;
use crate::formats::letters::{count, spell};
use crate::game::page::{Choice, Page};
use crate::ui::about::{self, AboutPage};
use crate::ui::card;
use crate::ui::guide::Section;
use crate::ui::menu::Menu;
use crate::ui::settings::OptionsPage;

const LANGUAGES: [&str; 2] = ["de", "fr"];
/// How many letters of each font fit on the screen, and how many of the big one in an option's row.
const BIG: usize = 40;
const SMALL: usize = 53;
const OPTION_ROW: usize = 34;

fn pairs(language: &str) -> Vec<[String; 2]> {
    let path = format!("{}/www/words/{language}.json", env!("CARGO_MANIFEST_DIR"));
    let table: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let entries = table["game"].as_object().unwrap();
    entries.iter().map(|(english, text)| [english.clone(), text.as_str().unwrap().to_owned()]).collect()
}

/// A table that has some filler and the placeholders for every text.
fn filled_with(filler: &str) -> Words {
    let replace = |[english, _]: [String; 2]| {
        let names = english.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let text = names.fold(filler.to_owned(), |text, name| format!("{text} {{{name}}}"));
        [english, text]
    };
    Words::new(pairs("de").into_iter().map(replace).collect::<Vec<_>>())
}

fn pages(game: &Game) -> Vec<Page> {
    let mut pages = vec![Page::Looks, Page::Main, Page::Combat, Page::Pause, Page::Keys, Page::Guide];
    pages.extend([Page::GameOver, Page::Full, Page::LevelDone, Page::Results, Page::Ending]);
    pages.extend([Page::Winner(0), Page::Winner(1), Page::ReplayOver, Page::Diverged]);
    for mode in [Mode::Single, Mode::Coop] {
        pages.extend([Page::Start(mode), Page::Levels(mode), Page::Strict(mode)]);
    }
    pages.extend(OptionsPage::LISTED.into_iter().chain([OptionsPage::Main]).map(Page::Options));
    pages.extend(Action::VARIANTS.iter().copied().map(Page::Binding));
    for &section in Section::VARIANTS {
        let cards = section.topics(game.assets.cast(), game.assets.edition).len();
        pages.extend((0..cards).map(|place| Page::Card(section, place)));
    }
    pages
}

/// Opens every menu of a game of two with results and bests, and the options' with each of their values.
fn visit_menus(words: Words, mut look: impl FnMut(&mut Game, Menu<Choice>)) {
    let mut game = builtin();
    game.set_words(words);
    *game.abilities_mut() = Abilities { panels: true, games: true, rebirth: true, ..Abilities::default() };
    game.abilities_mut().display = Some(Display { room: [320, 240], automatic_scale: 100 });
    game.unlocked.unlock_cheats();
    game.set_reached(usize::MAX);
    game.start_level("map1_1", Mode::Coop).unwrap();
    wander(&mut game, 1, 10);
    game.judge_level();
    let mut visit = |game: &mut Game, page: Page| {
        game.menus.close_all();
        game.menus.push(page);
        let (menu, _) = game.open_menu().unwrap();
        look(game, menu);
    };
    for page in pages(&game) {
        visit(&mut game, page);
    }
    for &setting in Setting::ALL {
        let before = game.settings.clone();
        for value in setting.values() {
            game.settings.choose(setting, value);
            visit(&mut game, Page::Options(setting.row().page));
        }
        *game.settings = before;
    }
}

#[test]
fn no_menu_has_a_word_that_the_table_lacks() {
    let mut english = std::collections::BTreeSet::new();
    visit_menus(filled_with("~"), |game, _| {
        let state = game.state();
        // A level's caption is the script's.
        let items = state.menu.iter().filter(|item| !item.starts_with(' '));
        let words =
            items.chain([&state.text]).flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
        english.extend(words.filter(|word| word.len() > 1).map(str::to_owned));
    });
    // These are two of the script's checkpoints, and four keys.
    assert_eq!(Vec::from_iter(english), ["THE", "VAULT", "WASD", "WORKS"]);
}

#[test]
fn the_shipped_translations_fit_the_menus() {
    let mut too_long = std::collections::BTreeSet::new();
    for language in LANGUAGES {
        visit_menus(Words::new(pairs(language)), |game, menu| {
            let lines = |text: &str| card::lines(&game.painter.canvas, &game.assets.small, text).len();
            let mut check = |fits: bool, text: &str| too_long.extend((!fits).then(|| text.to_owned()));
            for line in &menu.heading {
                check(count(line) <= BIG, line);
            }
            for item in &menu.items {
                let value = item.value.as_deref().unwrap_or_default();
                let room = match item.value {
                    Some(_) if value.is_empty() => OPTION_ROW,
                    Some(_) => OPTION_ROW - 1 - count(value),
                    None => BIG,
                };
                check(count(&item.label) <= room, &format!("{} {value}", item.label));
                check(lines(&item.help) <= 2, &item.help);
            }
            let most_lines = if menu.is_card { card::MAX_LINES } else { menu.hint.lines().count() };
            check(lines(&menu.hint) <= most_lines, &menu.hint);
            let widest = |column: usize| menu.table.rows.iter().map(|row| count(&row[column]) + 1).max();
            let columns = 0..menu.table.rows.first().map_or(0, Vec::len);
            check(columns.filter_map(widest).sum::<usize>() <= BIG, &menu.table.text());
        });
    }
    assert!(too_long.is_empty(), "{too_long:#?}");
}

#[test]
fn the_shipped_translations_fit_the_other_screens_and_have_only_the_fonts_letters() {
    let mut game = Game::new(crate::testing::any_data()).unwrap();
    for language in LANGUAGES {
        for [english, text] in pairs(language) {
            let is_drawn = |letter: char| letter.is_ascii_alphanumeric() || " \n!.:'{}".contains(letter);
            assert!(spell(text.chars()).all(is_drawn), "{text}");
            // Only sentences in small letters are wrapped. The ghost's lead shares its line with the HUD.
            let is_wrapped = english.ends_with('.') && english.contains(|letter: char| letter.is_lowercase());
            let room = if english.contains("THE GHOST") { 32 } else { SMALL };
            let filled = Words::new([[english.clone(), text]]).fill(&english, &[&10; 4].map(|n| n as _));
            assert!(is_wrapped || filled.lines().all(|line| count(line) <= room), "{filled}");
        }
        game.set_words(Words::new(pairs(language)));
        let legend = ["DOOR", "TELEPORT", "EXIT", "WAY", "PARTNER", "GHOST"];
        assert!(
            legend.map(|name| 6 * count(game.words().get(name)) + 14).iter().sum::<usize>() <= Game::WIDTH
        );
        for name in ["Gloom", "Gloom Deluxe", "Gloom 3", "Zombie Massacre"] {
            game.assets.id.name = name.to_owned();
            let history = AboutPage::History.text(&game.assets);
            let lines = card::lines(&game.painter.canvas, &game.assets.small, &history).len();
            assert!(lines <= about::MAX_LINES, "{name} has {lines} lines in {language}");
        }
    }
}

#[test]
fn words_of_any_length_are_drawn_without_a_fault() {
    let words = filled_with(&("wide ".repeat(99) + "Щßü"));
    let mut drawn = Vec::new();
    visit_menus(words.clone(), |game, _| {
        let page = game.menus.page().map(std::mem::discriminant);
        if !drawn.contains(&page) {
            drawn.push(page);
            game.frame();
        }
    });

    let mut game = builtin();
    game.set_words(words);
    game.start_strict_run(crate::game::strict::Course { mode: Mode::Coop, level: Some(0) });
    game.judge_level();
    game.set_pace();
    game.settings.choose(Setting::Captions, "on");
    game.toggle_way();
    for code in ["KeyC", "KeyL"] {
        game.tap(code);
        for seed in 0..4 {
            wander(&mut game, seed, 40);
            game.frame();
        }
    }
    let (canvas, assets) = (&mut game.painter.canvas, &game.assets);
    crate::ui::subtitles::draw_hint(canvas, assets, crate::ui::guide::Topic::Health, 100);
    AboutPage::History.draw(canvas, assets);
}

#[test]
fn new_words_are_drawn_at_once_and_a_frame_with_them_allocates_nothing() {
    let mut game = in_level(Mode::Single);
    game.set(0, "thermo", 500);
    game.wait(1);
    let english = game.frame().to_vec();
    game.set_words(Words::new([["THERMO", "WÄRME"].map(String::from)]));
    assert_eq!(allocation_counter::measure(|| assert!(game.draw())).count_total, 0);
    let german = game.frame().to_vec();
    game.set_words(Words::new([["THERMO", "WARME"].map(String::from)]));
    assert!(german != english && german != game.frame(), "an umlaut has its dots");
}

#[test]
fn a_line_is_wrapped_by_the_letters_that_are_drawn() {
    let (game, text) = (builtin(), "groß ".repeat(30));
    let widest = card::lines(&game.painter.canvas, &game.assets.small, &text).into_iter().map(count).max();
    assert_eq!(widest, Some(SMALL));
}

#[test]
fn a_click_on_the_end_of_a_long_item_in_the_pause_menu_chooses_it() {
    let mut game = in_level(Mode::Single);
    game.set_words(Words::new([["OPTIONS".to_owned(), "O".repeat(36)]]));
    game.pause();
    let place = game.state().menu.iter().position(|item| item.starts_with("OO"));
    let y = (0..HEIGHT).find(|&y| {
        game.point(WIDTH / 2, y, false);
        game.state().chosen == place
    });
    game.point(20, y.unwrap(), true);
    assert_eq!(game.menus.page(), Some(&Page::Options(OptionsPage::Main)));
}
