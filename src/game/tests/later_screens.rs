//! The screens, words and sounds of the games on the later engine.

use super::screens::assert_rows_match;
use super::*;
use crate::GameData;
use crate::data::Files;
use crate::formats::font::Font;
use crate::formats::script::Step;
use crate::testing::{gloom_data, other_game_folder};
use crate::ui::canvas::Canvas;
use crate::ui::caption;

pub const FOLDERS: [&str; 3] = ["deluxe", "gloom3", "massacre"];
/// The values of the option.
pub const RULES: [&str; 2] = ["own", "1995"];

fn own_files(folder: &str) -> Option<GameData> {
    Some(GameData::open(other_game_folder(folder)?).unwrap())
}

/// A game over Gloom's download, as the page has it.
pub fn later_game(folder: &str, rules: &str) -> Option<Game> {
    let mut game = Game::new(own_files(folder)?.over(&gloom_data()?)).unwrap();
    game.settings_mut().choose(Setting::Rules, rules);
    Some(game)
}

/// Zombie Massacre with one file replaced.
fn massacre_with(name: &str, bytes: &[u8]) -> Option<Game> {
    let mut data = own_files("massacre")?.over(&gloom_data()?);
    data.insert(name, bytes);
    Some(Game::new(data).unwrap())
}

fn assert_matches(frame: &[u8], screen: &str, first_row: usize, top: usize) {
    let digests = include_str!("../../../tests/reference/screens-massacre.tsv");
    assert_rows_match(digests, frame, screen, first_row, top);
}

fn notices(game: &mut Game) -> Vec<Event> {
    game.events().into_iter().filter(|event| matches!(event, Event::Notice { .. })).collect()
}

/// A story's text, fully typed on a black screen.
fn caption_of(game: &Game, text: &str) -> Vec<u32> {
    let mut canvas = Canvas::default();
    caption::draw(&mut canvas, &game.assets, text, usize::MAX);
    canvas.pixels
}

#[test]
fn logo_title_about_and_story_are_the_originals_under_both_rules() {
    for rules in RULES {
        let Some(mut game) = later_game("massacre", rules) else { return };
        assert_matches(game.frame(), "logo", 0, 0);
        game.wait(25);
        assert_matches(game.frame(), "title", 0, 0);
        game.tap("Enter");
        game.pick("ABOUT ALPHA");
        game.tap("Enter");
        assert_matches(game.frame(), "about", 0, 0);
        game.tap("Enter");
        game.pick("ONE PLAYER GAME");
        game.wait(100);
        assert_matches(game.frame(), "story", 0, 0);
        game.tap("Space");
        game.wait(100);
        assert_matches(game.frame(), "story-level", 0, 0);
    }
}

#[test]
fn a_title_picture_needs_only_the_games_own_files() {
    let Some(massacre) = own_files("massacre") else { return };
    assert_matches(&title_picture(&massacre).unwrap(), "title", 0, 0);
    assert_eq!(title_picture(&GameData::default()), None);
}

#[test]
fn a_menus_items_have_the_originals_words_font_and_colours() {
    let Some(mut game) = later_game("massacre", "own") else { return };
    game.reach_main_menu();
    game.pick("TWO PLAYER COMBAT");
    let (mut menu, _) = game.open_menu().unwrap();
    menu.hint.clear();
    let (faces, last) = ([&game.assets.big, &game.assets.small], menu.items.len() - 1);
    let mut canvas = Canvas::default();
    menu.draw(&mut canvas, faces, &Words::default(), last);
    // The port's rows are further apart, with three pixels above the letters.
    for (item, first_row) in [100, 110, 120, 130].into_iter().enumerate() {
        let top = (0..HEIGHT).position(|y| menu.item_at(&canvas, faces, last, y) == Some(item)).unwrap();
        assert_matches(bytemuck::cast_slice(&canvas.pixels), "combat-menu", first_row, top + 3);
    }
}

#[test]
fn meaty_and_messy_are_nasty_and_dirty() {
    let Some(mut game) = later_game("massacre", "own") else { return };
    game.reach_main_menu();
    game.pick("OPTIONS");
    game.pick("BLOOD OPTIONS!: NASTY");
    assert!(game.state().menu.contains(&"BLOOD OPTIONS!: DIRTY".to_owned()));
    assert_eq!(game.settings().get(Setting::Gore), "messy");
}

#[test]
fn a_caption_breaks_before_its_middle_or_at_a_backslash() {
    let Some(game) = later_game("massacre", "own") else { return };
    let long = "Look out for secret rooms with hidden treasures...";
    let too_long_to_halve = "Averyveryveryveryveryveryverylongword and then more";
    for (text, lines) in [
        (long, [(219, "Look out for secret"), (229, "rooms with hidden treasures...")]),
        ("one\\two", [(218, "one"), (229, "two")]),
        (too_long_to_halve, [(219, "Averyveryveryveryveryveryverylongword"), (229, "and then more")]),
    ] {
        let mut expected = Canvas::default();
        for (top, line) in lines {
            expected.centre(&game.assets.big, line, top, crate::ui::canvas::Ink::Plain);
        }
        assert!(caption_of(&game, text) == expected.pixels, "{text}");
    }
}

#[test]
fn the_story_shows_the_title_for_a_missing_picture() {
    let frames = ["nothing", "title"].map(|picture| {
        let script = format!("pict_{picture}\ndraw_\nshow_\nwait_\nplay_map1a\n");
        let mut game = massacre_with("stuf/stages", script.as_bytes())?;
        game.reach_main_menu();
        game.pick("ONE PLAYER GAME");
        Some((game.frame().to_vec(), notices(&mut game).len()))
    });
    let [Some(missing), Some(title)] = frames else { return };
    assert!(missing.0 == title.0);
    assert_eq!((missing.1, title.1), (1, 0));
}

#[test]
fn the_combat_picture_waits_for_fire() {
    for folder in FOLDERS {
        let Some(mut game) = later_game(folder, "own") else { return };
        game.reach_main_menu();
        game.pick("TWO PLAYER COMBAT");
        game.pick("PLAY ");
        game.wait(500);
        assert_eq!((game.state().screen, game.is_idle()), ("arena", true));
        game.tap("Space");
        assert!(!game.is_idle());
        game.wait(1);
        assert_eq!(game.state().screen, "level");
        assert_eq!(notices(&mut game), []);
    }
}

#[test]
fn every_picture_sound_and_song_loads() {
    for folder in FOLDERS {
        let Some(mut game) = later_game(folder, "own") else { return };
        let (assets, art) = (&game.assets, game.assets.edition.art);
        assets.title().unwrap();
        for name in [art.logo, art.combat] {
            assets.picture(name).unwrap();
        }
        for step in &assets.campaign.steps {
            if let Step::Picture(name) = step {
                assets.picture(&[art.pictures, name].concat()).unwrap();
            }
        }
        for number in 0..Game::SOUND_FILES {
            assert!(game.sound_file(number).is_some(), "{folder}: {:?}", game.events());
        }
    }
}

#[test]
fn a_damaged_song_is_left_out_with_a_notice() {
    let Some(mut game) = massacre_with("musi/meda", b"MMD0") else { return };
    assert!(game.sound_file(0).is_none());
    assert!(format!("{:?}", notices(&mut game)).contains("musi/meda"));
}

#[test]
fn a_damaged_logo_is_left_out_with_a_notice() {
    let Some(mut game) = massacre_with("pixs/alphasoftw", b"") else { return };
    assert_eq!(game.state().screen, "title");
    assert!(format!("{:?}", notices(&mut game)).contains("pixs/alphasoftw"));
}

#[test]
fn each_game_plays_by_the_1995_rules_over_the_stand_ins() {
    for folder in FOLDERS {
        let Some(files) = own_files(folder) else { return };
        let mut game = Game::new(files.over(&crate::builtin::stand_ins())).unwrap();
        game.settings_mut().choose(Setting::Rules, "1995");
        game.reach_main_menu();
        game.pick("ONE PLAYER GAME");
        game.skip_story();
        game.wait(1);
        game.frame();
        assert!(game.is_in_level());
        assert_eq!(notices(&mut game), []);
    }
}

#[test]
fn a_damaged_font_is_refused_or_read_without_a_panic() {
    let Some(files) = own_files("massacre") else { return };
    let font = files.read("stuf/bigfont2.bin").unwrap();
    assert!(Font::parse_planar(&font[..font.len() / 2]).is_err());
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..500 {
        let mut damaged = font.to_vec();
        damaged[random.usize(..font.len())] = random.u8(..);
        if let Ok(font) = Font::parse_planar(&damaged) {
            assert!((0..41).filter_map(|number| font.glyph(number)).all(|glyph| glyph.width > 0));
        }
    }
}
