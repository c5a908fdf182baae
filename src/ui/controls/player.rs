//! Turns what one player holds and taps into a tick's [`Input`].

use super::Action;
use crate::world::Input;

/// A set of [`Action`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Actions(u32);

impl Actions {
    pub fn add(&mut self, action: Action) {
        self.0 |= 1 << action as u32;
    }

    pub fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u32 != 0
    }
}

#[derive(Default)]
pub struct PlayerControls {
    pub held: Actions,
    /// Pressed since the last tick, however briefly.
    tapped: Actions,
    /// Presses of fire that the simulation has yet to see.
    presses: u8,
    /// Whether fire has been held since a press in play, rather than since a menu.
    firing: bool,
    trigger: bool,
    /// In 65536ths of a circle, yet to reach the simulation.
    pub turn: f32,
    /// Up from level, in radians. It moves only Rebirth's camera.
    pub pitch: f32,
}

impl PlayerControls {
    pub fn hold(&mut self, held: Actions) {
        let pressed = Actions(held.0 & !self.held.0);
        if pressed.has(Action::Fire) {
            self.presses = (self.presses + 1).min(2);
        }
        self.firing = held.has(Action::Fire) && (self.firing || pressed.has(Action::Fire));
        self.tapped.0 |= pressed.0;
        self.held = held;
    }

    /// Keeps only what is held, and the pitch.
    pub fn discard_pending(&mut self) {
        *self = Self { held: self.held, pitch: self.pitch, ..Self::default() };
    }

    /// The turn that the next tick will take.
    pub fn pending_turn(&self) -> i16 {
        self.turn as i16
    }

    /// With `repeat`, holding fire presses it again whenever the weapon is `ready`.
    pub fn next_input(&mut self, repeat: bool, ready: bool) -> Input {
        let active = Actions(self.held.0 | std::mem::take(&mut self.tapped).0);
        let axis = |less, more| i8::from(active.has(more)) - i8::from(active.has(less));
        let (steer, sidestep) =
            (axis(Action::TurnLeft, Action::TurnRight), axis(Action::StepLeft, Action::StepRight));
        let (steer, sidestep) =
            if active.has(Action::Strafe) { (0, (steer + sidestep).signum()) } else { (steer, sidestep) };

        // A shot needs a new press, so one that follows too closely waits for a tick with the trigger up.
        self.trigger = match (self.trigger, self.presses) {
            (true, 0) => self.firing && !repeat,
            (true, _) => false,
            (false, 0) => self.firing && repeat && ready,
            (false, _) => {
                self.presses -= 1;
                true
            }
        };
        let turn = self.pending_turn();
        self.turn = self.turn.fract();
        Input {
            forward: axis(Action::Back, Action::Forward),
            steer,
            sidestep,
            fire: self.trigger,
            turn,
            cheat: None,
        }
    }
}
