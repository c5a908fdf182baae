//! First-time hints, and captions for sounds.

use super::guide::hall;
use super::*;
use crate::edition::Figure;
use crate::testing::builtin_data;
use crate::world::Placed;

const HEALTH_HINT: &str = "HEALTH: Gives back 5 of your 25 points of health.";

/// Has just picked these up, one after the other.
fn taking(pickups: &[Placed], stored: &str) -> Game {
    let things: Vec<_> = (1..).zip(pickups).map(|(place, &pickup)| (pickup, [0, 200 * place])).collect();
    let mut game = hall(builtin_data(), Mode::Single, &things);
    game.settings_mut().restore(stored);
    game.key("KeyW", true);
    game.wait(16 * pickups.len() as u32);
    game.key("KeyW", false);
    game
}

#[test]
fn a_hint_shows_once_and_neither_a_rewind_nor_another_visit_repeats_it() {
    let mut game = taking(&[Placed::Health], "");
    assert_eq!(game.state().hint, HEALTH_HINT);
    assert!(game.events().contains(&Event::Settings));
    assert!(game.frame() != taking(&[Placed::Health], "hints off").frame());
    game.pause();
    game.wait(500);
    game.resume();
    game.wait(100);
    assert_eq!(game.state().hint, HEALTH_HINT, "a pause does not use its time up");
    game.wait(100);
    assert_eq!(game.state().hint, "");

    game.rewind(u32::MAX);
    game.key("KeyW", true);
    game.wait(16);
    let (again, next_visit) = (game.state(), taking(&[Placed::Health], &game.settings().to_string()).state());
    for state in [again, next_visit] {
        assert_eq!([state.text, state.hint], ["health bonus!", ""]);
    }
}

#[test]
fn hints_take_turns_and_each_pickup_has_one() {
    let mut game = taking(&[Placed::Weapon(2), Placed::Weapon(2), Placed::Thermo, Placed::Bounce], "");
    let mut names = Vec::new();
    for _ in 0..600 {
        names.extend(game.state().hint.split_once(':').map(|(name, _)| name.to_owned()));
        game.wait(1);
    }
    names.dedup();
    assert_eq!(names, ["WEAPON 3", "WEAPON BOOST", "THERMO GLASSES", "BOUNCY BULLETS"]);
    for (pickup, name) in [(Placed::Invisibility, "INVISIBILITY:"), (Placed::Hyper, "HYPER:")] {
        assert!(taking(&[pickup], "").state().hint.starts_with(name));
    }
}

#[test]
fn no_hint_is_used_up_while_they_are_off_or_by_a_replay() {
    let mut game = taking(&[Placed::Health], "hints off");
    assert_eq!(game.state().hint, "");
    game.watch(game.replay().unwrap()).unwrap();
    game.settings_mut().choose(Setting::Hints, "on");
    game.wait(16);
    assert_eq!([game.state().text, game.state().hint], ["health bonus!", ""]);
    assert_eq!(game.settings().hints_seen(), 0);
}

/// Plays until the first player has a caption that starts so, and returns each player's.
fn first_heard(game: &mut Game, start: &str) -> Vec<String> {
    game.settings_mut().restore("captions on\nmute on");
    let mut limit = Limit::new(500);
    loop {
        limit.count();
        game.wait(1);
        let find = |captions: Vec<String>| captions.into_iter().find(|caption| caption.starts_with(start));
        let found: Vec<String> = game.state().captions.into_iter().map_while(find).collect();
        if !found.is_empty() {
            return found;
        }
    }
}

#[test]
fn a_caption_says_where_a_sound_is_for_each_player_as_they_turn() {
    let loader = Placed::Figure(Figure::Terra);
    for (place, directions) in [
        ([1000, 0], ["RIGHT", "AHEAD RIGHT"]),
        ([-1000, 0], ["LEFT", "AHEAD LEFT"]),
        ([0, -500], ["BEHIND", "AHEAD"]),
    ] {
        let mut game = hall(builtin_data(), Mode::Coop, &[(loader, place)]);
        assert_eq!(
            first_heard(&mut game, "LOADER FIRES"),
            directions.map(|it| format!("LOADER FIRES: {it}"))
        );
    }
    let mut game = hall(builtin_data(), Mode::Single, &[(loader, [1000, 0])]);
    first_heard(&mut game, "LOADER FIRES");
    game.set(0, "rot", 64);
    assert_eq!(first_heard(&mut game, "LOADER FIRES"), ["LOADER FIRES: AHEAD"]);

    let with_captions = game.frame().to_vec();
    game.settings_mut().choose(Setting::Captions, "off");
    assert!(game.frame() != with_captions && game.state().captions == [[""; 0]]);
    game.settings_mut().choose(Setting::Captions, "on");
    game.rewind(u32::MAX);
    assert_eq!(game.state().captions, [[""; 0]]);
}

#[test]
fn a_door_has_a_caption_and_of_players_shots_only_a_rival_s() {
    let mut game = in_level(Mode::Single);
    game.key("KeyW", true);
    assert_eq!(first_heard(&mut game, "DOOR"), ["DOOR OPENS: AHEAD"]);
    for (mode, second) in [(Mode::Combat, &["RIVAL FIRES: AHEAD"][..]), (Mode::Coop, &[])] {
        let mut game = hall(builtin_data(), mode, &[]);
        game.settings_mut().choose(Setting::Captions, "on");
        game.step([Input { fire: true, ..Input::default() }, Input::default()]);
        assert_eq!(game.state().captions, [&[][..], second]);
    }
}

#[test]
fn hints_and_captions_allocate_nothing() {
    let things = [(Placed::Figure(Figure::Terra), [900, 0]), (Placed::Figure(Figure::Ghoul), [-900, 0])];
    let mut game = hall(builtin_data(), Mode::Coop, &[things[0], things[1], (Placed::Health, [0, 0])]);
    first_heard(&mut game, "");
    game.draw();
    let frames = || {
        for _ in 0..60 {
            game.advance(Game::TICK);
            game.draw();
        }
    };
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
    assert!(game.state().hint == HEALTH_HINT && game.state().captions.iter().all(|it| !it.is_empty()));
}
