//! Renderers, which draw a scene into a target.

pub(crate) mod amiga;
pub(crate) mod brightness;
pub(crate) mod gun;
pub(crate) mod indexed;
pub(crate) mod labels;
#[cfg(any(feature = "window", all(feature = "web", target_arch = "wasm32")))]
pub mod rebirth;
// The layout of Rebirth's uniforms is tested in any native build.
#[cfg(all(test, not(feature = "window"), not(target_arch = "wasm32")))]
#[path = "rebirth/uniforms.rs"]
mod rebirth_uniforms;
pub(crate) mod scalable;
mod software;

use std::ops::Range;

use crate::art::Art;
use crate::scene::Scene;

/// Draws scenes on one kind of surface: by default RGBA pixels in memory, row by row.
///
/// A renderer keeps its own options, and its scratch space from one frame to the next.
pub trait Renderer<Surface: ?Sized = [u32]> {
    /// Draws a window for each seat, one above the other. The HUD is drawn over them afterwards.
    fn draw(&mut self, input: &FrameInput, target: Target<Surface>);

    /// Where it puts one of `count` windows, from the top, in a target of this width and height.
    fn window(&self, number: usize, count: usize, size: [usize; 2]) -> Window {
        Window::band(number, count, size)
    }
}

/// A player's part of a target, in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    /// The first column.
    pub left: usize,
    /// The first row.
    pub top: usize,
    /// How many columns.
    pub width: usize,
    /// How many rows.
    pub height: usize,
}

impl Window {
    /// One of `count` equal bands that fill a target, from the top.
    pub fn band(number: usize, count: usize, [width, height]: [usize; 2]) -> Self {
        let [top, bottom] = [number, number + 1].map(|edge| height * edge / count);
        Self { left: 0, top, width, height: bottom - top }
    }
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
    /// The moment to draw.
    pub scene: &'a Scene,
    /// The pictures that the scene refers to.
    pub art: &'a Art,
    /// The players who have a window, from the top.
    pub seats: Range<usize>,
    /// How far each player looks up, in radians.
    pub pitch: [f32; 2],
    /// Changes whenever a level is loaded, so that a renderer knows when the art is new.
    pub level: u32,
}

impl<'a> FrameInput<'a> {
    /// Gives every player a window, looking straight ahead.
    pub fn new(scene: &'a Scene, art: &'a Art) -> Self {
        Self { scene, art, seats: 0..scene.cameras.len(), pitch: [0.0; 2], level: 0 }
    }
}
