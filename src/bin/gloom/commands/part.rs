//! A part of a replay, from one time to another.

use std::fmt;
use std::str::FromStr;

use anyhow::ensure;
use gloom::replay::TICKS_PER_SECOND;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Part {
    /// Start at this time: seconds (90 or 90.2), minutes and seconds (1:30), or ticks (2250t)
    #[arg(long, value_name = "TIME")]
    from: Option<Time>,
    /// Stop at this time, or at the replay's end if that comes first
    #[arg(long, value_name = "TIME")]
    to: Option<Time>,
}

impl Part {
    /// Fails if a replay of this many ticks has nothing in the part.
    pub fn check(self, ticks: u32) -> anyhow::Result<()> {
        if let Some(to) = self.to {
            ensure!(to.0 > self.start(), "--to {to} must be later than the start, {}", Time(self.start()));
        }
        if let Some(from) = self.from {
            ensure!(from.0 < ticks, "--from {from} must be earlier than the replay's end, {}", Time(ticks));
        }
        Ok(())
    }

    /// Whether it is all of the replay, because no time was given.
    pub fn is_whole(self) -> bool {
        self.from.or(self.to).is_none()
    }

    /// How many ticks come before it.
    pub fn start(self) -> u32 {
        self.from.map_or(0, |from| from.0)
    }

    /// Its last tick, in a replay of this many.
    pub fn end(self, ticks: u32) -> u32 {
        self.to.map_or(ticks, |to| to.0.min(ticks))
    }

    /// Whether a frame of this tick comes before it. Only a whole replay has frames from before its first tick.
    pub fn starts_after(self, tick: u32) -> bool {
        !self.is_whole() && tick <= self.start()
    }
}

/// In ticks, counted through all of a replay's levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Time(u32);

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ticks = match text.strip_suffix('t') {
            Some(ticks) => ticks.parse().ok(),
            None => seconds(text.strip_suffix('s').unwrap_or(text))
                .map(|seconds| (seconds * f64::from(TICKS_PER_SECOND)).round() as u32),
        };
        ticks.map(Self).ok_or("a time is seconds (90 or 90.2), minutes and seconds (1:30), or ticks (2250t)")
    }
}

/// Reads `90.5`, `1:30.5` or `1:01:30.5`.
fn seconds(text: &str) -> Option<f64> {
    let fields: Vec<&str> = text.split(':').collect();
    (0..).zip(&fields).try_fold(0.0, |total, (place, field)| {
        let is_last = place + 1 == fields.len();
        let is_number = field.bytes().all(|byte| byte.is_ascii_digit() || (byte == b'.' && is_last));
        let number: f64 = field.parse().ok().filter(|_| is_number && place < 3)?;
        (place == 0 || number < 60.0).then_some(60.0 * total + number)
    })
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        gloom::Time(self.0).fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::Time;

    #[test]
    fn a_time_is_read_in_every_form() {
        for text in ["90", "90s", "90.0", "1:30", "01:30.01", "0:01:30", "2250t"] {
            assert_eq!(text.parse(), Ok(Time(2250)), "{text}");
        }
        assert_eq!(["0.04", ".4", "1:00:00"].map(str::parse), [1, 10, 90_000].map(|ticks| Ok(Time(ticks))));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "-1", "1e3", "inf", "1:60", "1:", ":30", "1.5:00", "1:0:0:0", "1,5", "1.5t", "5m"] {
            assert!(text.parse::<Time>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_time_is_read_as_it_is_written() {
        for ticks in (0..100_000).step_by(37) {
            assert_eq!(Time(ticks).to_string().parse(), Ok(Time(ticks)));
        }
    }
}
