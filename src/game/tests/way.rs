//! The way on: a bot that only follows its arrow finishes every level, and a lost player is offered it.

use super::*;
use crate::GameData;
use crate::machine::tables::heading_of;
use crate::replay::place_of;
use crate::route::Goal;
use crate::ui::way::OFFER;

/// Ten minutes.
const MOST_TICKS: u32 = 15_000;

impl Game {
    pub(super) fn show_way(&mut self) {
        self.tap("Escape");
        self.pick("SHOW THE WAY");
    }

    /// Walks where the arrow points for a tick, unharmed, and shoots if it says to.
    pub(super) fn follow_way(&mut self) {
        self.update_way();
        let (world, me) = (self.world(), self.player(0));
        let (mut input, mut is_trapped) = (Input::default(), false);
        if let Some(route) = self.flow.level().unwrap().level.way.route(world, 0) {
            if let Some(leg) = route.legs(world, place_of(me)).next() {
                let [x, z] = (leg.end - leg.start).to_array().map(|part| Word::new(part as i16));
                input.turn = (heading_of(x, z) - me.heading.whole()).get() << 8;
                input.forward = (!route.is_barred(world, place_of(me))).into();
            }
            is_trapped = route.goal() == Goal::Nothing;
input.fire = (route.goal() == Goal::Boss || me.health <= 0) && world.state.tick.is_multiple_of(2);
        }
        // A wall that has closed on a player crushes them, and their next life starts at the level's start.
        if me.health > 0 {
            self.set(0, "hitpoints", if is_trapped { 1 } else { 1000 });
        }
        self.step([input, Input::default()]);
    }
}

/// The levels that the bot does not finish, with where it was left.
fn unfinished(data: GameData) -> Vec<String> {
    let mut game = Game::new(data).unwrap();
    let maps: Vec<String> = game.assets.campaign.levels.iter().map(|level| level.map.clone()).collect();
    let mut play = |map: &String| {
        game.start_level(map, Mode::Single).unwrap();
        game.show_way();
        for _ in 0..MOST_TICKS {
            if !game.is_in_level() { break; }
            game.follow_way();
            if game
                .flow
                .level()
                .is_none_or(|screen| screen.outcome() == Some(crate::world::Outcome::LevelDone))
            {
eprintln!("{map} {} lives {:?}", game.state().tick, game.state().players.first().map(|p| p.lives));//DBG
                return None;
            }
        }
        let state = game.state();
        Some(format!(
            "{map}: {} at {}, {} {:x?} lives {}",
            state.text,
            state.players[0].x,
            state.players[0].z,
            game.world().fired_events(), state.players[0].lives
        ))
    };
    maps.iter().filter_map(&mut play).collect()
}

fn later_game(name: &str) -> Option<GameData> {
    Some(GameData::open(crate::testing::other_game_folder(name)?).unwrap().over(&crate::testing::gloom_data()?))
}

#[test]
fn it_leads_through_the_built_in_game() {
    assert_eq!(unfinished(crate::testing::builtin_data()), [""; 0]);
}

#[test]
fn it_leads_through_gloom() {
    let Some(data) = crate::testing::gloom_data() else { return };
    assert_eq!(unfinished(data), [""; 0]);
}

#[test]
fn it_leads_through_gloom_deluxe() {
    let Some(data) = later_game("deluxe") else { return };
    assert_eq!(unfinished(data), [""; 0]);
}

#[test]
fn it_leads_through_gloom_3() {
    let Some(data) = later_game("gloom3") else { return };
    assert_eq!(unfinished(data), [""; 0]);
}

#[test]
fn it_leads_through_zombie_massacre() {
    let Some(data) = later_game("massacre") else { return };
    assert_eq!(unfinished(data), [""; 0]);
}

#[test]
fn it_is_offered_after_two_minutes_without_progress_unless_that_is_turned_off() {
    let mut game = in_level(Mode::Single);
    let stand_until = |game: &mut Game, tick: u32| {
        for _ in game.state().tick..tick {
            game.set(0, "hitpoints", 25);
            game.wait(1);
        }
        game.state().text
    };
    assert_eq!(stand_until(&mut game, 2990), "");
    assert_eq!(stand_until(&mut game, 3010), OFFER);
    game.settings.choose(Setting::OfferWay, "off");
    assert_eq!(game.state().text, "");
    game.settings.choose(Setting::OfferWay, "on");
    assert_eq!(stand_until(&mut game, 3400), "");

    let plain = game.frame().to_vec();
    game.show_way();
    assert!(game.is_in_level() && game.state().text.starts_with("TO "), "{:?}", game.state());
    assert_ne!(game.frame(), plain);
    game.tap("Escape");
    game.pick("HIDE THE WAY");
    assert_eq!(game.state().text, "");
}

#[test]
fn an_arena_has_none() {
    let mut game = duel();
    game.tap("Escape");
    assert!(!game.state().menu.concat().contains("THE WAY"));
}

#[test]
fn zz_shots() {
    let mut all = Vec::new();
    for (name, ticks, mode, corner) in [("", 900, Mode::Single, false), ("", 500, Mode::Coop, true), ("deluxe", 700, Mode::Coop, false), ("gloom3", 700, Mode::Single, true), ("massacre", 900, Mode::Single, false), ("", 100, Mode::Single, true)] {
        let data = if name.is_empty() { crate::testing::gloom_data() } else { later_game(name) }.unwrap();
        let mut game = Game::new(data).unwrap();
        let map = game.assets.campaign.levels[3].map.clone();
        game.start_level(&map, mode).unwrap();
        game.show_way();
        for _ in 0..ticks + 100 { if game.is_in_level() { game.follow_way() } }
        let mut run = game.replay().unwrap();
        game.race(run).unwrap();
        game.wait(14);
        game.show_way();
        for _ in 0..ticks { if game.is_in_level() { game.follow_way() } }
        if game.flow.level().is_some() { game.set(0, "hitpoints", 20); game.wait(1); }
        game.tap("KeyN");
        if corner { game.settings.choose(Setting::MapSize, "corner"); }
        all.push(game.frame().to_vec());
    }
    let mut out = Vec::new();
    for row in 0..960 { for x in 0..1920 { let f = &all[row / 480 * 3 + x / 640]; out.extend_from_slice(&f[(row % 480 / 2 * 320 + x % 640 / 2) * 4..][..4]); } }
    let mut e = png::Encoder::new(std::fs::File::create("/tmp/map-shots.png").unwrap(), 1920, 960);
    e.set_color(png::ColorType::Rgba);
    e.write_header().unwrap().write_image_data(&out).unwrap();
}
