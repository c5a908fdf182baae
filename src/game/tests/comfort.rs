//! The options of comfort: each changes the picture or the controls, and none the game.

use super::later_screens::{FOLDERS, later_game};
use super::*;
use crate::art::Tint;
use crate::ui::settings::OptionsPage;

/// A level of each game that is there, under its own rules.
fn levels(mode: Mode) -> impl Iterator<Item = Game> {
    let later = FOLDERS.into_iter().filter_map(|folder| later_game(folder, "own"));
    later.chain([builtin()]).map(move |mut game| {
        game.start_level(&game.assets.campaign.levels[0].map.clone(), mode).unwrap();
        game.wait(2);
        game
    })
}

fn pixels_with(game: &mut Game, setting: Setting, value: &str) -> Vec<u32> {
    game.settings_mut().choose(setting, value).unwrap();
    game.draw();
    game.canvas().0.to_vec()
}

/// The column and row of each pixel that a switch changes.
fn switched_pixels(game: &mut Game, setting: Setting) -> Vec<[usize; 2]> {
    let [off, on] = ["off", "on"].map(|value| pixels_with(game, setting, value));
    let width = game.canvas().1;
    (0..on.len()).filter(|&at| on[at] != off[at]).map(|at| [at % width, at / width]).collect()
}

#[test]
fn none_of_them_changes_the_game() {
    let [plain, mut comfortable] = [false, true].map(|is_changed| {
        let mut game = duel();
        for setting in
            Setting::on_page(OptionsPage::Comfort).chain([Setting::Brightness]).filter(|_| is_changed)
        {
            game.settings_mut().step(setting, true);
        }
        game.set(1, "hitpoints", 25);
        game.set(0, "thermo", 500);
        for tick in 0..80 {
            game.step([
                Input { fire: tick % 2 == 0, forward: i8::from(tick > 40), ..Input::default() },
                Input::default(),
            ]);
            game.draw();
        }
        game
    });
    assert_eq!(plain.world().whole_digest(), comfortable.world().whole_digest());
    assert_eq!(plain.save(), comfortable.save());
    assert!(plain.canvas().0 != bytemuck::cast_slice::<u8, u32>(comfortable.frame()));
}

#[test]
fn without_view_bob_the_eye_stays_where_it_rests() {
    for mut game in levels(Mode::Single) {
        let eye = |game: &mut Game| (game.draw(), game.shown().unwrap().scene.cameras[0].y).1;
        let at_rest = eye(&mut game);
        for (value, is_steady) in [("on", false), ("off", true)] {
            game.settings_mut().choose(Setting::ViewBob, value);
            game.key("KeyW", true);
            let mut heights = (0..12).map(|_| (game.advance(Duration::from_millis(25)), eye(&mut game)).1);
            assert_eq!(heights.all(|height| height == at_rest), is_steady);
        }
    }
}

#[test]
fn the_flash_has_three_strengths_and_blood_can_be_left_out() {
    let mut game = duel();
    game.set(1, "hitpoints", 25);
    let mut limit = Limit::new(100);
    while game.player(1).tint.get() != Tint::Red {
        limit.count();
        game.step([Input { fire: true, ..Input::default() }, Input::default()]);
    }
    for (value, tint) in [("full", Tint::Red), ("gentle", Tint::Blush), ("off", Tint::Normal)] {
        pixels_with(&mut game, Setting::Flashes, value);
        assert_eq!(game.shown().unwrap().scene.cameras[1].tint, tint);
    }

    let mut game = in_level(Mode::Single);
    // The monsters come as lines are crossed.
    for line in (2..19).flat_map(|event| game.triggers(event)).collect::<Vec<_>>() {
        game.stand_at(line, Input::default());
    }
    let mut limit = Limit::new(100);
    while game.world().drops.first(&game.world().mem).is_none() {
        limit.count();
        let world = game.world();
        let objects = || world.objects.iter(&world.mem).map(|at| &world.mem[at]);
        let monster = objects().find(|it| it.role.get() == crate::world::Role::Monster).unwrap();
        let place = [monster.x.whole(), monster.z.whole()];
        game.stand_at(place, Input { fire: limit.0.is_multiple_of(2), ..Input::default() });
    }
    for (value, is_bloodless) in [("on", false), ("off", true)] {
        pixels_with(&mut game, Setting::Blood, value);
        assert_eq!(game.shown().unwrap().scene.drops.is_empty(), is_bloodless);
    }
}

#[test]
fn each_player_has_a_crosshair_in_the_middle_and_timers_in_the_corner_over_any_renderer() {
    for mut game in levels(Mode::Coop) {
        let middle = if game.world().art.indexed.is_some() { 52 } else { 60 };
        assert!(switched_pixels(&mut game, Setting::PowerUpTimers).is_empty());
        game.set(1, "thermo", 100);
        game.wait(1);
        game.abilities_mut().rebirth = true;
        for renderer in ["classic", "rebirth"] {
            game.settings_mut().choose(Setting::Renderer, renderer);
            let cross = switched_pixels(&mut game, Setting::Crosshair);
            let centre = game.canvas().1 / 2;
            assert!(cross.iter().all(|&[x, y]| x.abs_diff(centre) <= 7 && (y % 120).abs_diff(middle) <= 7));
            assert!(cross.iter().any(|&[_, y]| y < 120) && cross.iter().any(|&[_, y]| y > 120));

            let timers = switched_pixels(&mut game, Setting::PowerUpTimers);
            assert!(!timers.is_empty() && timers.iter().all(|&[x, y]| x < 60 && (120..150).contains(&y)));
        }
    }
}

#[test]
fn the_giants_timer_runs_out_as_the_shrinking_starts() {
    let mut game = duel();
    game.set(0, "hyper", -0x200);
    game.wait(1);
    for _ in 0..game.player(0).ticks_as_giant(&game.world().edition.rules) {
        assert_eq!(game.player(0).current_message(), None);
        game.wait(1);
    }
    assert_eq!(game.player(0).current_message(), Some(crate::world::Message::HyperOut));
}

#[test]
fn each_step_of_brightness_is_lighter_than_the_last() {
    for mut game in levels(Mode::Single) {
        let light = |value: &&str| -> u64 {
            pixels_with(&mut game, Setting::Brightness, value)
                .iter()
                .map(|pixel| u64::from(pixel.to_ne_bytes()[1]))
                .sum()
        };
        let steps: Vec<u64> = Setting::Brightness.values().iter().map(light).collect();
        assert!(steps.is_sorted_by(|darker, lighter| darker < lighter), "{steps:?}");
    }
}

#[test]
fn each_sensitivity_moves_only_its_own_device() {
    type Turn = fn(&mut Game);
    let devices: [(Setting, Turn); 3] = [
        (Setting::MouseSensitivity, |game| game.mouse(50.0, 0.0)),
        (Setting::StickSensitivity, |game| game.pad(0, Pad { buttons: 0, axes: [0.0, 0.0, 1.0, 0.0] })),
        (Setting::TouchSensitivity, |game| game.drag(50.0, 0.0)),
    ];
    for (own, turn) in devices {
        let heading = |raised: Option<Setting>| {
            let mut game = in_level(Mode::Single);
            raised.and_then(|setting| game.settings_mut().choose(setting, "10"));
            turn(&mut game);
            game.wait(1);
            game.state().players[0].heading
        };
        for (setting, _) in devices {
            assert_eq!(heading(Some(setting)) != heading(None), setting == own, "{setting:?} on {own:?}");
        }
    }
}
