//! Waits for the button, axis or hat that a player wants to bind.

use std::time::Duration;

use super::sensor::{Axis, Sensor};
use super::source::Source;

/// An axis that has kept still for this long has been let go of, and is not just passing the middle.
const SETTLED: Duration = Duration::from_millis(250);
const TREMOR: f32 = 0.08;
const MIDDLE: f32 = 0.3;
const FAR: f32 = 0.7;

pub struct Listener {
    /// Those that have been down since before it began.
    held: Vec<bool>,
    paths: Vec<Path>,
}

/// Where an axis has been. Only where it ends tells what it is: a trigger or a hat may report 0 until it is touched.
struct Path {
    start: f32,
    lowest: f32,
    highest: f32,
    /// The last of a hat's main directions that it could have meant.
    direction: Option<u8>,
    resting_place: f32,
    stillness: Duration,
}

impl Path {
    fn new(axis: &Axis) -> Self {
        let start = axis.value;
        Self {
            start,
            lowest: start,
            highest: start,
            direction: None,
            resting_place: start,
            stillness: Duration::ZERO,
        }
    }

    fn follow(&mut self, number: u8, axis: &Axis, elapsed: Duration) -> Option<Source> {
        let value = axis.value;
        (self.lowest, self.highest) = (self.lowest.min(value), self.highest.max(value));
        if (value - self.resting_place).abs() > TREMOR {
            (self.resting_place, self.stillness) = (value, Duration::ZERO);
            let direction = axis.eighth().filter(|eighth| eighth % 2 == 0).map(|eighth| eighth / 2);
            self.direction = direction.or(self.direction);
        } else {
            self.stillness += elapsed;
        }
        if axis.is_hat {
            return self.direction.map(|direction| Source::Hat(number, direction));
        }
        let is_positive = match value {
            _ if self.stillness < SETTLED => return None,
            // A trigger, or a pedal that rests at the other end.
            _ if value < -FAR && self.start < FAR && self.highest > FAR => true,
            _ if value > FAR && self.start > FAR && self.lowest < -FAR => false,
            _ if value.abs() > MIDDLE => return None,
            _ if self.start.abs() < FAR && self.highest.max(-self.lowest) > FAR => {
                self.highest > -self.lowest
            }
            // It may have been held at the start.
            _ => {
                (self.start, self.lowest, self.highest) = (value, value, value);
                return None;
            }
        };
        Some(Source::Axis(number, is_positive))
    }
}

impl Listener {
    pub fn new(sensor: &Sensor) -> Self {
        Self { held: sensor.buttons.clone(), paths: sensor.axes.iter().map(Path::new).collect() }
    }

    /// `elapsed` is the time since the last reading.
    pub fn hear(&mut self, sensor: &Sensor, elapsed: Duration) -> Option<Source> {
        for (number, (held, &is_down)) in (0..).zip(self.held.iter_mut().zip(&sensor.buttons)) {
            if is_down && !*held {
                return Some(Source::Button(number));
            }
            *held = is_down;
        }
        let mut paths = (0..).zip(self.paths.iter_mut().zip(&sensor.axes));
        paths.find_map(|(number, (path, axis))| path.follow(number, axis, elapsed))
    }
}
