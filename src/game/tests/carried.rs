//! Input that was meant for the screen before.

use super::*;
use crate::Replay;
use crate::ui::controls::Pad;

const MIDDLE: (i32, i32) = (WIDTH / 2, HEIGHT / 2);
/// A little over half a second.
const REST_TICKS: u32 = 13;

/// A player with one point of health, who stands among the first marines.
fn doomed(lives: u8) -> Game {
    let mut game = builtin();
    let save = format!("gloom-replay 1\nmap map1_1\nkit 1 {lives} 1 0 5\n61 U\n");
    game.load(&Replay::parse(&save).unwrap()).unwrap();
    game
}

fn wait_until(game: &mut Game, is_done: impl Fn(&Game) -> bool) {
    for _ in 0..5000 {
        if is_done(game) {
            return;
        }
        game.wait(1);
    }
    panic!("stuck at {:?}", game.state());
}

fn is_dead(game: &Game) -> bool {
    game.state().players[0].health == 0
}

fn at_game_over() -> Game {
    let mut game = doomed(1);
    wait_until(&mut game, |game| !game.is_in_level());
    game
}

/// One press of fire on a device. Outside play, a mouse and a finger point.
type Fire = fn(&mut Game);

fn click_or_fire(game: &mut Game) {
    if game.is_in_level() { game.tap("Mouse0") } else { game.point(MIDDLE.0, MIDDLE.1, true) }
}

fn press_pad(game: &mut Game, number: usize, button: u32) {
    game.pad(number, Pad { buttons: 1 << button, ..Pad::default() });
    game.pad(number, Pad::default());
}

const FIRES: [(&str, Fire); 5] = [
    ("space", |game| game.tap("Space")),
    ("mouse", click_or_fire),
    ("pad", |game| press_pad(game, 0, 0)),
    ("trigger", |game| press_pad(game, 0, 7)),
    ("touch", |game| press_pad(game, 4, 0)),
];

/// Five presses a second.
fn mash(game: &mut Game, fire: Fire, presses: u32) {
    for _ in 0..presses {
        fire(game);
        game.wait(5);
    }
}

fn mash_until_the_level_stops(game: &mut Game, fire: Fire) {
    for _ in 0..200 {
        if !game.is_in_level() {
            return;
        }
        mash(game, fire, 1);
    }
    panic!("stuck at {:?}", game.state());
}

/// The row of the frame on which an item of the open menu is.
fn row_of(game: &mut Game, label: &str) -> i32 {
    let state = game.state();
    let place = state.menu.iter().position(|item| item.starts_with(label)).unwrap();
    let (menu, _) = game.open_menu().unwrap();
    let faces = [&game.assets.big, &game.assets.small];
    (0..HEIGHT)
        .find(|&y| menu.item_at(&game.painter.canvas, faces, state.chosen.unwrap(), y) == Some(place))
        .unwrap()
}

#[test]
fn mashed_fire_does_nothing_at_game_over_until_it_has_rested() {
    for (device, fire) in FIRES {
        let mut game = doomed(1);
        wait_until(&mut game, is_dead);
        mash_until_the_level_stops(&mut game, fire);
        let appeared = game.state();
        assert_eq!(appeared.text, "GAME OVER", "{device}");
        mash(&mut game, fire, 50);
        assert_eq!(game.state(), appeared, "{device}");
        assert!(!game.is_idle(), "a host must let the rest pass");
        game.wait(REST_TICKS);
        assert!(game.is_idle());
        fire(&mut game);
        assert_ne!(game.state(), appeared, "{device}");
    }
}

#[test]
fn mashed_fire_does_not_skip_the_winner() {
    let mut game = duel();
    mash_until_the_level_stops(&mut game, |game| game.tap("Space"));
    mash(&mut game, |game| game.tap("Space"), 50);
    assert_eq!(game.state().text, "PLAYER ONE WINS COMBAT GAME!");
    game.tap("Enter");
    assert_eq!(game.state().screen, "menu");
}

#[test]
fn mashed_fire_does_not_skip_the_results() {
    let mut game = in_level(Mode::Single);
    game.key("Space", true);
    game.finish_level();
    game.key("Space", false);
    mash(&mut game, |game| game.tap("Space"), 50);
    assert!(game.state().text.starts_with("LEVEL COMPLETE"));
    game.wait(13);
    mash(&mut game, |game| game.tap("Space"), 5);
    assert_eq!(game.state().level.as_deref(), Some("map1_2"));
}

#[test]
fn steering_does_not_move_through_a_menu_that_came_by_itself() {
    let mut game = doomed(1);
    wait_until(&mut game, is_dead);
    let steer: Fire = |game| {
        game.tap("KeyS");
        game.mouse(3.0, 0.0);
        game.point(MIDDLE.0, MIDDLE.1 + 16, false);
    };
    mash_until_the_level_stops(&mut game, steer);
    steer(&mut game);
    assert_eq!(game.state().chosen, Some(0));
    game.tap("ArrowDown");
    assert_eq!(game.state().chosen, Some(1));
}

#[test]
fn a_program_goes_through_the_menus_with_no_time_passing() {
    let mut game = builtin();
    game.reach_main_menu();
    let mut limit = Limit::new(100);
    while !game.is_in_level() {
        limit.count();
        game.tap("Space");
    }
    game.tap("Escape");
    game.tap("Space");
    assert!(game.is_in_level(), "the key that started the level was not fired in it");
    for code in ["Space", "ArrowUp", "Escape", "Space"] {
        game.tap(code);
    }
    assert_eq!(game.state().text, "PAUSED", "fire that was mashed does not undo a pause");
    game.tap("ArrowUp");
    game.tap("Space");
    assert_eq!(game.state().screen, "menu");
}

#[test]
fn a_double_click_acts_once_unless_the_menu_stays() {
    let mut game = builtin();
    game.reach_main_menu();
    let click_twice = |game: &mut Game, label: &str, x: i32| {
        let y = row_of(game, label);
        for is_repeat in [false, true] {
            game.click(x, y, Click { is_repeat, is_aimed: true });
        }
    };
    for label in ["OPTIONS", "SOUND"] {
        click_twice(&mut game, label, WIDTH / 2);
        assert_eq!((game.state().text.lines().next(), game.state().chosen), (Some(label), Some(0)));
    }
    click_twice(&mut game, "MUSIC VOLUME", 100);
    assert!(game.state().menu.contains(&"MUSIC VOLUME: 6".to_owned()));
}

#[test]
fn a_click_to_resume_resumes() {
    let mut game = in_level(Mode::Single);
    game.wait(5);
    let unaimed = (0..HEIGHT).map(|y| (y, false));
    let aimed_at_the_middle = (0..=MIDDLE.1 + 6).map(|y| (y, true));
    for (y, is_aimed) in unaimed.chain(aimed_at_the_middle) {
        game.pause();
        game.click(MIDDLE.0, y, Click { is_repeat: false, is_aimed });
        assert!(game.is_in_level() && game.state().tick == 5, "row {y}");
    }
}

#[test]
fn what_destroys_takes_an_aimed_click_or_a_second_tap() {
    let mut game = at_game_over();
    let y = row_of(&mut game, "RESTART");
    assert!(y > MIDDLE.1);
    for _ in 0..2 {
        game.click(WIDTH / 2, y, Click { is_repeat: false, is_aimed: false });
        assert_eq!(game.state().text, "GAME OVER");
    }
    game.click(WIDTH / 2, y, Click { is_repeat: false, is_aimed: true });
    assert!(game.is_in_level() && game.state().tick == 0);

    game.pause();
    let quit = game.state().menu.iter().position(|item| item == "QUIT GAME");
    for is_repeat in [false, true] {
        game.tap_row(quit, true, is_repeat);
        assert_eq!(game.state().text, "PAUSED");
    }
    game.tap_row(quit, true, false);
    assert_eq!(game.state().screen, "menu");
}

#[test]
fn the_rewind_key_goes_back_from_game_over_and_says_so() {
    for code in ["KeyR", "Backspace"] {
        let mut game = at_game_over();
        game.key(code, true);
        let alive = game.state();
        assert!(game.is_in_level() && !is_dead(&game));
        game.wait(5);
        assert_eq!((game.state().tick, &*game.state().text), (alive.tick - 10, "REWINDING"));
        let rewinding = game.frame().to_vec();
        game.key(code, false);
        game.advance(Duration::ZERO);
        assert_ne!(game.frame(), rewinding);
    }
}

#[test]
fn after_a_death_the_screen_says_to_press_fire() {
    let mut game = doomed(2);
    wait_until(&mut game, |game| game.state().text == "PRESS FIRE TO GO ON");
    game.tap("Space");
    game.wait(1);
    assert_eq!((game.state().players[0].health, &*game.state().text), (25, ""));
}
