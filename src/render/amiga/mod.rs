//! The 1995 rasteriser, pixel for pixel.
//!
//! It works in the original's 12-bit colour words, column by column, because that is how walls and
//! sprites are stored and drawn. [`Raster::present`] turns the result into rows of RGBA.

mod blood;
mod columns;
mod eye;
mod flats;
mod lanes;
mod raster;
mod sprites;
mod stencil;
mod view;
mod walls;

pub use raster::{Placement, Raster, rgba};
use strum::{EnumString, IntoStaticStr, VariantArray};
pub use view::View;

use crate::scene::Scene;
use crate::world::{Shades, World};
use eye::Eye;

/// The width of the screen, and of the widest window.
pub const WIDTH: usize = 320;
/// The height of the screen, and of the tallest window.
pub const HEIGHT: usize = 240;

/// How a floor or a ceiling is drawn (`floorflag`, `roofflag`).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Surface {
    #[default]
    Textured,
    Shaded,
    Off,
}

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

/// Draws scenes, and keeps its scratch space from one to the next.
#[derive(Default)]
pub struct Rasteriser {
    pub raster: Raster,
    walls: walls::Walls,
    depths: columns::Depths,
    sprites: sprites::Queue,
    splashed: blood::Splashed,
}

/// What every stage of one frame reads.
struct Frame<'a> {
    world: &'a World,
    scene: &'a Scene,
    eye: Eye<'a>,
    shades: &'a Shades,
}

impl Rasteriser {
    /// Draws what a player sees into [`Self::raster`], and says whether blood hit the view (`drawscene`).
    pub fn draw(&mut self, world: &World, scene: &Scene, player: usize, lens: Lens) -> bool {
        let camera = &scene.cameras[player];
        let frame =
            Frame { world, scene, eye: Eye::new(camera, lens), shades: world.art.shades(camera.tint) };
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
        let splashed =
            self.splashed.sort_out(scene, &frame.eye, |x, y, colour| self.raster.column(x)[y] = colour);
        self.raster.pixelate(camera.pixelation);
        splashed
    }

    /// Says whether blood hit a player's view, for a view that something else draws.
    pub fn catch_blood(&mut self, scene: &Scene, player: usize, lens: Lens) -> bool {
        self.splashed.sort_out(scene, &Eye::new(&scene.cameras[player], lens), |_, _, _| {})
    }

    /// Forgets which drops have hit the view, as a level starts.
    pub fn wipe(&mut self) {
        self.splashed = blood::Splashed::default();
    }
}
