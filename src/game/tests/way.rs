//! The way on: a bot that only follows its arrow finishes every level, and a lost player is offered it.

use super::*;
use crate::machine::tables::heading_of;
use crate::replay::place_of;
use crate::route::Goal;
use crate::ui::way::{OFFER, Route};
use crate::world::Outcome;
use crate::{GameData, State};

/// Ten minutes.
const MOST_TICKS: u32 = 15_000;
/// Its last switch slides a block onto whoever presses it, and the bot does not heed the warning to get clear.
const TRAP: &str = "map4_2 costs a life";

impl Game {
    pub(super) fn show_way(&mut self) {
        self.tap("Escape");
        self.pick("SHOW THE WAY");
    }

    /// Walks where the arrow points for a tick, unharmed, and shoots if it says to.
    pub(super) fn follow_way(&mut self) {
        self.update_way();
        let (world, me) = (self.world(), self.player(0));
        let route = self.flow.level().unwrap().level.way.route(world, 0);
        let (goal, tick) = (route.map(Route::goal), world.state.tick);
        let mut input = Input {
            fire: (goal == Some(Goal::Boss) || me.health <= 0) && tick.is_multiple_of(2),
            ..Input::default()
        };
        if let Some(route) = route
            && let Some(leg) = route.legs(world, place_of(me)).next()
        {
            let [x, z] = (leg.end - leg.start).to_array().map(|part| Word::new(part as i16));
            input.turn = (heading_of(x, z) - me.heading.whole()).get() << 8;
            // At a moving wall it tries both pushing on and waiting for a gap.
            let is_patient = fastrand::Rng::with_seed((tick / 150).into()).bool();
            input.forward = (!is_patient || !route.is_barred(world, place_of(me))).into();
        }
        // A wall that has closed on a player crushes them, and their next life starts at the level's start.
        if me.health > 0 {
            self.set(0, "hitpoints", if goal == Some(Goal::Nothing) { 1 } else { 1000 });
        }
        self.step([input, Input::default()]);
    }
}

/// What goes wrong when the bot plays each level of a campaign.
fn mishaps(data: GameData) -> Vec<String> {
    let (mut game, mut mishaps) = (Game::new(data).unwrap(), Vec::new());
    for number in 0..game.assets.campaign.levels.len() {
        let map = game.assets.campaign.levels[number].map.clone();
        game.start_level(&map, Mode::Single).unwrap();
        game.show_way();
        let mut has_died = false;
        for _ in 0..MOST_TICKS {
            if game.is_in_level() {
                has_died |= game.player(0).health <= 0;
                game.follow_way();
            }
        }
        if game.flow.level().is_some_and(|screen| screen.outcome() != Some(Outcome::LevelDone)) {
            let State { text, players, .. } = game.state();
            mishaps.push(format!("{map} is not finished: {text} at {}, {}", players[0].x, players[0].z));
        } else if has_died {
            mishaps.push(format!("{map} costs a life"));
        }
    }
    mishaps
}

fn later_game(name: &str) -> Option<GameData> {
    Some(
        GameData::open(crate::testing::other_game_folder(name)?)
            .unwrap()
            .over(&crate::testing::gloom_data()?),
    )
}

#[test]
fn it_leads_through_the_built_in_game() {
    assert_eq!(mishaps(crate::testing::builtin_data()), [""; 0]);
}

#[test]
fn it_leads_through_gloom() {
    let Some(data) = crate::testing::gloom_data() else { return };
    assert_eq!(mishaps(data), [TRAP]);
}

#[test]
fn it_leads_through_gloom_deluxe() {
    let Some(data) = later_game("deluxe") else { return };
    assert_eq!(mishaps(data), [TRAP]);
}

#[test]
fn it_leads_through_gloom_3() {
    let Some(data) = later_game("gloom3") else { return };
    assert_eq!(mishaps(data), [""; 0]);
}

#[test]
fn it_leads_through_zombie_massacre() {
    let Some(data) = later_game("massacre") else { return };
    assert_eq!(mishaps(data), [""; 0]);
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
