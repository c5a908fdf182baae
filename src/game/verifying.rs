//! The verdict on a replay.

use std::sync::Arc;

use super::{Error, Game};
use crate::replay::Replay;
use crate::runs::{Verdict, Verifier};

impl Game {
    /// Plays a run in a world of its own, and says whether it is honest and played to the exit.
    ///
    /// It fails only for a run that needs other game data.
    ///
    /// ```
    /// use gloom::{Fault, Game, GameData, Replay};
    ///
    /// let run = Replay::parse("gloom-replay 1\nmap map1_1\n9 U\n1 !X")?;
    /// let verdict = Game::new(GameData::builtin())?.verify(&run)?;
    /// let objection = verdict.objection.expect("the level was skipped");
    /// assert_eq!((objection.fault, objection.tick), (Fault::CheatKey, 10));
    /// # Ok::<(), gloom::Error>(())
    /// ```
    pub fn verify(&self, run: &Replay) -> Result<Verdict, Error> {
        self.check_data(run)?;
        Ok(Verifier::new(Arc::new(run.clone()), &self.assets).finish(&self.assets))
    }
}
