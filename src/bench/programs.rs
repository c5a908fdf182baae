//! What a [`Simulation`] costs, over the inputs of the reference replays.

use std::hint::black_box;

use serde::Serialize;

use super::{Bench, Failure, replays};
use crate::machine::Mem;
use crate::replay::Timeline;
use crate::{Game, Input, Replay, Simulation, Snapshot};

const PASSES: usize = 5;
/// Between two snapshots.
const SNAPSHOT_TICKS: usize = 25;

/// The figures, in microseconds.
#[derive(Debug, Default, Serialize)]
pub struct ProgramReport {
    /// The mean tick of the world alone, with no log.
    pub tick_us: f64,
    /// The mean [`Simulation::step`], over the same ticks.
    pub step_us: f64,
    /// The largest ratio of those two in any one replay.
    pub worst_step_ratio: f64,
    /// The mean [`Simulation::snapshot`] in the replay in which that is slowest. All of a replay's are kept.
    pub snapshot_us: f64,
    /// The same for [`Simulation::restore`], among those snapshots in a random order.
    pub restore_us: f64,
}

impl Bench<'_> {
    /// Times what programs use. Calls `progress` with how much is done, from 0 to 1.
    pub fn programs(&self, progress: impl Fn(f64)) -> Result<ProgramReport, Failure> {
        let (mut report, mut ticks) = (ProgramReport::default(), 0);
        for (done, &(name, text, _)) in replays::REPLAYS.iter().enumerate() {
            let (mut timeline, mut simulation, inputs) = self.after_first_tick(text)?;
            let (first, start) = (timeline.world().snapshot(), simulation.snapshot());
            let mut best = [f64::INFINITY; 4];
            // They take turns, so that a change in the machine's speed does not change their ratio.
            for _ in 0..PASSES {
                let world = timeline.world_mut();
                world.restore(&first);
                let ticking = self.time(|| inputs.iter().for_each(|&inputs| world.tick(inputs)));
                simulation.restore(&start)?;
                let stepping =
                    self.time(|| inputs.iter().for_each(|&inputs| _ = black_box(simulation.step(inputs))));
                let [snapshot, restore] = self.snapshots(&mut simulation, &start, &inputs)?;
                for (best, time) in best.iter_mut().zip([ticking, stepping, snapshot, restore]) {
                    *best = best.min(1000.0 * time);
                }
            }
            // After all those restores, its run must still lead to where the world alone has come.
            let run = simulation.replay().expect("it is short").recordings.remove(0);
            let mut again = Timeline::new(Mem::new(), self.data, run).map_err(crate::Error::from)?;
            if !again.play_to_end() || again.digest() != timeline.digest() {
                return Err(Failure::Differs(format!("the simulation of {name}")));
            }
            let [ticking, stepping, snapshot, restore] = best;
            ticks += inputs.len();
            report.tick_us += ticking;
            report.step_us += stepping;
            report.worst_step_ratio = report.worst_step_ratio.max(stepping / ticking);
            report.snapshot_us = report.snapshot_us.max(snapshot);
            report.restore_us = report.restore_us.max(restore);
            progress((done + 1) as f64 / replays::REPLAYS.len() as f64);
        }
        Ok(ProgramReport {
            tick_us: report.tick_us / ticks as f64,
            step_us: report.step_us / ticks as f64,
            ..report
        })
    }

    /// A replay's level twice over, and its inputs from there until the level ends. Its later `set` lines are left out.
    fn after_first_tick(&self, text: &str) -> Result<(Timeline, Simulation, Vec<[Input; 2]>), crate::Error> {
        let mut replay = Replay::parse(text)?;
        let log = replay.recordings[0].log.clone();
        replay.recordings[0].log.truncate(0);
        replay.recordings[0].log.push(1, Default::default());
        let mut game = Game::new(self.data.clone())?;
        game.load(&replay)?;
        let mut timeline = Timeline::new(Mem::new(), self.data, replay.recordings.remove(0))?;
        timeline.play_to_end();

        let mut trial = game.simulation()?;
        let inputs = (2..).map_while(|tick| {
            let inputs = log.inputs(tick).filter(|_| trial.outcome().is_none())?;
            trial.step(inputs);
            Some(inputs)
        });
        Ok((timeline, game.simulation()?, inputs.collect()))
    }

    /// The mean time of a snapshot, and of a restore. It leaves the simulation at the end of the inputs.
    fn snapshots(
        &self,
        simulation: &mut Simulation,
        start: &Snapshot,
        inputs: &[[Input; 2]],
    ) -> Result<[f64; 2], crate::Error> {
        simulation.restore(start)?;
        let (mut kept, mut taking) = (Vec::with_capacity(inputs.len()), 0.0);
        for stretch in inputs.chunks(SNAPSHOT_TICKS) {
            stretch.iter().for_each(|&inputs| _ = simulation.step(inputs));
            taking += self.time(|| kept.push(simulation.snapshot()));
        }
        let others = kept.len() - 1;
        fastrand::Rng::with_seed(1).shuffle(&mut kept[..others]);
        let mut restored = Ok(());
        let restoring =
            self.time(|| restored = kept.iter().try_for_each(|snapshot| simulation.restore(snapshot)));
        restored.map(|()| [taking, restoring].map(|time| time / kept.len() as f64))
    }
}
