//! Frames of other sizes than 320×240.

use super::*;
use crate::Size;

/// With the whole number that each enlarges the canvas by.
const SIZES: [(&str, usize); 6] =
    [("640x480", 2), ("1280x720", 3), ("1707x480", 2), ("720x1560", 2), ("321x241", 1), ("1001x751", 3)];

fn at(size: &str, mut game: Game) -> Game {
    game.set_size(size.parse().unwrap());
    game
}

fn pixels(game: &mut Game) -> Vec<u32> {
    bytemuck::cast_slice(game.frame()).to_vec()
}

#[test]
fn the_default_size_is_the_exact_picture() {
    let (mut plain, mut sized) = (in_level(Mode::Single), at("640x480", in_level(Mode::Single)));
    assert_eq!(sized.frame().len(), 640 * 480 * 4);
    sized.set_size(Size::default());
    assert!(plain.frame() == sized.frame());
}

#[test]
fn the_title_and_its_menu_keep_their_shape_in_the_middle_of_black() {
    let in_menu = || {
        let mut game = builtin();
        game.reach_main_menu();
        game
    };
    let small = pixels(&mut in_menu());
    for (size, zoom) in SIZES {
        let mut game = at(size, in_menu());
        let (large, [width, height]) = (pixels(&mut game), <[usize; 2]>::from(game.size()));
        let [left, top] = [(width - Game::WIDTH * zoom) / 2, (height - Game::HEIGHT * zoom) / 2];
        assert_eq!(large.len(), width * height);
        for (at, &pixel) in large.iter().enumerate() {
            let [x, y] = [(at % width).wrapping_sub(left) / zoom, (at / width).wrapping_sub(top) / zoom];
            let is_inside = x < Game::WIDTH && y < Game::HEIGHT;
            let expected = if is_inside { small[y * Game::WIDTH + x] } else { crate::art::rgba(0) };
            assert_eq!(pixel, expected, "pixel {at} of {size}");
        }
    }
}

#[test]
fn the_hud_lies_over_the_view_and_a_menu_shades_it_once() {
    let mut game = at("1280x720", in_level(Mode::Single));
    game.wait(30);
    for is_shaded in [false, true] {
        game.draw();
        let view = game.sharp_view().unwrap().0.to_vec();
        let (overlay, overlay_width) = (game.canvas().0.to_vec(), game.canvas().1);
        let frame = pixels(&mut game);
        assert_eq!(overlay.contains(&0), !is_shaded);
        for (at, (pixel, under)) in frame.iter().zip(&view).enumerate() {
            // 428 pixels of three overhang each side by two.
            let over = overlay[at / 1280 / 3 * overlay_width + (at % 1280).div_ceil(3)].to_ne_bytes();
            let alpha = f32::from(over[3]) / 255.0;
            for ((channel, under), over) in
                pixel.to_ne_bytes().into_iter().zip(under.to_ne_bytes()).zip(&over[..3])
            {
                let expected = f32::from(*over) * alpha + f32::from(under) * (1.0 - alpha);
                assert!((f32::from(channel) - expected).abs() < 2.0, "pixel {at}");
            }
            assert_eq!(pixel.to_ne_bytes()[3], u8::MAX);
        }
        assert!(frame == pixels(&mut game));
        game.pause();
    }
}

#[test]
fn the_pointer_finds_the_row_that_is_drawn_under_it() {
    for (size, zoom) in SIZES {
        let mut game = at(size, in_level(Mode::Single));
        game.start_autosaving("test");
        game.wait(30);
        game.frame();
        // Its save's thumbnail is drawn on the same canvas, at another size.
        game.pause();
        game.wait(30);
        let [width, height] = <[usize; 2]>::from(game.size());
        let (middle, second_row) = (width as i32 / 2, height / 2 + 16 * zoom);
        let is_highlighted = |game: &mut Game| {
            game.draw();
            let (canvas, canvas_width) = game.canvas();
            let alpha = |row: usize| canvas[row * canvas_width].to_ne_bytes()[3];
            alpha(canvas.len() / canvas_width / 2 + 16) > alpha(0)
        };
        game.point(middle, second_row as i32, false);
        assert_eq!(game.state().chosen, Some(1), "{size}");
        assert!(is_highlighted(&mut game), "{size}");
        game.point(middle, height as i32 / 2, false);
        assert_eq!(game.state().chosen, Some(0), "{size}");
        assert!(!is_highlighted(&mut game), "{size}");
        game.point(i32::MIN, i32::MAX, true);
        assert!(!game.is_paused(), "{size}");
    }
}

#[test]
fn a_save_and_its_thumbnail_are_the_same_at_any_size() {
    for mode in [Mode::Single, Mode::Coop] {
        let saves = ["320x240", "854x480", "360x780"].map(|size| {
            let mut game = at(size, in_level(mode));
            for seed in 0..20 {
                wander(&mut game, seed, 10);
                game.frame();
            }
            let saved = game.saved_game().unwrap();
            assert_eq!(game.frame().len(), 4 * size.parse::<Size>().unwrap().pixels());
            (saved.text, saved.thumbnail)
        });
        assert_eq!(saves[0].1.len(), 160 * 120 * 4);
        assert!(saves.iter().all(|save| *save == saves[0]));
    }
}

#[test]
fn the_field_of_view_changes_the_sharp_picture() {
    let frames = ["auto", "86", "60"].map(|degrees| {
        let mut game = at("640x480", in_level(Mode::Single));
        game.settings_mut().choose(Setting::FieldOfView, degrees).unwrap();
        game.wait(30);
        pixels(&mut game)
    });
    let changed = |other: &[u32]| frames[0].iter().zip(other).filter(|(one, other)| one != other).count();
    // 86 degrees is the game's own lens, to the nearest degree.
    assert!(2 * changed(&frames[1]) < changed(&frames[2]));
}

#[test]
fn a_large_frame_allocates_nothing() {
    let mut game = at("854x480", in_level(Mode::Coop));
    game.frame();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..20 {
            game.advance(Game::TICK);
            game.frame();
        }
    });
    assert_eq!(allocations.count_total, 0);
}
