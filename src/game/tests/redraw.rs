//! The picture is drawn whenever it would differ, and not while it stands still.

use super::*;
use crate::saves::Place;

fn assert_still(game: &mut Game, mut each_frame: impl FnMut(&mut Game), what: &str) {
    each_frame(game);
    game.draw();
    for _ in 0..5 {
        game.advance(Game::TICK);
        game.pad(0, Pad::default());
        each_frame(game);
        game.audio_commands().count();
        game.events();
        assert!(!game.draw(), "{what} was drawn again");
    }
}

#[test]
fn no_still_screen_is_drawn_twice() {
    let mut game = builtin();
    game.show_title();
    assert_still(&mut game, |_| {}, "the title");
    game.reach_main_menu();
    assert_still(&mut game, |game| game.point(WIDTH / 2, HEIGHT / 3, false), "a menu under the pointer");
    game.pick("ONE PLAYER GAME");
    game.wait(1000);
    assert!(game.is_idle() && game.state().screen == "story");
    assert_still(&mut game, |_| {}, "a story that waits for fire");

    game.skip_story();
    game.wait(10);
    game.watch(game.replay().unwrap()).unwrap();
    game.hold_replay(true);
    assert_still(&mut game, |_| {}, "a held replay");
}

#[test]
fn a_linked_level_is_drawn_on_every_frame_unless_it_is_held() {
    let mut game = builtin();
    let plan = game.link_offers(Some(("map1_1", Mode::Coop)), 2).remove(0).plan;
    game.link_command(LinkCommand::Begin(plan, 0));
    assert_eq!(game.link_phase(), LinkPhase::Playing);
    assert_still(&mut game, |game| _ = game.link_command(LinkCommand::Show(1000, true)), "a held link");

    game.link_command(LinkCommand::Show(1000, false));
    game.draw();
    let heading = |game: &Game| game.shown().unwrap().scene.cameras[0].heading;
    let before = heading(&game);
    game.mouse(10.0, 0.0);
    game.advance(Duration::from_millis(4));
    assert!(game.draw() && heading(&game) != before, "the mouse turns the view before any tick");
}

#[test]
fn what_a_host_tells_the_game_shows_in_an_open_menu() {
    type Change<'a> = &'a dyn Fn(&mut Game);
    let place = Place::of(&in_level(Mode::Single).save().unwrap().recordings[0]);
    let changes: [(&[&str], Change); 5] = [
        (&[], &|game| game.offer_carry_on(Some(place.clone()))),
        (&[], &|game| game.abilities_mut().panels = true),
        (&["TWO PLAYER GAME"], &|game| game.set_reached(2)),
        (&["OPTIONS"], &|game| game.settings_mut().restore("gore messy")),
        (&["OPTIONS", "CONTROLS", "CHANGE KEYS"], &|game| game.learn_key_label("KeyW", "z")),
    ];
    for (path, change) in changes {
        let mut game = builtin();
        game.reach_main_menu();
        for label in path {
            game.pick(label);
        }
        let before = game.frame().to_vec();
        change(&mut game);
        assert!(game.frame() != before, "{path:?}");
    }
}
