//! A level on the screen, and what moves it on: the players here, a replay or a remote link.

mod linked;
mod watched;

use std::ops::Range;
use std::time::Duration;

pub use linked::LinkedLevel;
pub use watched::WatchedReplay;

use super::Game;
use super::sound::SoundQueue;
use crate::replay::{Note, Recording, Timeline};
use crate::scene::WHOLE;
use crate::ui::level::Level;
use crate::ui::settings::Settings;
use crate::world::{Gore, Input, Outcome, World};

/// Ticks undone for each that passes while rewinding.
pub const REWIND_SPEED: u32 = 2;

pub struct LevelScreen {
    pub level: Level,
    driver: Driver,
    /// Time towards the next tick.
    lag: Duration,
    /// The attempts at this level that restarts have cut short, the latest last.
    attempts: Vec<Attempt>,
}

pub enum Driver {
    /// The players at this screen.
    Players,
    Replay(WatchedReplay),
    Link(LinkedLevel),
}

/// An attempt at the level that a restart cut short.
pub struct Attempt {
    pub recording: Recording,
    /// Its entry in the list of recent games.
    pub key: Option<String>,
    /// How much of its run may be someone else's play.
    pub borrowed_ticks: u32,
}

impl LevelScreen {
    pub fn new(timeline: Timeline, driver: Driver, settings: &Settings) -> Self {
        Self { level: Level::new(timeline, settings), driver, lag: Duration::ZERO, attempts: Vec::new() }
    }

    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// Whether the players at this screen drive it alone, and so may rewind it.
    pub fn is_local(&self) -> bool {
        matches!(self.driver, Driver::Players)
    }

    /// Whether its replay or its link has stopped it, with no menu.
    pub fn is_held(&self) -> bool {
        match &self.driver {
            Driver::Players => false,
            Driver::Replay(watched) => watched.is_held(),
            Driver::Link(linked) => linked.is_held(),
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.level.timeline
    }

    pub fn world(&self) -> &World {
        self.level.timeline.world()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.world().outcome()
    }

    /// The players who have a window.
    pub fn seats(&self) -> Range<usize> {
        let players = self.world().players().len();
        let followed = self.watched().and_then(|watched| watched.followed).filter(|&seat| seat < players);
        match self.linked().map(LinkedLevel::seat).or(followed) {
            Some(seat) => seat..seat + 1,
            None => 0..players,
        }
    }

    /// Goes from the controls at this screen to the players whom they steer.
    pub fn by_player<T: Default>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.seats().start == 0 { [first, second] } else { [T::default(), first] }
    }

    pub fn is_waiting_for_fire(&self, seat: usize) -> bool {
        let world = self.world();
        self.watched().is_none() && world.mem[world.players()[seat]].is_waiting_to_restart()
    }

    /// How far it is towards the next tick, of [`WHOLE`].
    pub fn part_of_tick(&self) -> u32 {
        (self.lag.as_micros() as u64 * u64::from(WHOLE) / Game::TICK.as_micros() as u64) as u32
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        self.lag += elapsed;
    }

    /// Uses up a tick's time, if that much has passed.
    pub fn take_due_tick(&mut self) -> bool {
        let is_due = self.lag >= Game::TICK;
        if is_due {
            self.lag -= Game::TICK;
        }
        is_due
    }

    /// Drops what has been rewound, and says whether a save could not hold another tick.
    pub fn is_full(&mut self) -> bool {
        self.level.timeline.branch();
        self.timeline().recording().is_full()
    }

    /// Has the ticks from the next on use this violence model.
    pub fn set_gore(&mut self, gore: Gore) {
        if self.world().state.gore != gore {
            self.level.timeline.note(Note::ChangeGore(gore));
        }
    }

    /// Runs a new tick. `is_turning_shown` says that frames have shown the inputs' analogue turning already.
    pub fn run_tick(
        &mut self,
        mut inputs: [Input; 2],
        is_turning_shown: bool,
        sound: &mut SoundQueue,
        now: Duration,
    ) {
        inputs[self.world().players().len()..].fill(Input::default());
        let shown_turns = [0, 1].map(|player| {
            if is_turning_shown && self.world().can_turn(player) { inputs[player].turn } else { 0 }
        });
        self.level.timeline.record(inputs);
        sound.play(&self.world().sounds, now.saturating_sub(self.lag));
        self.level.hear();
        self.level.capture(shown_turns);
    }

    pub fn rewind(&mut self, ticks: u32) {
        self.level.timeline.seek(self.timeline().tick().saturating_sub(ticks));
        if ticks <= REWIND_SPEED { self.level.capture([0; 2]) } else { self.level.cut() }
    }

    /// Jumps to a tick, with nothing left on the screen from before.
    pub fn seek(&mut self, tick: u32) {
        self.level.timeline.seek(tick);
        self.level.cut();
        self.wipe_huds();
    }

    /// Takes the blood off the screen.
    pub fn wipe_huds(&mut self) {
        for hud in &mut self.level.huds {
            hud.wipe();
        }
    }

    pub fn has_attempts(&self) -> bool {
        !self.attempts.is_empty()
    }

    pub fn replace_attempts(&mut self, attempts: Vec<Attempt>) -> Vec<Attempt> {
        std::mem::replace(&mut self.attempts, attempts)
    }
}
