//! Levels as the game draws them under the later rules, and the gun that is lent to the 1995 game.

use super::later_screens::later_game;
use super::screens::assert_rows_match;
use super::*;
use crate::GameData;
use crate::data::Files;
use crate::machine::Fixed;
use crate::render::indexed::{Indexed, PANEL_HEIGHT};
use crate::render::{FrameInput, Renderer, Target};
use crate::scene::{Precision, Scene, Thing};
use crate::testing::{gloom_data, other_game_folder};

/// The middle of the row above the panel, which is under any gun.
const ON_GUN: usize = (Game::HEIGHT - PANEL_HEIGHT - 1) * Game::WIDTH + Game::WIDTH / 2;

fn massacre() -> Option<Game> {
    let mut game = later_game("massacre", "own")?;
    game.settings_mut().choose(Setting::SmoothFrames, "off");
    game.start_level("map1a", Mode::Single).unwrap();
    game.wait(1);
    Some(game)
}

fn fire(game: &mut Game) {
    game.step([Input { fire: true, ..Input::default() }; 2]);
}

fn pixels(game: &mut Game) -> Vec<[u8; 4]> {
    game.frame().as_chunks().0.to_vec()
}

fn covered(game: &mut Game) -> usize {
    pixels(game).iter().filter(|pixel| pixel[3] != 0).count()
}

fn use_rebirth(game: &mut Game) {
    game.abilities.rebirth = true;
    game.settings_mut().choose(Setting::Renderer, "rebirth");
    assert!(game.is_rebirth());
}

/// The rows between have a pick-up's sparks, which fly at random.
fn assert_matches(game: &mut Game, screen: &str) {
    let digests = include_str!("../../../tests/reference/screens-massacre.tsv");
    for row in [0, 140] {
        assert_rows_match(digests, game.frame(), screen, row, row);
    }
}

#[test]
fn the_gun_its_flash_and_the_panel_are_the_originals() {
    let Some(mut game) = massacre() else { return };
    assert_matches(&mut game, "level-start");
    fire(&mut game);
    assert_matches(&mut game, "firing");
    // The flash keeps its size for as long as its tick is shown.
    game.settings_mut();
    assert_matches(&mut game, "firing");
}

#[test]
fn a_level_is_grey_behind_a_menu() {
    let Some(mut game) = massacre() else { return };
    let is_grey = |&[red, green, blue, _]: &[u8; 4]| red == green && green == blue;
    assert!(!pixels(&mut game).iter().all(is_grey));
    game.abilities.shows_menus = true;
    game.tap("Escape");
    assert!(pixels(&mut game).iter().all(is_grey));
}

#[test]
fn rebirth_has_the_panel_and_the_gun_laid_over_it() {
    let Some(mut game) = massacre() else { return };
    let classic = pixels(&mut game);
    use_rebirth(&mut game);
    let (overlay, panel) = (pixels(&mut game), (Game::HEIGHT - PANEL_HEIGHT) * Game::WIDTH);
    assert_eq!(overlay[panel..], classic[panel..]);
    assert!(overlay[ON_GUN][3] == 255 && overlay[..panel / 2].iter().all(|pixel| pixel[3] == 0));
    let at_rest = covered(&mut game);
    fire(&mut game);
    let flashing = covered(&mut game);
    assert!(flashing > at_rest);
    game.settings_mut().choose(Setting::Flashes, "gentle");
    assert!(covered(&mut game) < flashing && pixels(&mut game)[ON_GUN][3] == 255);
}

#[test]
fn a_lent_gun_changes_only_the_picture() {
    let (Some(mut data), Some(deluxe)) = (gloom_data(), other_game_folder("deluxe")) else { return };
    // Not in `misc`, where it would complete the later engine's files, and so make the game Gloom Deluxe.
    data.insert("gun.bin", &GameData::open(deluxe).unwrap().read("misc/gun.bin").unwrap());
    let [(without, _), (with, mut game)] = ["off", "on"].map(|choice| {
        let mut game = Game::new(data.clone()).unwrap();
        game.settings_mut().choose(Setting::Gun, choice);
        game.start_level("map1_1", Mode::Single).unwrap();
        wander(&mut game, 1, 20);
        ((game.digest(), pixels(&mut game)), game)
    });
    let upper_half = Game::WIDTH * Game::HEIGHT / 2;
    assert_eq!(with.0, without.0);
    assert!(with.1[..upper_half] == without.1[..upper_half]);
    assert!(with.1 != without.1, "no gun is drawn");
    use_rebirth(&mut game);
    assert_eq!(pixels(&mut game)[ON_GUN][3], 255);
}

#[test]
fn maps_with_too_many_colours_and_players_with_any_numbers_are_drawn_without_allocating() {
    let Some(mut game) = later_game("deluxe", "own") else { return };
    let mut random = fastrand::Rng::with_seed(1);
    for map in ["com2_2", "com2_7"] {
        game.start_level(map, Mode::Combat).unwrap();
        game.draw();
        for round in 0..60 {
            for field in ["hitpoints", "lives", "mega", "thermo", "invisible", "hyper"] {
                game.set(round % 2, field, Word::new(random.i16(..) | 64));
            }
            wander(&mut game, round as u64, 1);
            assert_eq!(allocation_counter::measure(|| assert!(game.draw())).count_total, 0);
        }
        assert!(game.world().art.indexed.is_some());
    }
}

#[test]
fn a_figure_that_lacks_a_frame_blinks_only_as_in_the_traces() {
    let Some(game) = massacre() else { return };
    let mut scene = Scene::new(game.world(), Precision::Original);
    let mut figure = *scene.objects.iter().find(|thing| thing.player.is_some()).unwrap();
    scene.cameras[0].heading = Fixed::ZERO;
    (figure.player, figure.z) = (None, figure.z + Fixed::from_whole(24));
    let mut draw = |figure: Option<Thing>, smooth_frames| {
        scene.objects = figure.into_iter().collect();
        let (mut indexed, mut pixels) = (Indexed::default(), vec![0; Game::WIDTH * Game::HEIGHT]);
        indexed.options.smooth_frames = smooth_frames;
        let target = Target { width: Game::WIDTH, height: Game::HEIGHT, surface: &mut pixels[..] };
        indexed.draw(&FrameInput::new(&scene, &game.world().art), target);
        pixels
    };
    for (frame, smooth_frames, is_shown) in [(0, false, true), (99, false, false), (99, true, true)] {
        figure.frame = frame;
        assert_eq!(draw(Some(figure), smooth_frames) != draw(None, smooth_frames), is_shown, "frame {frame}");
    }
}
