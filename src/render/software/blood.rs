//! Drops of blood: a pixel each, in front of everything, until one hits the view (`drawblood`).

use super::eye::Eye;
use crate::machine::Fixed;
use crate::machine::tables::{DARKNESS, MAX_DEPTH};
use crate::scene::{Drop, MAX_DROPS, Scene};

/// A drop nearer than this has hit the view.
pub const SPLASH_DEPTH: usize = 40;

/// A drop's `0RGB` colour at a darkness.
pub fn colour_of(drop: &Drop, darkness: u8) -> u16 {
    (0x111 * 12_u16.saturating_sub(darkness.into()).max(1)) & drop.colour
}

/// For each slot, the drop that has hit a view and is no longer drawn in any.
pub struct Splashed([Option<u16>; MAX_DROPS]);

impl Default for Splashed {
    fn default() -> Self {
        Self([None; MAX_DROPS])
    }
}

impl Splashed {
    /// Plots each drop that is in flight, and says whether any has just hit the view.
    pub fn plot_drops(&mut self, scene: &Scene, eye: &Eye, mut plot: impl FnMut(usize, usize, u16)) -> bool {
        let mut any = false;
        for drop in &scene.drops {
            let splashed = &mut self.0[usize::from(drop.slot)];
            splashed.take_if(|id| *id != drop.id);
            let [right, depth] = eye.view([drop.x, drop.z]).map(Fixed::whole);
            if splashed.is_some() || !(1..MAX_DEPTH).contains(&depth.index()) {
                continue;
            }
            let on_screen = |length: crate::machine::Word, half: i32| {
                let place = i32::from(eye.project(length.get().into(), depth.get().into()));
                (-half..half).contains(&place).then_some((place + half) as usize)
            };
            let (Some(x), Some(y)) =
                (on_screen(right, eye.half_width), on_screen(eye.below(drop.y).whole(), eye.half_height))
            else {
                continue;
            };
            if depth.index() < SPLASH_DEPTH && !drop.wisp {
                (*splashed, any) = (Some(drop.id), true);
            } else {
                plot(x, y, colour_of(drop, DARKNESS[depth.index()]));
            }
        }
        any
    }
}
