//! Timing, smoothing and the controls.

use super::*;
use crate::art::Tint;
use crate::audio::Command;
use crate::data::Files;
use crate::machine::Fixed;
use crate::scene::Camera;
use crate::ui::settings::Setting;
use crate::world::Sound;

fn camera(game: &mut Game) -> Camera {
    game.draw();
    game.shown().unwrap().scene.cameras[0]
}

fn shots(game: &mut Game) -> usize {
    game.audio_commands()
        .filter(|command| matches!(command, Command::Effect { sample, .. } if *sample == Sound::Shoot3 as u8))
        .count()
}

#[test]
fn any_display_rate_gives_25_ticks_a_second_and_even_steps() {
    for rate in [30, 60, 120, 144, 240] {
        let mut game = in_level(Mode::Single);
        game.key("ArrowRight", true);
        game.wait(5);
        let (mut headings, frame) = (Vec::new(), Duration::from_secs(1) / rate + Duration::from_nanos(1));
        for _ in 0..rate {
            game.advance(frame);
            headings.push(camera(&mut game).heading);
        }
        assert_eq!(game.state().tick, 30, "{rate} Hz");
        for pair in headings.windows(2) {
            let step = (((pair[1] - pair[0]) << 8) >> 8).to_f32();
            assert!((step - 100.0 / rate as f32).abs() < 0.01, "{step} at {rate} Hz");
        }
    }
}

#[test]
fn a_stall_is_dropped_and_not_raced_through() {
    let mut game = in_level(Mode::Single);
    game.advance(Duration::from_secs(1));
    assert_eq!(game.state().tick, 1);
}

#[test]
fn the_mouse_shows_on_the_next_frame_and_is_recorded() {
    let mut game = in_level(Mode::Single);
    game.wait(2);
    let before = camera(&mut game).heading;
    game.mouse(10.0, 0.0);
    game.advance(Duration::from_millis(4));
    let turned = camera(&mut game).heading;
    assert_eq!((game.state().tick, turned - before), (2, Fixed::new(240 << 8)));
    for _ in 0..20 {
        game.advance(Duration::from_millis(4));
        assert_eq!(camera(&mut game).heading, turned, "the tick that takes the turn must not show it again");
    }
    assert!(game.save().unwrap().to_string().contains("\n1 +240\n"));
}

#[test]
fn one_wild_mouse_delta_is_ignored_but_a_flick_is_not() {
    let turn = |deltas: &[f32]| {
        let mut game = in_level(Mode::Single);
        for &delta in deltas {
            game.mouse(delta, 0.0);
        }
        game.controls.pending_turns()[0] / 24
    };
    assert_eq!(turn(&[3.0, 4.0, 400.0, 3.0]), 10);
    assert_eq!(turn(&[20.0, 150.0, 400.0, 200.0]), 770);
}

#[test]
fn a_tap_between_ticks_is_not_lost() {
    let mut game = in_level(Mode::Single);
    game.wait(2);
    let before = game.state().players[0];
    game.tap("KeyW");
    game.tap("Space");
    game.wait(1);
    assert_ne!(game.state().players[0], before);
    assert_eq!(shots(&mut game), 1);
}

#[test]
fn holding_fire_repeats_at_the_weapons_own_rate_unless_turned_off() {
    for (option, expected) in [("on", 4), ("off", 1)] {
        let mut game = in_level(Mode::Single);
        game.settings_mut().choose(Setting::HoldToFire, option);
        game.key("Space", true);
        game.wait(19);
        assert_eq!(shots(&mut game), expected);
    }
}

#[test]
fn a_player_can_walk_sidestep_and_turn_at_once() {
    let mut game = in_level(Mode::Single);
    for code in ["KeyW", "KeyD", "ArrowLeft"] {
        game.key(code, true);
    }
    game.wait(3);
    assert!(game.save().unwrap().to_string().contains("\n3 UL>\n"));
}

#[test]
fn a_jump_does_not_smear() {
    let mut game = in_level(Mode::Single);
    game.wait(2);
    game.set(0, "x", game.player(0).x.whole() + 40);
    game.advance(Game::TICK + Game::TICK / 4);
    assert_eq!(camera(&mut game).x, game.player(0).x);
}

#[test]
fn fewer_flashes_softens_the_damage_flash() {
    let Some(data) = crate::testing::gloom_data() else { return };
    let mut game = Game::new(data).unwrap();
    game.watch(
        crate::Replay::parse(include_str!("../../../tests/reference/replays/game-over.replay")).unwrap(),
    )
    .unwrap();
    let mut limit = Limit::new(10_000);
    while camera(&mut game).tint != Tint::Red {
        limit.count();
        game.wait(1);
    }
    game.settings_mut().suggest(Setting::Flashes, "gentle");
    assert_eq!(camera(&mut game).tint, Tint::Blush);
}

#[test]
fn the_songs_start_and_stop_where_the_originals_do() {
    let mut game = builtin();
    let songs = |game: &mut Game| -> Vec<Command> {
        game.audio_commands()
            .filter(|command| {
                matches!(command, Command::StartSong(_) | Command::FadeSong | Command::Pause(_))
            })
            .collect()
    };
    game.reach_main_menu();
    assert_eq!(songs(&mut game), [Command::StartSong(0)]);
    game.pick("ONE PLAYER GAME");
    assert_eq!(songs(&mut game), [Command::StartSong(1)]);
    game.skip_story();
    assert_eq!(songs(&mut game), [Command::FadeSong]);
    game.tap("Escape");
    assert_eq!(songs(&mut game), [Command::Pause(true)]);
    game.pick("QUIT");
    assert_eq!(songs(&mut game), [Command::Pause(false), Command::StartSong(0)]);
}

#[test]
fn a_damaged_song_is_reported_and_the_game_goes_on() {
    let mut data = crate::testing::builtin_data();
    data.insert("sfxs/med1", b"MMD1");
    let mut game = Game::new(data).unwrap();
    assert_eq!(
        (0..Game::SOUND_FILES).filter_map(|number| game.sound_file(number)).count(),
        Game::SOUND_FILES - 1
    );
    assert!(
        matches!(&game.events()[..], [Event::Notice { message }] if message.starts_with("sfxs/med1 cannot be used"))
    );
}

#[test]
fn ticks_and_frames_allocate_nothing() {
    let crowded_map = if crate::testing::has_gloom() { "map4_3" } else { "map1_2" };
    let mut game = Game::new(crate::testing::any_data()).unwrap();
    game.start_level(crowded_map, Mode::Coop).unwrap();
    for code in ["KeyW", "KeyA", "Space", "ArrowUp", "Enter"] {
        game.key(code, true);
    }
    let frames = |game: &mut Game, count| {
        for _ in 0..count {
            game.advance(Duration::from_millis(30));
            game.frame();
            for command in game.audio_commands() {
                std::hint::black_box(command);
            }
        }
    };
    frames(&mut game, 2);
    assert_eq!(allocation_counter::measure(|| frames(&mut game, 600)).count_total, 0);
    assert!(game.is_in_level() && game.state().tick > 400);
}
