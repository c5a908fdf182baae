//! Rate limits.

use std::time::Duration;

/// Lets a burst through, and after that one for each interval.
pub struct RateLimit {
    interval: Duration,
    burst: u32,
    /// When all that has been spent will have been earned back.
    repaid: Duration,
}

impl RateLimit {
    pub fn new(burst: u32, interval: Duration) -> Self {
        Self { interval, burst, repaid: Duration::ZERO }
    }

    /// False, and nothing is spent, if there is not that much left.
    pub fn spend(&mut self, count: u32, now: Duration) -> bool {
        let repaid = self.repaid.max(now) + self.interval * count;
        let allowed = repaid <= now + self.interval * self.burst;
        if allowed {
            self.repaid = repaid;
        }
        allowed
    }
}
