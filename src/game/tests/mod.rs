//! Drives the facade as a host does.

mod as_in_1995;
mod automap;
mod campaigns;
mod carried;
mod comfort;
mod demo;
mod difficulty;
mod feel;
mod flashes;
mod gamepads;
mod guide;
mod later_frames;
mod later_screens;
mod looks;
mod menus;
mod options;
mod play_events;
mod race;
mod recent;
mod redraw;
mod results;
mod rules;
mod saves;
mod screens;
mod sight;
mod sizes;
mod subtitles;
mod video;
mod watching;
mod way;
mod words;

use std::time::Duration;

use super::Game;
use crate::game::host::*;
use crate::machine::{Ptr, Word};
use crate::replay::Note;
use crate::world::layout::Field;
use crate::world::{Input, Mode, Object, World};

const WIDTH: i32 = Game::WIDTH as i32;
const HEIGHT: i32 = Game::HEIGHT as i32;

/// Fails a test whose loop goes round more often than it can need to.
struct Limit(usize);

impl Limit {
    fn new(rounds: usize) -> Self {
        Self(rounds)
    }

    #[track_caller]
    fn count(&mut self) {
        self.0 = self.0.checked_sub(1).expect("this loop has not ended");
    }
}

/// The built-in game, so that most tests need no download.
fn builtin() -> Game {
    Game::new(crate::testing::builtin_data()).unwrap()
}

/// The built-in game's first map.
fn in_level(mode: Mode) -> Game {
    let mut game = builtin();
    game.start_level(&game.assets.campaign.levels[0].map.clone(), mode).unwrap();
    game
}

/// Combat in which the players face each other at close range, each with one life and one point of health.
fn duel() -> Game {
    let mut game = builtin();
    game.start_level("com1_1", Mode::Combat).unwrap();
    game.set(1, "x", game.player(0).x.whole() + 300);
    game.set(1, "z", game.player(0).z.whole());
    for player in 0..2 {
        game.set(player, "lives", 1);
        game.set(player, "hitpoints", 1);
    }
    game
}

/// A seeded player who wanders, turns and shoots.
fn wander(game: &mut Game, seed: u64, ticks: u32) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..ticks {
        game.step([(); 2].map(|()| crate::testing::random_input(&mut random)));
    }
}

impl Game {
    fn tap(&mut self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.advance(Self::TICK);
        }
    }

    /// Chooses the item that starts with these words, by keyboard.
    fn pick(&mut self, label: &str) {
        let menu = self.state().menu;
        let place = menu
            .iter()
            .position(|item| item.starts_with(label))
            .unwrap_or_else(|| panic!("{label}: {menu:?}"));
        let mut limit = Limit::new(menu.len());
        while self.state().chosen != Some(place) {
            limit.count();
            self.tap("ArrowDown");
        }
        self.tap("Enter");
    }

    fn reach_main_menu(&mut self) {
        let mut limit = Limit::new(10);
        while self.state().screen != "menu" {
            limit.count();
            self.tap("Enter");
        }
    }

    /// Fires through the story until something else is on.
    fn skip_story(&mut self) {
        let mut limit = Limit::new(1000);
        while self.state().screen == "story" {
            limit.count();
            self.tap(if self.menus.is_open() { "Enter" } else { "Space" });
            self.advance(Duration::from_millis(1));
        }
    }

    fn world(&self) -> &World {
        self.flow.level().unwrap().timeline().world()
    }

    fn player(&self, number: usize) -> &Object {
        &self.world().mem[self.world().players()[number]]
    }

    fn digest(&self) -> u32 {
        self.flow.level().unwrap().timeline().digest()
    }

    /// As a replay's `set` line does.
    fn set(&mut self, player: usize, field: &str, value: impl Into<Word>) {
        let note = Note::Set { player, field: Field::named(field).unwrap(), value: value.into().get() };
        self.flow.level_mut().unwrap().level.timeline.note(note);
    }

    fn events(&mut self) -> Vec<Event> {
        std::iter::from_fn(|| self.next_event()).collect()
    }

    /// The middle of each trigger line of an event.
    fn triggers(&self, event: i16) -> Vec<[Word; 2]> {
        let lines =
            self.world().map.triggers.listed().iter().map(|&zone| self.world().zones()[usize::from(zone)]);
        let lines = lines.filter(|line| line.open_or_event == event);
        lines.map(|line| [(line.left.x + line.right.x) >> 1, (line.left.z + line.right.z) >> 1]).collect()
    }

    /// Stands somewhere for a tick, in good health.
    fn stand_at(&mut self, [x, z]: [Word; 2], input: Input) {
        self.set(0, "x", x);
        self.set(0, "z", z);
        self.set(0, "hitpoints", 25);
        self.step([input; 2]);
    }

    fn can_undo_restart(&self) -> bool {
        self.flow.level().is_some_and(|screen| screen.has_attempts())
    }

    fn is_in_level(&self) -> bool {
        self.flow.level().is_some() && !self.menus.is_open()
    }

    /// Takes the exit, or where there is none, wakes the dragon and shoots it dead.
    fn finish_level(&mut self) {
        let (exits, level) = (self.triggers(24), self.state().level);
        if exits.is_empty() {
            self.slay_dragon();
        }
        for tick in 0..2000 {
            if !self.is_in_level() {
                return;
            }
            let here = [self.player(0).x.whole(), self.player(0).z.whole()];
            self.stand_at(
                exits.get(tick / 30 % exits.len().max(1)).copied().unwrap_or(here),
                Input::default(),
            );
        }
        panic!("{level:?} did not end");
    }

    fn dragon(&self) -> Option<Ptr<Object>> {
        let world = self.world();
        let sprite =
            world.art.sprites.find(&world.edition.files.sprite_files(crate::edition::Figure::Dragon)[0])?;
        world
            .objects
            .iter(&world.mem)
            .find(|&object| world.mem[object].sprite == sprite && world.mem[object].health > 0)
    }

    fn slay_dragon(&mut self) {
        for spot in (2..24).flat_map(|event| self.triggers(event)).collect::<Vec<_>>() {
            // A player sets off only the first line that they touch, and another may lie close by.
            for aside in [-20, 0, 20] {
                self.stand_at(spot.map(|part| part + aside), Input::default());
            }
        }
        assert!(self.dragon().is_some(), "{:?} has neither an exit nor a dragon", self.state().level);
        for tick in 0..20_000 {
            let Some(dragon) = self.dragon() else { return };
            let (dragon, me) = (&self.world().mem[dragon], self.player(0));
            let here = [me.x.whole(), me.z.whole()];
            let aim =
                crate::machine::tables::heading_of(dragon.x.whole() - here[0], dragon.z.whole() - here[1]);
            self.set(0, "rot", aim);
            self.stand_at(here, Input { fire: tick % 2 == 0, ..Input::default() });
        }
        panic!("the dragon lives");
    }
}
