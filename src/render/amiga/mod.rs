//! Classic: the 1995 rasteriser, pixel for pixel.
//!
//! It works in the original's 12-bit colour words, column by column, because that is how walls and
//! sprites are stored and drawn. `Raster::present` turns the result into rows of RGBA.

mod blood;
mod columns;
mod eye;
mod flats;
mod lanes;
mod options;
mod raster;
mod rays;
mod sprites;
mod stencil;
mod walls;

pub use options::Options;
pub use raster::Placement;

use super::{FrameInput, Renderer, Target, Window};
use crate::art::{Art, Shades, rgba};
use crate::scene::Scene;
use crate::view::Surface;
use eye::Eye;
use raster::Raster;

/// The width of the screen, and of the widest window.
pub const WIDTH: usize = 320;
/// The height of the screen, and of the tallest window.
pub const HEIGHT: usize = 240;

/// What becomes of a sprite so close to the camera's plane that its place on the screen overflows a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strays {
    /// It flashes over the view, as in 1995.
    Flash,
    /// It is skipped if it is far to one side, as the traces of the 320-pixel views have it.
    SkipSideways,
    /// It is always skipped.
    Skip,
}

/// A window onto the world.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lens {
    /// Even, and at most [`WIDTH`].
    pub width: usize,
    /// Even, and at most [`HEIGHT`].
    pub height: usize,
    /// The focal length is 2 to this power: 6 or 7 (`focshft`).
    pub focal_shift: u32,
    pub floor: Surface,
    pub ceiling: Surface,
    pub strays: Strays,
}

/// The renderer. It does not scale: a target must be at least [`WIDTH`] × [`HEIGHT`], and a larger one gets a
/// black border.
#[derive(Default)]
pub struct Classic {
    /// They apply from the next frame.
    pub options: Options,
    raster: Raster,
    walls: walls::Walls,
    depths: columns::Depths,
    sprites: sprites::Queue,
    splashed: blood::Splashed,
    /// For each player, whether blood hit the view in the last frame.
    was_splashed: [bool; 2],
}

/// What every stage of one frame reads.
struct Frame<'a> {
    art: &'a Art,
    scene: &'a Scene,
    eye: Eye<'a>,
    shades: &'a Shades,
}

impl Renderer for Classic {
    fn draw(&mut self, input: &FrameInput, mut target: Target) {
        let (count, size) = (input.seats.len(), [target.width, target.height]);
        let first = self.window(0, count, size);
        let has_border = [first.width, first.height * count] != size;
        if has_border {
            target.surface.fill(rgba(0));
        }
        for (number, player) in input.seats.clone().enumerate() {
            let (lens, placement) = self.options.layout(number, count, size);
            self.draw_scene(input, player, lens);
            self.raster.present(&mut target, placement);
        }
    }

    fn window(&self, number: usize, count: usize, size: [usize; 2]) -> Window {
        let (lens, Placement { left, top, zoom }) = self.options.layout(number, count, size);
        Window { left, top, width: lens.width * zoom, height: lens.height * zoom }
    }
}

impl Classic {
    /// Draws what a player sees into the raster (`drawscene`).
    fn draw_scene(&mut self, &FrameInput { art, scene, .. }: &FrameInput, player: usize, lens: Lens) {
        let camera = &scene.cameras[player];
        let frame = Frame { art, scene, eye: Eye::new(camera, lens), shades: art.shades(camera.tint) };
        self.sprites.collect(&frame, player);
        flats::draw_backdrop(&frame, &mut self.raster);
        columns::draw(
            &frame,
            self.walls.nearest_first(&frame),
            &mut self.raster,
            &mut self.depths,
            &mut self.sprites,
        );
        flats::draw_textured(&frame, &mut self.raster);
        self.sprites.draw(&frame, &self.depths, &mut self.raster);
        self.was_splashed[player] =
            self.splashed.plot_drops(scene, &frame.eye, |x, y, colour| self.raster.column(x)[y] = colour);
        self.raster.pixelate(camera.pixelation);
    }

    /// Finds the blood that hits the views and draws nothing, for a frame that another renderer draws.
    pub fn find_splashes(&mut self, input: &FrameInput) {
        for (number, player) in input.seats.clone().enumerate() {
            let (lens, _) = Options::default().layout(number, input.seats.len(), [WIDTH, HEIGHT]);
            let eye = Eye::new(&input.scene.cameras[player], lens);
            self.was_splashed[player] = self.splashed.plot_drops(input.scene, &eye, |_, _, _| {});
        }
    }

    /// Whether blood hit a player's view in the last frame.
    pub fn was_splashed(&self, player: usize) -> bool {
        self.was_splashed[player]
    }

    /// Forgets which drops have hit the view, as a level starts.
    pub fn forget_splashes(&mut self) {
        self.splashed = blood::Splashed::default();
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
