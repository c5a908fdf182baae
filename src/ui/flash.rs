//! Keeps the damage flash to three a second, the most that WCAG 2.3.1 allows.

use std::time::Duration;

use crate::art::Tint;
use crate::scene::Camera;

/// No flash starts this soon after one has started or ended. It is a little over a third of a second.
const CALM: Duration = Duration::from_millis(340);

/// It counts real time and not ticks, so it holds at any speed and while rewinding.
/// Two players' windows share the limit, because each player sees both.
#[derive(Default)]
pub struct FlashLimit {
    is_red: [bool; 2],
    calm_until: Duration,
}

impl FlashLimit {
    /// Takes the red out of the cameras in which it would come too soon.
    pub fn apply(&mut self, cameras: &mut [Camera], now: Duration) {
        let may_start = now >= self.calm_until;
        for (camera, was_red) in cameras.iter_mut().zip(&mut self.is_red) {
            if camera.tint == Tint::Red && !*was_red && !may_start {
                camera.tint = Tint::Normal;
            }
            let is_red = camera.tint == Tint::Red;
            if std::mem::replace(was_red, is_red) != is_red {
                self.calm_until = now + CALM;
            }
        }
    }
}
