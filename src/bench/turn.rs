//! A full turn on the spot at a level's start: a frame for each heading.

use crate::machine::digest;
use crate::trace::Tracer;
use crate::trace::likeness::{Likeness, MOST_DIFFERENCE};
use crate::world::layout::Field;
use crate::{GameData, Replay, Size};

const HEADINGS: i16 = 256;

pub struct Turn {
    tracer: Tracer,
    /// Draws in the tracer's place at any size but the original's.
    sharp: Option<Likeness>,
    heading: Field,
    /// Of all the exact frames of the first pass, which is not timed.
    digest: u32,
    /// The mean by which that pass's sharp frames differ from them.
    difference: f64,
    last_frame: Vec<u8>,
    /// For each run of headings that is timed as one.
    best_ms: Vec<f64>,
}

impl Turn {
    /// `header` is the lines of a replay that name the level.
    pub fn new(data: &GameData, header: &str, size: Size, threads: usize) -> Result<Self, crate::Error> {
        let replay = Replay::parse(&format!("gloom-replay 1\n{header}\n1 -"))?;
        let mut tracer = Tracer::each_level(data, &replay).next().expect("a replay has a level")?;
        tracer.timeline().step();
        let heading = Field::named("rot").expect("a replay can set it");
        let mut sharp = (size != Size::ORIGINAL).then(|| Likeness::new(tracer.timeline().world(), size));
        let (mut digest, mut difference) = (digest::new(), 0.0);
        for towards in 0..HEADINGS {
            tracer.timeline().world_mut().set_field(0, heading, towards);
            tracer.draw();
            digest.update(&tracer.frame_bytes());
            if let Some(sharp) = &mut sharp {
                sharp.renderer.options.threads = threads;
                sharp.draw(tracer.timeline().world());
                difference += sharp.difference(tracer.timeline().world()) / f64::from(HEADINGS);
            }
        }
        // A run is long enough for a browser's clock, and short enough that some pass of it is not interrupted.
        let best_ms = vec![f64::INFINITY; if sharp.is_some() { 64 } else { 1 }];
        let mut turn = Self {
            tracer,
            sharp,
            heading,
            digest: digest.finalize(),
            difference,
            last_frame: Vec::new(),
            best_ms,
        };
        turn.last_frame = turn.frame_bytes();
        Ok(turn)
    }

    fn frame_bytes(&self) -> Vec<u8> {
        match &self.sharp {
            Some(sharp) => bytemuck::cast_slice(&sharp.pixels).to_vec(),
            None => self.tracer.frame_bytes(),
        }
    }

    fn draw(&mut self, towards: i16) {
        self.tracer.timeline().world_mut().set_field(0, self.heading, towards);
        match &mut self.sharp {
            Some(sharp) => sharp.draw(self.tracer.timeline().world()),
            None => self.tracer.draw(),
        }
    }

    /// Makes one more pass, against a clock in milliseconds.
    pub fn time(&mut self, now: &dyn Fn() -> f64) {
        let length = HEADINGS / self.best_ms.len() as i16;
        for (run, first) in (0..HEADINGS).step_by(length as usize).enumerate() {
            let start = now();
            for towards in first..first + length {
                self.draw(towards);
            }
            self.best_ms[run] = self.best_ms[run].min(now() - start);
        }
    }

    /// A frame of the best pass, unless the frames do not have the expected digest, or look like those that do.
    pub fn best_frame_ms(&self, expected: u32) -> Option<f64> {
        let is_right = self.digest == expected
            && self.difference < MOST_DIFFERENCE
            && self.frame_bytes() == self.last_frame;
        is_right.then(|| self.best_ms.iter().sum::<f64>() / f64::from(HEADINGS))
    }
}
