//! The title's demo.

use super::guide::every_game;
use super::*;
use crate::data::Files;

const LONG: Duration = Duration::from_secs(20);

fn demo(name: &str) -> String {
    std::fs::read_to_string(format!("{}/www/stage/demos/{name}.replay", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn starts(game: &mut Game, name: &str) -> bool {
    game.leave_alone(LONG);
    game.start_demo(&demo(name))
}

fn at_title() -> Game {
    let mut game = builtin();
    game.show_title();
    game
}

#[test]
fn each_game_plays_its_own_demo_to_the_end_and_it_leaves_no_mark() {
    for (name, data) in every_game() {
        let mut game = Game::new(data).unwrap();
        game.start_autosaving("test");
        game.show_title();
        game.events();
        let (before, title, settings) = (game.state(), game.frame().to_vec(), game.settings().clone());
        for other in ["gloom", "deluxe", "gloom3", "massacre", "builtin"].into_iter().filter(|&it| it != name)
        {
            assert!(!starts(&mut game, other), "{name} took {other}'s");
        }
        assert!(starts(&mut game, name), "{name}'s no longer plays as it was recorded");
        assert!(!demo(name).contains("\nset "), "a demo is inputs alone");
        game.wait(750);
        assert_eq!(game.state(), crate::State { demo: true, ..before.clone() });
        assert!(game.frame() != title && !game.is_idle() && game.save().is_none());
        game.wait(1000);
        assert!(game.state() == before && game.frame() == title && game.is_idle());
        assert!(game.events().is_empty() && game.next_progress().is_none());
        assert!(*game.settings() == settings && game.unlocked.levels() == 0);
        assert!(!game.leave_alone(LONG / 2) && game.leave_alone(LONG / 2));
    }
}

#[test]
fn any_input_ends_it_and_does_only_what_it_does_without_one() {
    let inputs: [fn(&mut Game); 7] = [
        |game| game.tap("Enter"),
        |game| game.tap("ArrowDown"),
        |game| game.tap("KeyJ"),
        |game| game.pad(0, Pad { buttons: 1, ..Pad::default() }),
        |game| game.point(WIDTH / 2, HEIGHT / 3, true),
        |game| game.tap_row(Some(1), true, false),
        Game::pause,
    ];
    for (has_menu, input) in [false, true].into_iter().flat_map(|it| inputs.map(|input| (it, input))) {
        let [with_demo, without] = [true, false].map(|has_demo| {
            let mut game = at_title();
            if has_menu {
                game.reach_main_menu();
            }
            assert!(!has_demo || starts(&mut game, "builtin"));
            game.wait(50);
            input(&mut game);
            assert!(!game.leave_alone(LONG / 2));
            (game.state(), game.frame().to_vec())
        });
        assert_eq!(with_demo.0, without.0);
        assert!(with_demo.1 == without.1);
    }
}

#[test]
fn it_waits_for_the_title_or_the_main_menu_and_for_its_option() {
    let mut game = at_title();
    assert!(!game.start_demo(&demo("builtin")), "it has not been left alone");
    game.reach_main_menu();
    for item in ["OPTIONS", "GUIDE", "ABOUT"] {
        game.pick(item);
        assert!(!starts(&mut game, "builtin"), "{item}");
        game.tap("Escape");
    }
    game.settings_mut().choose(Setting::Demo, "off");
    assert!(!starts(&mut game, "builtin"));
    assert!(!starts(&mut in_level(Mode::Single), "builtin"));
}

#[test]
fn it_is_not_shown_where_it_would_not_reproduce() {
    let mut data = crate::testing::builtin_data();
    let arena = data.read("maps/com1_1").unwrap().into_owned();
    data.insert("maps/map1_1", &arena);
    let mut game = Game::new(data).unwrap();
    game.show_title();
    assert!(!starts(&mut game, "builtin"));

    let text = demo("builtin");
    let altered = format!("{}end\n", &text[..text.rfind("end").unwrap()]).replacen(" U", " D", 1);
    let mut game = at_title();
    assert!(crate::Replay::parse(&altered).is_ok() && game.leave_alone(LONG) && !game.start_demo(&altered));
}
