//! The guide and About: what they list, that it fits, and that it is true.

use super::later_screens::{FOLDERS, later_game};
use super::*;
use crate::data::{Files, GameData};
use crate::formats::map::Action as MapAction;
use crate::ui::card;
use crate::ui::guide::Topic;
use crate::ui::guide::words::MONSTERS;
use crate::world::{Placed, Role};

/// The built-in game, and each of the others that is here, by the name of its demo.
pub fn every_game() -> Vec<(&'static str, GameData)> {
    let gloom = crate::testing::gloom_data().map(|data| ("gloom", data));
    let later = FOLDERS.map(|name| Some((name, later_game(name, "own")?.assets.data)));
    [Some(("builtin", crate::testing::builtin_data())), gloom].into_iter().chain(later).flatten().collect()
}

/// A hall with player one in its middle, facing north, and with these things at offsets to the east and north.
pub fn hall(mut data: GameData, mode: Mode, things: &[(Placed, [i16; 2])]) -> Game {
    let textures = if data.has("txts/dock") { "dock" } else { "txt1_1" };
    let row = |middle: &str| format!("#....{middle}....#\n");
    let plan = [row(".").repeat(4), row("1"), row(".").repeat(3), row("2")].concat();
    let source = format!(
        "gloom-map 1\ntextures {textures}\nwall # 0\nplan\n{wall}\n{plan}{wall}\nend\n\
         start\nspawn player1 1 north\nspawn player2 2 north\n",
        wall = "#".repeat(11)
    );
    let mut map = crate::mapkit::compile(&source).unwrap();
    let start = map.events[0].iter().find_map(|action| match action {
        MapAction::Spawn(0, pose) => Some(*pose),
        _ => None,
    });
    for &(thing, [east, north]) in things {
        let mut pose = start.unwrap();
        (pose.x, pose.z) = (pose.x + east, pose.z + north);
        map.events[0].push(MapAction::Spawn(Placed::all().position(|it| it == thing).unwrap() as u16, pose));
    }
    data.insert("maps/hall", &map.to_bytes().unwrap());
    let mut game = Game::new(data).unwrap();
    game.start_level("hall", mode).unwrap();
    game
}

/// Opens a section of the guide, and calls `read` at each card. Returns their names.
fn leaf_through(game: &mut Game, section: &str, mut read: impl FnMut(&mut Game)) -> Vec<String> {
    game.pick(section);
    let count: usize = game.state().menu[0].rsplit(' ').next().unwrap().parse().unwrap();
    let mut turn = || {
        read(game);
        let name = game.menu_rows().unwrap().heading;
        game.tap("ArrowRight");
        name
    };
    let names = (0..count).map(|_| turn()).collect();
    game.tap("Escape");
    names
}

fn in_guide(data: GameData) -> Game {
    let mut game = Game::new(data).unwrap();
    game.reach_main_menu();
    game.pick("GUIDE");
    game
}

fn assert_printable(text: &str) {
    assert!(
        text.chars().all(|letter| letter.is_ascii_alphanumeric() || " \n!.:'".contains(letter)),
        "{text}"
    );
}

#[test]
fn every_card_of_every_game_has_its_picture_and_words_that_fit() {
    for (name, data) in every_game() {
        let mut game = in_guide(data);
        for section in ["HOW TO PLAY", "THE SCREEN", "WEAPONS", "PICKUPS", "MONSTERS"] {
            leaf_through(&mut game, section, |game| {
                let MenuRows { heading, hint, picture, .. } = game.menu_rows().unwrap();
                assert_printable(&hint);
                assert!(
                    card::lines(&game.painter.canvas, &game.assets.small, &hint).len() <= card::MAX_LINES
                );
                let has_picture =
                    picture.is_some_and(|picture| picture.pixels.iter().any(|&pixel| pixel != 0));
                assert!(has_picture, "{name}: {heading}");
                assert!(game.state().text.ends_with(&hint) && game.draw());
            });
        }
    }
}

#[test]
fn it_lists_only_what_the_game_has_by_the_game_s_own_names() {
    let mut game = in_guide(crate::testing::builtin_data());
    let monsters = leaf_through(&mut game, "MONSTERS", |_| {});
    assert_eq!(monsters, ["HUSK", "BRUTE", "LOADER", "SKITTER", "WISP", "WARDEN", "MOTH"]);
    assert_eq!(leaf_through(&mut game, "THE SCREEN", |_| {}), ["HEALTH BAR", "WEAPON AND BOOSTS", "LIVES"]);

    let Some(massacre) = later_game("massacre", "own") else { return };
    let mut game = in_guide(massacre.assets.data);
    assert!(leaf_through(&mut game, "MONSTERS", |_| {}).contains(&"TROOPER".to_owned()));
    assert!(leaf_through(&mut game, "THE SCREEN", |_| {}).contains(&"MEGA BAR".to_owned()));
    assert!(!leaf_through(&mut game, "PICKUPS", |_| {}).contains(&"HYPER".to_owned()));
}

#[test]
fn it_opens_over_a_paused_level_and_has_what_a_player_s_own_map_adds() {
    let mut game = hall(crate::testing::builtin_data(), Mode::Single, &[(Placed::Hyper, [0, 900])]);
    game.wait(5);
    game.pause();
    game.pick("GUIDE");
    assert!(leaf_through(&mut game, "PICKUPS", |_| {}).contains(&"HYPER".to_owned()));
    game.pick("MONSTERS");
    game.tap("ArrowLeft");
    assert!(game.state().text.starts_with("MOTH\n"), "it goes round");
    game.resume();
    assert!(game.is_in_level() && game.state().tick == 5);
}

#[test]
fn the_map_s_card_names_the_player_s_own_key() {
    let mut game = in_guide(crate::testing::builtin_data());
    game.settings_mut().bindings.set(Action::Map, &["KeyJ"]);
    let mut text = String::new();
    leaf_through(&mut game, "HOW TO PLAY", |game| text += &game.state().text);
    assert!(text.contains("the J key"), "{text}");
}

#[test]
fn each_monster_has_the_health_and_does_the_harm_that_its_card_says() {
    let Some(data) = crate::testing::gloom_data() else { return };
    for monster in &MONSTERS {
        let mut game = hall(data.clone(), Mode::Single, &[(Placed::Figure(monster.figure), [0, 500])]);
        let objects = |game: &Game, role: Role, field: fn(&Object) -> Word| {
            let all = game.world().objects.iter(&game.world().mem).map(|object| &game.world().mem[object]);
            all.filter(|object| object.role.get() == role)
                .map(|object| field(object).get())
                .max()
                .unwrap_or(0)
        };
        assert_eq!(objects(&game, Role::Monster, |it| it.health), monster.health, "{:?}", monster.figure);
        // The phantom and the demon look only for shots, so their own damage never reaches a player.
        let touches_players = objects(&game, Role::Monster, |it| it.touches) & game.player(0).is.get() != 0;
        let mut harm = if touches_players { objects(&game, Role::Monster, |it| it.damage) } else { 0 };
        for _ in 0..200 {
            game.set(0, "hitpoints", 25);
            game.wait(1);
            harm = harm.max(objects(&game, Role::Bullet, |it| it.damage));
        }
        assert_eq!(harm, monster.harm, "{:?}", monster.figure);
    }
}

#[test]
fn each_weapon_does_the_damage_that_its_card_says() {
    for weapon in 0..5 {
        let mut game = hall(crate::testing::builtin_data(), Mode::Single, &[]);
        game.set(0, "weapon", i16::from(weapon));
        game.step([Input { fire: true, ..Input::default() }; 2]);
        let world = game.world();
        let shot =
            world.objects.iter(&world.mem).map(|object| &world.mem[object]).find(|it| it.is_players_shot());
        let claim = format!("does {} damage", shot.unwrap().damage.get());
        assert!(Topic::Weapon(weapon).text(&game.assets).contains(&claim), "weapon {weapon} {claim}");
    }
}

#[test]
fn about_tells_of_gloom_and_the_port_and_then_shows_the_credits() {
    for (name, data) in every_game() {
        let mut game = Game::new(data).unwrap();
        game.reach_main_menu();
        game.pick("ABOUT");
        let text = game.state().text;
        assert!(["Black Magic", "1995", "Mark Sibly", "THIS PORT"].iter().all(|fact| text.contains(fact)));
        assert_eq!(text.starts_with("THIS GAME\n"), name != "gloom");
        assert_printable(&text);
        let lines = card::lines(&game.painter.canvas, &game.assets.small, &text).len();
        assert!(lines <= crate::ui::about::MAX_LINES, "{name} has {lines} lines");
        game.tap("Enter");
        assert_eq!((game.state().screen, game.state().text), ("about", game.assets.credits().join("\n")));
        game.tap("Enter");
        game.pick("ABOUT");
        game.tap("Escape");
        assert_eq!(game.state().screen, "menu");
    }
}
