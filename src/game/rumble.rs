//! When a gamepad shakes: as its player fires, is hit or dies.

use serde::Serialize;

use super::Game;
use super::host::{Hosting, Phase};
use crate::ui::settings::Setting;

/// No frame runs more ticks than this, so a greater difference is a jump, as when a game is loaded.
const MOST_TICKS: u32 = 8;

/// One shake of a gamepad's two motors.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Rumble {
    /// The heavy motor, from 0 to 1.
    pub strong: f32,
    /// The light one.
    pub weak: f32,
    /// How long it lasts. A shake should not be cut short by one that is shorter.
    pub milliseconds: u16,
}

/// What a player can feel, at one tick.
#[derive(Clone, Copy)]
pub struct Body {
    tick: u32,
    health: i16,
    reloading: u8,
}

impl Rumble {
    /// For a shot.
    pub const SHOT: Self = Self { strong: 0.0, weak: 0.35, milliseconds: 50 };
    /// For a wound.
    pub const HIT: Self = Self { strong: 0.6, weak: 0.4, milliseconds: 160 };
    /// For a death.
    pub const DEATH: Self = Self { strong: 1.0, weak: 1.0, milliseconds: 600 };

    pub(super) fn between(before: Body, now: Body) -> Option<Self> {
        if !(1..=MOST_TICKS).contains(&now.tick.wrapping_sub(before.tick)) || before.health <= 0 {
            None
        } else if now.health <= 0 {
            Some(Self::DEATH)
        } else if now.health < before.health {
            Some(Self::HIT)
        } else {
            (now.reloading > before.reloading).then_some(Self::SHOT)
        }
    }
}

impl Game {
    /// The player whom one of the four pads is steering just now, if it is to shake.
    pub(super) fn body_of_pad(&self, number: usize) -> Option<Body> {
        let is_wanted = self.settings.is_on(Setting::Rumble) && self.phase() == Phase::Steering;
        let screen = self.flow.level().filter(|_| is_wanted)?;
        let seat = screen.seats().nth(self.controls.owner_of_pad(&self.settings, number)?)?;
        let player = &screen.world().mem[screen.world().players()[seat]];
        Some(Body {
            tick: screen.timeline().tick(),
            health: player.health.get(),
            reloading: player.reloading,
        })
    }
}
