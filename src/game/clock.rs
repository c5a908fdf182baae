//! Lets time pass.

use std::time::Duration;

use super::pages::Page;
use super::{Driver, Game, Screen};
use crate::game::host::Hosting;
use crate::replay::Note;
use crate::ui::controls::Action;
use crate::ui::story::Destination;
use crate::world::Input;

/// A frame that takes longer than this was a stall, and the game does not race to catch up with it.
const STALL: Duration = Duration::from_millis(250);
/// Ticks undone for each that passes while rewinding.
const REWIND_SPEED: u32 = 2;
const AUTOSAVE_TICKS: u32 = 100;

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
        self.clock += elapsed;
        if !self.menus.is_empty() {
            return;
        }
        match &mut self.screen {
            Screen::Logo(_, until) if self.clock >= *until => self.show_title(),
            Screen::Story(_) => self.advance_story(elapsed),
            Screen::Arena(_, next) => {
                if let Some((recording, _)) = next.take_if(|(_, until)| self.clock >= *until) {
                    self.go_on_to(*recording);
                }
            }
            Screen::Level(play) => match play.driver {
                Driver::Players => self.advance_play(elapsed, inputs),
                Driver::Replay(_) => self.advance_replay(elapsed),
                Driver::Link(_) => self.advance_link(elapsed),
            },
            _ => {}
        }
    }

    pub(super) fn advance_story(&mut self, elapsed: Duration) {
        let Screen::Story(tale) = &mut self.screen else { return };
        self.stale |= !tale.story.is_idle();
        let mut problem = None;
        let destination = tale.story.advance(&self.assets, elapsed, |message| problem = Some(message));
        problem.into_iter().for_each(|message| self.report(message));
        match (destination, &self.screen) {
            (Some(Destination::Level(level)), Screen::Story(tale)) => {
                self.go_on_to(self.chapter(tale, level))
            }
            (Some(_), _) => self.show_title(),
            (None, _) => {}
        }
    }

    fn advance_play(&mut self, elapsed: Duration, inputs: Option<[Input; 2]>) {
        self.controls.advance(&self.settings, elapsed);
        self.stale = true;
        let Some(play) = self.play_mut() else { return };
        play.lag += elapsed;
        while let Some(play) = self.play_mut() {
            if let Some(outcome) = play.level.timeline.world().outcome() {
                return self.conclude(outcome);
            }
            let Some(lag) = play.lag.checked_sub(Self::TICK) else { return };
            play.lag = lag;
            if self.controls.holds(Action::Rewind) {
                self.rewind(REWIND_SPEED);
            } else if self.is_level_full() {
                return self.open(Page::Full);
            } else {
                self.run_tick(inputs);
            }
        }
    }

    /// Whether a save could not hold another tick.
    pub(super) fn is_level_full(&mut self) -> bool {
        self.play_mut().is_some_and(|play| {
            play.level.timeline.branch();
            play.level.timeline.recording().is_full()
        })
    }

    /// What the hands at this screen give the next tick, when they are those of `player`.
    pub(super) fn read_hands(&mut self, hands: usize, player: usize) -> Input {
        let ready = self.play().is_some_and(|play| play.level.timeline.world().is_ready_to_fire(player));
        self.controls.hands[hands]
            .next_input(self.settings.is_on(crate::ui::settings::Setting::HoldToFire), ready)
    }

    fn run_tick(&mut self, given: Option<[Input; 2]>) {
        let mut inputs = given.unwrap_or_else(|| [0, 1].map(|player| self.read_hands(player, player)));
        inputs[0].cheat = inputs[0].cheat.or(self.controls.cheat.take().filter(|_| self.cheats));
        let Screen::Level(play) = &mut self.screen else { return };
        let timeline = &mut play.level.timeline;
        inputs[timeline.world().players().len()..].fill(Input::default());
        if timeline.world().state.gore != self.settings.gore() {
            timeline.note(Note::ChangeGore(self.settings.gore()));
        }
        let shown_already = [0, 1].map(|player| {
            if given.is_none() && timeline.world().can_turn(player) { inputs[player].turn } else { 0 }
        });
        timeline.record(inputs);
        self.audio.play(&timeline.world().sounds, self.clock.saturating_sub(play.lag));

        let tick = timeline.tick();
        play.level.capture(shown_already);
        self.autosave_if_due(tick);
    }

    /// Writing a save takes longer as the log grows, so a very long level is saved less often.
    pub(super) fn autosave_if_due(&mut self, tick: u32) {
        if tick.is_multiple_of(AUTOSAVE_TICKS * (1 + tick / 25_000)) {
            self.autosave();
        }
    }

    /// Takes back some ticks of the level in play.
    pub(super) fn rewind(&mut self, ticks: u32) {
        let Some(play) = self.play_mut() else { return };
        play.level.timeline.seek(play.level.timeline.tick().saturating_sub(ticks));
        if ticks <= REWIND_SPEED {
            play.level.capture([0; 2])
        } else {
            play.level.cut()
        }
        self.controls.settle();
        self.audio.silence();
    }
}
