//! Lets time pass.

use std::time::Duration;

use super::Game;
use super::flow::Screen;
use super::host::Hosting;
use super::level_screen::{Driver, REWIND_SPEED};
use super::page::Page;
use crate::ui::story::Destination;
use crate::world::Input;

/// A frame that takes longer than this was a stall, and the game does not race to catch up with it.
const STALL: Duration = Duration::from_millis(250);

impl Game {
    /// Lets time pass, running as many ticks as fall due with the keys that are down.
    pub fn advance(&mut self, elapsed: Duration) {
        self.advance_with(if elapsed > STALL { Self::TICK } else { elapsed }, None);
    }

    /// Lets one tick pass with these inputs for players 1 and 2. Outside a level they are ignored.
    pub fn step(&mut self, inputs: [Input; 2]) {
        self.advance_with(Self::TICK, Some(inputs));
    }

    fn advance_with(&mut self, elapsed: Duration, inputs: Option<[Input; 2]>) {
        *self.clock += elapsed;
        self.advance_demo(elapsed);
        if self.menus.is_open() {
            return;
        }
        // A step is one tick at any speed.
        let game_time = if inputs.is_some() { elapsed } else { self.pace().game_time(elapsed) };
        match self.flow.screen() {
            Screen::Logo(_, until) if *self.clock >= *until => self.show_title(),
            Screen::Story(screen) if !screen.story.is_idle() => self.advance_story(elapsed),
            Screen::Arena(_, Some((_, due))) if *self.clock >= *due => {
                if let Some(recording) = self.flow.take_next_round() {
                    self.go_on_to(recording);
                }
            }
            Screen::Level(screen) => match (screen.driver(), screen.is_held()) {
                (Driver::Players, _) => {
                    self.controls.advance(&self.settings, elapsed);
                    self.advance_local_level(game_time, inputs)
                }
                (Driver::Replay(_), false) => self.advance_replay(game_time),
                (Driver::Replay(_), true) => {}
                // The link's session runs the ticks.
                (Driver::Link(_), false) => self.controls.advance(&self.settings, elapsed),
                (Driver::Link(_), true) => self.controls.discard_pending(),
            },
            _ => {}
        }
        // A bot has no use for them.
        if inputs.is_none() {
            self.advance_hints(elapsed);
        }
    }

    pub(super) fn advance_story(&mut self, elapsed: Duration) {
        let Some(story) = self.flow.story_mut() else { return };
        let mut problem = None;
        let destination = story.advance(&self.assets, elapsed, |message| problem = Some(message));
        if let Some(message) = problem {
            self.outbox.report(message);
        }
        match (destination, self.flow.story()) {
            (Some(Destination::Level(level)), Some(screen)) => {
                self.go_on_to(self.recording_after_story(screen, level))
            }
            (Some(_), _) => self.end_story(),
            (None, _) => {}
        }
    }

    fn advance_local_level(&mut self, elapsed: Duration, inputs: Option<[Input; 2]>) {
        let is_rewinding = self.holds_rewind();
        let Some(screen) = self.flow.level_mut() else { return };
        screen.pass_time(elapsed);
        while let Some(screen) = self.flow.level_mut() {
            if let Some(outcome) = screen.outcome() {
                return self.conclude(outcome);
            }
            if !screen.take_due_tick() {
                return;
            }
            if is_rewinding {
                self.rewind(REWIND_SPEED);
            } else if screen.is_full() {
                return self.open(Page::Full);
            } else {
                self.run_tick(inputs);
            }
        }
    }

    /// What one of this screen's two sets of controls gives the next tick, when it steers `player`.
    pub(super) fn read_controls(&mut self, set: usize, player: usize) -> Input {
        let is_ready = self.flow.level().is_some_and(|screen| screen.world().is_ready_to_fire(player));
        self.controls.next_input(&self.settings, set, is_ready)
    }

    fn run_tick(&mut self, given: Option<[Input; 2]>) {
        let mut inputs = given.unwrap_or_else(|| [0, 1].map(|player| self.read_controls(player, player)));
        let has_cheats = self.unlocked.has_cheats() && self.flow.strict.is_none();
        inputs[0].cheat = inputs[0].cheat.or(self.controls.take_cheat().filter(|_| has_cheats));
        let difficulty = self.difficulty();
        self.flow.untried.clear();
        let Some(screen) = self.flow.level_mut() else { return };
        screen.set_gore(self.settings.gore());
        screen.level.timeline.set_difficulty(difficulty);
        screen.run_tick(inputs, given.is_none(), &mut self.sound, *self.clock);
        self.play_events.hear(screen.world());
        self.autosave_if_due();
    }

    /// Takes back some ticks of the level in play.
    pub(super) fn rewind(&mut self, ticks: u32) {
        let Some(screen) = self.flow.level_mut() else { return };
        screen.rewind(ticks);
        self.controls.discard_pending();
        self.sound.silence();
    }
}
