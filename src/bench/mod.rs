//! The benchmark, the same natively and as wasm. docs/performance.md has the method.
//!
//! Whatever is timed is also checked against the 1995 executable's digests, or for its likeness to frames
//! that are. Each figure is the best of several passes, because another program can only ever make a pass slower.

#[cfg(not(target_arch = "wasm32"))]
mod programs;
mod replays;
mod turn;

use std::collections::BTreeMap;
use std::hint::black_box;

use serde::Serialize;

use crate::art::rgba;
use crate::machine::digest;
use crate::replay::{Note, TICKS_PER_SECOND};
use crate::trace::Tracer;
use crate::trace::likeness::{Likeness, MOST_DIFFERENCE};
use crate::world::layout::Field;
use crate::{Game, GameData, Input, Replay, Size, View};
#[cfg(not(target_arch = "wasm32"))]
pub use programs::ProgramReport;
use turn::Turn;

/// A map, its tile, and what tests/oracle/turn.py prints for them.
const TURNS: [(&str, &str, u32); 3] =
    [("map1_1", "1", 0xf2c1f83e), ("map3_2", "2", 0xe8b3c3d9), ("map4_4", "3", 0xa97c9f11)];
/// What it prints for the same maps with `--game deluxe`.
const LATER_TURNS: [u32; 3] = [0x18b36d43, 0x0d3f3f90, 0xb57a11d0];
const TURN_PASSES: usize = 20;
const LARGE_TURN_PASSES: usize = 5;
const REPLAY_PASSES: usize = 3;
/// One sharp frame in this many is compared with the exact one.
const COMPARED_FRAMES: usize = 8;
const HOUR: u32 = 60 * 60 * TICKS_PER_SECOND;

/// Why there are no figures.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The data is not Gloom's.
    #[error("the benchmark needs Gloom's own data: {0}")]
    Game(#[from] crate::Error),
    /// The engine or the data is wrong.
    #[error("{0} differs from the 1995 executable; the benchmark needs Gloom's own data, unaltered")]
    Differs(String),
    /// The engine or Gloom Deluxe's data is wrong.
    #[error(
        "{0} differs from the later executable; the benchmark needs Gloom Deluxe and Zombie Massacre, unaltered"
    )]
    LaterDiffers(String),
}

/// The figures.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// A frame of a full turn at each map's start.
    pub turn_ms: BTreeMap<&'static str, f64>,
    /// The same by the later rasteriser in Gloom Deluxe's maps, if they were given.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub later_turn_ms: BTreeMap<&'static str, f64>,
    /// The same by the scalable renderer on all the machine's threads, at any size but the original's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub threaded_turn_ms: BTreeMap<&'static str, f64>,
    /// A palette look-up and a store for each pixel.
    pub floor_ms: f64,
    /// The mean of the replays' frames that fill the screen.
    pub frame_ms: f64,
    /// The mean of the slowest hundredth of them.
    pub slowest_frames_ms: f64,
    /// The mean of the replays' ticks.
    pub tick_us: f64,
    /// Reading and loading a save from an hour in one level.
    pub hour_save_ms: f64,
    /// Verifying an hour's run, made of the replays' levels one after another.
    pub hour_verify_ms: f64,
}

/// Runs the benchmark against a clock in milliseconds.
pub struct Bench<'a> {
    /// Gloom's own.
    pub data: &'a GameData,
    /// Gloom Deluxe's, as [`crate::trace::games::as_in_the_oracle`] makes it, to time the later rasteriser too.
    pub deluxe: Option<&'a GameData>,
    /// Of the frames. At any but the original's, the scalable renderer is timed.
    pub size: Size,
    /// How many threads the machine has. Only [`Report::threaded_turn_ms`] uses more than one.
    pub threads: usize,
    /// The clock.
    pub now: &'a dyn Fn() -> f64,
}

impl Bench<'_> {
    /// Calls `progress` with how much is done, from 0 to 1. If `turns_only`, the other figures are 0.
    pub fn run(&self, turns_only: bool, progress: impl Fn(f64)) -> Result<Report, Failure> {
        let mut report = Report::default();
        self.turns(&mut report)?;
        if !turns_only {
            self.replays(&mut report, progress)?;
            report.hour_save_ms = self.hour_save()?;
            report.hour_verify_ms = self.hour_verify()?;
        }
        Ok(report)
    }

    fn time(&self, work: impl FnOnce()) -> f64 {
        let start = (self.now)();
        work();
        (self.now)() - start
    }

    fn tracer(&self, text: &str) -> Result<(Tracer, Replay), crate::Error> {
        let replay = Replay::parse(text)?;
        let tracer = Tracer::each_level(self.data, &replay).next().expect("a replay has a level")?;
        Ok((tracer, replay))
    }

    fn turns(&self, report: &mut Report) -> Result<(), Failure> {
        report.floor_ms = f64::INFINITY;
        for ((map, tile, expected), later_expected) in TURNS.into_iter().zip(LATER_TURNS) {
            let header = format!("map {map}\ntile {tile}");
            let mut turn = Turn::new(self.data, &header, self.size, 1)?;
            let later = |data| Turn::new(data, &format!("game deluxe\n{header}"), self.size, 1);
            let mut later = self.deluxe.map(later).transpose()?;
            let has_threads = self.size != Size::ORIGINAL && self.threads > 1;
            let mut threaded =
                has_threads.then(|| Turn::new(self.data, &header, self.size, self.threads)).transpose()?;
            // They take turns, so that a change in the machine's speed does not change their ratios.
            for _ in 0..if self.size == Size::ORIGINAL { TURN_PASSES } else { LARGE_TURN_PASSES } {
                for turn in std::iter::once(&mut turn).chain(&mut later).chain(&mut threaded) {
                    turn.time(self.now);
                }
                report.floor_ms = report.floor_ms.min(self.floor());
            }
            let name = || format!("the turn in {map}");
            let best = |turn: Turn| turn.best_frame_ms(expected).ok_or_else(|| Failure::Differs(name()));
            report.turn_ms.insert(map, best(turn)?);
            report.threaded_turn_ms.extend(threaded.map(best).transpose()?.map(|best| (map, best)));
            if let Some(later) = later {
                let best =
                    later.best_frame_ms(later_expected).ok_or_else(|| Failure::LaterDiffers(name()))?;
                report.later_turn_ms.insert(map, best);
            }
        }
        Ok(())
    }

    fn floor(&self) -> f64 {
        // As long a run as the turn is timed in.
        let (frames, runs) = if self.size == Size::ORIGINAL { (64, 1) } else { (4, 8) };
        let palette: [u32; 256] = std::array::from_fn(|number| rgba(15 * number as u16));
        let mut random = fastrand::Rng::with_seed(1);
        let texels: Vec<u8> = (0..self.size.pixels()).map(|_| random.u8(..)).collect();
        let mut screen = vec![0; self.size.pixels()];
        let mut frame = || {
            let palette = black_box(&palette);
            for (pixel, &texel) in screen.iter_mut().zip(&texels) {
                *pixel = palette[usize::from(texel)];
            }
            black_box(&mut screen);
        };
        let mut run = || {
            for _ in 0..frames {
                frame();
            }
        };
        (0..runs).map(|_| self.time(&mut run)).fold(f64::INFINITY, f64::min) / f64::from(frames)
    }

    fn replays(&self, report: &mut Report, progress: impl Fn(f64)) -> Result<(), Failure> {
        let (mut frames, mut ticks, mut tick_time) = (Vec::new(), 0, 0.0);
        for (done, &(name, text, expected)) in replays::REPLAYS.iter().enumerate() {
            let (mut best_frames, mut best_ticks) = (Vec::new(), f64::INFINITY);
            for _ in 0..REPLAY_PASSES {
                let (mut tracer, replay) = self.tracer(text)?;
                best_ticks = best_ticks.min(self.time(|| tracer.timeline().seek(u32::MAX)));
                let ending = tracer.timeline().digest();
                tracer.timeline().seek(0);

                let times =
                    self.frames(&mut tracer, expected).filter(|_| tracer.timeline().digest() == ending);
                let times = times.ok_or_else(|| Failure::Differs(format!("the replay {name}")))?;
                // The 1995 windows have a ninth of the pixels, and would flatter the figures.
                if matches!(replay.picture.view, View::Deluxe | View::Wide) {
                    best_frames.resize(times.len(), f64::INFINITY);
                    for (best, time) in best_frames.iter_mut().zip(times) {
                        *best = time.min(*best);
                    }
                }
                ticks += tracer.tick();
            }
            frames.extend(best_frames);
            tick_time += best_ticks;
            progress((done + 1) as f64 / replays::REPLAYS.len() as f64);
        }
        frames.sort_by(|a: &f64, b| b.total_cmp(a));
        let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
        (report.frame_ms, report.slowest_frames_ms) = (mean(&frames), mean(&frames[..frames.len() / 100]));
        report.tick_us = 1000.0 * tick_time * REPLAY_PASSES as f64 / f64::from(ticks);
        Ok(())
    }

    /// The time of each of a replay's frames, unless its trace does not have the expected digest.
    fn frames(&self, tracer: &mut Tracer, expected: u32) -> Option<Vec<f64>> {
        let mut sharp =
            (self.size != Size::ORIGINAL).then(|| Likeness::new(tracer.timeline().world(), self.size));
        let (mut trace, mut times, mut difference) = (String::new(), Vec::new(), 0.0);
        let mut draw = |tracer: &mut Tracer| {
            let Some(sharp) = &mut sharp else { return times.push(self.time(|| tracer.draw())) };
            tracer.draw();
            let world = tracer.timeline().world();
            times.push(self.time(|| sharp.draw(world)));
            if times.len() % COMPARED_FRAMES == 1 {
                difference += sharp.difference(world);
            }
        };
        while let Some(line) = tracer.next_line_with(&mut draw) {
            trace += &(line + "\n");
        }
        trace += &(tracer.end_line() + "\n");
        let is_alike = difference < MOST_DIFFERENCE * times.len().div_ceil(COMPARED_FRAMES) as f64;
        (digest::of(trace.as_bytes()) == expected && is_alike).then_some(times)
    }

    /// The first half of the largest map's replay, and the rest of an hour turning and firing among all that
    /// it woke, with a new mouse movement on every tick.
    fn hour_save(&self) -> Result<f64, Failure> {
        let text = replays::REPLAYS.iter().find(|replay| replay.0 == "map3_4").expect("it is listed").1;
        let (mut tracer, mut save) = self.tracer(text)?;
        let timeline = tracer.timeline();
        timeline.seek(save.ticks() / 2);
        let mut random = fastrand::Rng::with_seed(1);
        let health = Field::named("hitpoints").expect("a replay can set it");
        while timeline.tick() < HOUR {
            if timeline.world().kits()[0].health < 100 {
                timeline.note(Note::Set { player: 0, field: health, value: 30000 });
            }
            let input = Input { turn: random.i16(-300..400), fire: random.u8(..8) == 0, ..Input::default() };
            timeline.record([input, Input::default()]);
        }
        save.recordings = vec![timeline.recording_so_far()];
        let (text, mut game) = (save.to_string(), Game::new(self.data.clone())?);
        let mut best = f64::INFINITY;
        for _ in 0..REPLAY_PASSES {
            let start = (self.now)();
            game.load(&Replay::parse(&text).map_err(crate::Error::from)?)?;
            best = best.min((self.now)() - start);
        }
        if game.state().tick == HOUR { Ok(best) } else { Err(Failure::Differs("the hour's save".to_owned())) }
    }

    /// The levels are not an honest run, but all of them are played and counted whatever the verdict.
    fn hour_verify(&self) -> Result<f64, Failure> {
        let mut levels = replays::REPLAYS.iter().filter(|replay| replay.0.starts_with("map")).cycle();
        let mut next = || Replay::parse(levels.next().expect("it cycles").1).map_err(crate::Error::from);
        let mut run = next()?;
        while run.ticks() < HOUR {
            run.recordings.extend(next()?.recordings);
        }
        let (game, mut best) = (Game::new(self.data.clone())?, f64::INFINITY);
        for _ in 0..REPLAY_PASSES {
            let start = (self.now)();
            let verdict = game.verify(&run)?;
            best = best.min((self.now)() - start);
            if verdict.levels.len() != run.recordings.len() {
                return Err(Failure::Differs("the hour's run".to_owned()));
            }
        }
        Ok(best)
    }
}
