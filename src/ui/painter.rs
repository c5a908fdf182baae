//! The drawing state that lasts from frame to frame and from level to level.

use super::canvas::Canvas;
use super::flash::FlashLimit;
use crate::render::amiga::Rasteriser;

#[derive(Default)]
pub struct Painter {
    pub canvas: Canvas,
    pub(super) rasteriser: Rasteriser,
    pub(super) flash_limit: FlashLimit,
    levels_loaded: u32,
}

impl Painter {
    /// Call this whenever a level has been loaded.
    pub fn start_level(&mut self) {
        self.levels_loaded += 1;
        self.rasteriser.wipe();
    }

    /// How many levels have been loaded, by which a renderer knows a new one.
    pub fn levels_loaded(&self) -> u32 {
        self.levels_loaded
    }
}
