//! Lets a joystick with only two buttons open the menu.

use std::time::Duration;

use super::super::Pad;
use super::role::Role;

const HOLD: Duration = Duration::from_secs(1);

/// Fire and side-step, held together with the stick at rest, which is rare in a fight.
#[derive(Default)]
pub struct Chord {
    held: Option<Duration>,
}

fn button(role: Role) -> u32 {
    1 << role.row().buttons[0]
}

impl Chord {
    /// Presses the menu's button too, once it has been held for long enough. `elapsed` is the time since the last call.
    pub fn follow(&mut self, pad: &mut Pad, elapsed: Duration) {
        let is_held = *pad == Pad { buttons: button(Role::Fire) | button(Role::Strafe), ..Pad::default() };
        self.held = is_held.then(|| self.held.map_or(Duration::ZERO, |held| held.saturating_add(elapsed)));
        if self.held >= Some(HOLD) {
            pad.buttons |= button(Role::Menu);
        }
    }
}
