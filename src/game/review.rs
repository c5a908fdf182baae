//! Plays a watched replay a second time, a little at a time, for its bar's marks and its verdict.

use std::sync::Arc;

use serde::Serialize;

use super::Game;
use super::host::Reviewing;
use crate::replay::Replay;
use crate::runs::{Verdict, Verifier};

/// What a mark stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// A level starts.
    Level,
    /// A player dies.
    Death,
    /// A monster does.
    Kill,
}

/// A moment of a replay that its bar shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Mark {
    /// What happens.
    pub kind: MarkKind,
    /// Counted through all the levels.
    pub tick: u32,
}

/// A replay that is being gone through, in a world of its own.
pub struct Review {
    replay: Arc<Replay>,
    verifier: Verifier,
    /// The tick at which the present level starts.
    level_start: u32,
    /// The deaths and the kills of that level that have been marked. `None` between levels.
    marked: Option<[u32; 2]>,
    marks: Vec<Mark>,
}

impl Review {
    /// The marks that have been found since the last call, in order.
    pub fn take_marks(&mut self) -> Vec<Mark> {
        std::mem::take(&mut self.marks)
    }

    /// It is final once [`Reviewing::advance_review`] has returned false.
    pub fn verdict(&self) -> &Verdict {
        self.verifier.verdict()
    }

    /// Marks what the verifier's last step has done.
    fn mark(&mut self) {
        let Some(world) = self.verifier.world() else { return self.marked = None };
        let marked = self.marked.get_or_insert_with(|| {
            let earlier = &self.replay.recordings[..self.verifier.level()];
            self.level_start = earlier.iter().map(|recording| recording.log.ticks()).sum();
            self.marks.push(Mark { kind: MarkKind::Level, tick: self.level_start });
            [0; 2]
        });
        let (counts, tick) = (world.state.tally.together(), self.level_start + world.state.tick);
        let now = [(MarkKind::Death, counts.deaths), (MarkKind::Kill, counts.kills)];
        for (marked, (kind, count)) in marked.iter_mut().zip(now) {
            self.marks.extend((*marked..count).map(|_| Mark { kind, tick }));
            *marked = count;
        }
    }
}

impl Reviewing for Game {
    fn review_replay(&self) -> Option<Review> {
        let replay = Arc::clone(self.flow.watched()?.replay());
        let verifier = Verifier::new(Arc::clone(&replay), &self.assets);
        Some(Review { replay, verifier, level_start: 0, marked: None, marks: Vec::new() })
    }

    fn advance_review(&self, review: &mut Review, ticks: u32) -> bool {
        for _ in 0..ticks {
            let loads_level = review.verifier.world().is_none();
            if !review.verifier.step(&self.assets) {
                return false;
            }
            review.mark();
            // That takes as long as thousands of ticks.
            if loads_level {
                break;
            }
        }
        true
    }
}
