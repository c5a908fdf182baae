//! One linked level: its pace, its input log, and the checks that both sides are playing the same game.

use std::collections::VecDeque;
use std::time::Duration;

use gloom::{Game, Speed};

use crate::linked_game::{Command, LinkedGame};
use crate::rollback::{Rollback, Step, WINDOW};
use crate::wire::{Check, LevelId, Message, Packet};

/// The states are compared this many ticks apart.
const CHECK_TICKS: usize = 10;
/// A level that needs more repairs than this is given up.
const MAX_REPAIRS: u8 = 5;
/// A longer frame was a stall, and the game does not race to catch up with it.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A side that is more ticks ahead than this slows down.
const TOLERATED_LEAD: f32 = 0.75;

/// What a comparison of checks has found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CheckResult {
    /// Both sides have the level ended, in the same state.
    Ended,
    /// They differed by this tick, and the level has been played again from its entry.
    Repaired(u32),
    BeyondRepair,
}

pub struct LevelSync {
    pub id: LevelId,
    /// The digest of its entry.
    pub entry: u32,
    speed: Speed,
    rollback: Rollback,
    /// Both players' inputs for every tick. The last few are guesses.
    log: Vec<[u32; 2]>,
    /// One for every [`CHECK_TICKS`] of the log.
    checks: Vec<Check>,
    /// How many of those have been sent, and how many found equal.
    sent: usize,
    agreed: usize,
    /// The other side's checks, from the first that is not agreed.
    theirs: VecDeque<Check>,
    repairs: u8,
    /// Time towards the next tick.
    lag: Duration,
    /// A running average of [`Rollback::ahead`].
    ahead: f32,
    /// For how long no tick could run, for want of the other side's inputs.
    pub waited: Duration,
}

impl LevelSync {
    pub fn new(id: LevelId, entry: u32, speed: Speed, seat: usize) -> Self {
        Self {
            id,
            entry,
            speed,
            rollback: Rollback::new(id, seat),
            log: Vec::new(),
            checks: Vec::new(),
            sent: 0,
            agreed: 0,
            theirs: VecDeque::new(),
            repairs: 0,
            lag: Duration::ZERO,
            ahead: 0.0,
            waited: Duration::ZERO,
        }
    }

    /// Runs the ticks that fall due, and returns the packet to send if there were any.
    pub fn advance(&mut self, game: &mut impl LinkedGame, elapsed: Duration) -> Option<Packet> {
        let elapsed = self.speed.game_time(if elapsed > LONGEST_FRAME { Game::TICK } else { elapsed });
        // The side that is ahead does all the guessing, so it lets the other catch up.
        self.lag += if self.ahead > TOLERATED_LEAD { elapsed * 9 / 10 } else { elapsed };
        let is_due = self.lag >= Game::TICK;
        while let Some(lag) = self.lag.checked_sub(Game::TICK) {
            self.lag = lag;
            for step in self.rollback.tick(|| game.command(Command::ReadInput).value) {
                self.apply(game, step);
            }
            self.ahead += (self.rollback.ahead() - self.ahead) / 8.0;
            let waited = self.waited + self.speed.real_time(Game::TICK);
            self.waited = if self.rollback.is_waiting() { waited } else { Duration::ZERO };
        }
        is_due.then(|| self.rollback.packet())
    }

    /// How long ago the last tick fell.
    pub fn lag(&self) -> Duration {
        if self.rollback.is_waiting() { Game::TICK } else { self.lag }
    }

    pub fn receive_packet(&mut self, packet: Packet) {
        self.rollback.receive(packet);
    }

    /// Drops a check from before the last repair, or of a tick that the other side cannot have confirmed.
    pub fn receive_check(&mut self, repairs: u8, check: Check) {
        let is_possible = self.agreed + self.theirs.len() < (self.log.len() + WINDOW as usize) / CHECK_TICKS;
        if repairs == self.repairs && is_possible {
            self.theirs.push_back(check);
        }
    }

    /// Sends the checks that no rollback can change any more, and compares them with the other side's.
    ///
    /// Both sides compare the same pairs in the same order, so they come to the same result.
    pub fn compare(
        &mut self,
        game: &mut impl LinkedGame,
        mut send: impl FnMut(Message),
    ) -> Option<CheckResult> {
        while self.sent < self.rollback.confirmed() as usize / CHECK_TICKS {
            send(Message::Check { id: self.id, repairs: self.repairs, check: self.checks[self.sent] });
            self.sent += 1;
        }
        while self.agreed < self.sent {
            let theirs = self.theirs.pop_front()?;
            if theirs != self.checks[self.agreed] {
                return Some(self.repair(game));
            }
            self.agreed += 1;
            if theirs.ended {
                return Some(CheckResult::Ended);
            }
        }
        None
    }

    fn repair(&mut self, game: &mut impl LinkedGame) -> CheckResult {
        if self.repairs == MAX_REPAIRS {
            return CheckResult::BeyondRepair;
        }
        self.repairs += 1;
        self.sent = self.agreed;
        self.theirs.clear();
        let log = std::mem::take(&mut self.log);
        self.apply(game, Step::Undo(0));
        for inputs in log {
            self.apply(game, Step::Run(inputs));
        }
        CheckResult::Repaired(((self.agreed + 1) * CHECK_TICKS) as u32)
    }

    fn apply(&mut self, game: &mut impl LinkedGame, step: Step) {
        match step {
            Step::Undo(tick) => {
                game.command(Command::Undo(tick));
                self.log.truncate(tick as usize);
                self.checks.truncate(tick as usize / CHECK_TICKS);
            }
            Step::Run(inputs) => {
                game.command(Command::Run(inputs));
                self.log.push(inputs);
                if self.log.len().is_multiple_of(CHECK_TICKS) {
                    let reply = game.command(Command::DigestState);
                    self.checks.push(Check { digest: reply.value, ended: reply.has_ended });
                }
            }
        }
    }
}
