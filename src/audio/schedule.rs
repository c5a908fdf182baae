//! When effects start.
//!
//! The game runs its ticks in bunches, whenever the display wants a frame, so effects arrive unevenly. Each
//! carries its tick's time, and starts a steady offset after it. The two clocks are never told about each
//! other: the offset is learnt, grows when an effect comes too late for it, and shrinks gently.

use std::collections::VecDeque;

use super::effects::Effect;

const CAPACITY: usize = 128;
/// In seconds: a longer wait means that the game's clock has jumped.
const LONGEST_WAIT: f64 = 0.15;
/// In seconds: after this long without an effect, there is no rhythm to keep.
const LULL: f64 = 0.5;
/// In seconds: the most by which the offset shrinks from one tick's effects to the next's.
const LARGEST_NUDGE: f64 = 0.002;

/// The effects that are yet to start.
pub struct Schedule {
    frame_rate: f64,
    /// In seconds: how long an effect waits when it sets the offset, so that slower ones are still in time.
    pub slack: f64,
    /// Frames played.
    now: u64,
    last: Option<Last>,
    waiting: VecDeque<(u64, Effect)>,
}

/// The latest effect, whose two times give the offset.
#[derive(Clone, Copy)]
struct Last {
    at: f64,
    /// In seconds on the mixer's clock.
    due: f64,
}

impl Schedule {
    pub fn new(frame_rate: u32) -> Self {
        let waiting = VecDeque::with_capacity(CAPACITY);
        Self { frame_rate: frame_rate.into(), slack: 0.0, now: 0, last: None, waiting }
    }

    pub fn add(&mut self, effect: Effect, at: f64) {
        let now = self.now as f64 / self.frame_rate;
        let wait = match self.last.filter(|last| now - last.due < LULL) {
            Some(last) if last.at == at => (last.due - now).max(0.0),
            Some(last) => self.adjust(last.due + (at - last.at) - now),
            None => self.slack,
        };
        self.last = Some(Last { at, due: now + wait });
        if self.waiting.len() < CAPACITY {
            self.waiting.push_back((self.now + (wait * self.frame_rate + 0.5) as u64, effect));
        }
    }

    /// How long to wait, given how long the present offset says.
    fn adjust(&self, wait: f64) -> f64 {
        if !(-LONGEST_WAIT..LONGEST_WAIT).contains(&wait) {
            return self.slack;
        }
        wait.max(0.0) - ((wait - self.slack) / 8.0).clamp(0.0, LARGEST_NUDGE)
    }

    /// The next effect, if its time has come.
    pub fn take_due(&mut self) -> Option<Effect> {
        self.waiting.pop_front_if(|(due, _)| *due <= self.now).map(|(_, effect)| effect)
    }

    /// The frames until the next effect, once those that are due have been taken.
    pub fn frames_to_next(&self) -> usize {
        self.waiting.front().map_or(usize::MAX, |(due, _)| (due - self.now) as usize)
    }

    pub fn advance(&mut self, frames: usize) {
        self.now += frames as u64;
    }

    /// Forgets the offset.
    pub fn resynchronise(&mut self) {
        self.last = None;
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.resynchronise();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The millisecond at which each effect starts, given its arrival and its tick's time in milliseconds.
    fn starts(slack: f64, effects: &[(i64, i64)]) -> Vec<i64> {
        let mut schedule = Schedule { slack, ..Schedule::new(1000) };
        let mut starts = Vec::new();
        for now in 0..effects.last().unwrap().0 + 200 {
            for (_, at) in effects.iter().filter(|(arrival, _)| *arrival == now) {
                schedule.add(Effect::default(), *at as f64 / 1000.0);
            }
            starts.extend(std::iter::from_fn(|| schedule.take_due()).map(|_| now));
            schedule.advance(1);
        }
        starts
    }

    #[test]
    fn rapid_fire_is_even_at_any_frame_rate() {
        for hz in [24.0, 30.0, 60.0, 75.0, 144.0, 240.0] {
            let next_frame = |at: i64| ((at as f64 * hz / 1000.0).ceil() * 1000.0 / hz) as i64;
            let effects: Vec<_> = (0..100).map(|shot| shot * 120).map(|at| (next_frame(at), at)).collect();
            let starts = starts(0.02, &effects);
            assert_eq!(starts.len(), 100);
            // Below 50 Hz a frame outlasts the slack, and the first shots teach the offset.
            let settled = if hz < 50.0 { 8 } else { 0 };
            let worst =
                starts[settled..].windows(2).map(|pair| (pair[1] - pair[0] - 120).abs()).max().unwrap();
            assert!(worst <= if hz < 50.0 { 6 } else { 0 }, "{worst} ms uneven at {hz} Hz");
        }
    }

    #[test]
    fn a_game_in_step_with_the_mixer_has_no_delay() {
        let effects = [(0, 5000), (0, 5000), (40, 5040), (200, 5200), (2000, 7000)];
        assert_eq!(starts(0.0, &effects), [0, 0, 40, 200, 2000]);
    }

    #[test]
    fn the_games_clock_may_stall_and_jump() {
        let effects = [(0, 0), (300, 40), (340, 9000), (380, 9040), (420, -70_000), (460, -69_960)];
        assert_eq!(starts(0.02, &effects), [20, 320, 360, 400, 440, 480]);
    }

    #[test]
    fn the_delay_from_a_slow_frame_wears_off() {
        let effects: Vec<_> = (0..100).map(|n| (n * 120 + if n == 1 { 100 } else { 0 }, n * 120)).collect();
        let starts = starts(0.02, &effects);
        assert_eq!(starts[2] - effects[2].0, 98);
        assert_eq!(starts[99] - effects[99].0, 20);
    }
}
