//! A full turn on the spot at a level's start: a frame for each heading.

use crate::machine::digest;
use crate::trace::Tracer;
use crate::world::layout::Field;
use crate::{GameData, Replay};

const HEADINGS: i16 = 256;

pub struct Turn {
    tracer: Tracer,
    heading: Field,
    /// Of all the frames of the first pass, which is not timed.
    digest: u32,
    last_frame: Vec<u8>,
    best_ms: f64,
}

impl Turn {
    /// `header` is the lines of a replay that name the level.
    pub fn new(data: &GameData, header: &str) -> Result<Self, crate::Error> {
        let replay = Replay::parse(&format!("gloom-replay 1\n{header}\n1 -"))?;
        let mut tracer = Tracer::each_level(data, &replay).next().expect("a replay has a level")?;
        tracer.timeline().step();
        let heading = Field::named("rot").expect("a replay can set it");
        let mut turn = Self { tracer, heading, digest: 0, last_frame: Vec::new(), best_ms: f64::INFINITY };
        let mut digest = digest::new();
        for towards in 0..HEADINGS {
            turn.draw(towards);
            turn.last_frame = turn.tracer.frame_bytes();
            digest.update(&turn.last_frame);
        }
        Ok(Self { digest: digest.finalize(), ..turn })
    }

    fn draw(&mut self, towards: i16) {
        self.tracer.timeline().world_mut().set_field(0, self.heading, towards);
        self.tracer.draw();
    }

    /// Makes one more pass, against a clock in milliseconds.
    pub fn time(&mut self, now: &dyn Fn() -> f64) {
        let start = now();
        for towards in 0..HEADINGS {
            self.draw(towards);
        }
        self.best_ms = self.best_ms.min(now() - start);
    }

    /// A frame of the best pass, unless the frames do not have the expected digest.
    pub fn best_frame_ms(&self, expected: u32) -> Option<f64> {
        let is_right = self.digest == expected && self.tracer.frame_bytes() == self.last_frame;
        is_right.then(|| self.best_ms / f64::from(HEADINGS))
    }
}
