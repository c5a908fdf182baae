//! Renderers, which draw a scene into a target.

pub mod amiga;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub mod rebirth;

use std::ops::Range;

use crate::scene::Scene;
use crate::world::World;

/// Draws scenes on one kind of surface: by default RGBA pixels in memory, row by row.
///
/// A renderer keeps its own options, and its scratch space from one frame to the next.
pub trait Renderer<Surface: ?Sized = [u32]> {
    /// Draws a window for each seat, one above the other. The HUD is drawn over them afterwards.
    fn draw(&mut self, input: &FrameInput, target: Target<Surface>);
}

/// What a renderer draws on.
pub struct Target<'a, Surface: ?Sized = [u32]> {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Where the pixels go.
    pub surface: &'a mut Surface,
}

/// All that a renderer may read.
pub struct FrameInput<'a> {
    /// For its art and its map. What moves is in `scene`.
    pub world: &'a World,
    /// The moment to draw.
    pub scene: &'a Scene,
    /// The players who have a window, from the top.
    pub seats: Range<usize>,
    /// How far each player looks up, in radians.
    pub pitch: [f32; 2],
    /// Changes whenever a level is loaded, so that a renderer knows when the art is new.
    pub level: u32,
}
