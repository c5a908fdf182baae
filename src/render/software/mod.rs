//! What the two software rasterisers have in common: walls, sprites and blood.
//!
//! They work column by column, because that is how walls and sprites are stored and drawn. A pixel is a word,
//! whose meaning is the [`Engine`]'s: a 12-bit colour in 1995, and a place in the screen's palette later.

pub mod blood;
pub mod columns;
pub mod eye;
pub mod labelling;
pub mod lanes;
pub mod raster;
pub mod sprites;
mod stencil;
pub mod walls;

use wide::u16x8;

use crate::art::{Art, Shades};
use crate::machine::Fixed;
use crate::machine::tables::Matrix;
use crate::scene::{Scene, Style};
use crate::view::Surface;
use columns::Edges;
use eye::Eye;
use walls::Seen;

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
    /// In pixels. The 1995 rasteriser needs a power of two (`focshft`).
    pub focal_length: i32,
    /// How the floor is drawn.
    pub floor: Surface,
    /// How the ceiling is drawn.
    pub ceiling: Surface,
    /// What becomes of stray sprites.
    pub strays: Strays,
    /// Whether a frame that a sprite lacks is what the original finds, which is mostly nothing, or else another frame.
    pub shows_phantoms: bool,
}

/// What every stage of one frame reads.
pub struct Frame<'a, E> {
    pub art: &'a Art,
    pub scene: &'a Scene,
    pub eye: Eye<'a>,
    /// The pixel for each texel at each darkness.
    pub shades: &'a Shades,
    pub engine: E,
}

/// The arithmetic in which the two engines differ.
pub trait Engine {
    /// Whether moving polygons are listed before the grid's walls (`makewalls`).
    const LISTS_MOVING_WALLS_FIRST: bool;
    /// How many columns wider than its ends a wall is taken to be, on each side (`dothezone`).
    const WALL_MARGIN: i16;

    /// The grid cells that can be seen from a cell, nearest first (`gridoffs`).
    fn cells_in_sight() -> &'static [[i16; 2]];
    /// Whether a wall is to be drawn in front of another (`makeoutlist`).
    fn hides(wall: &Seen, other: &Seen) -> bool;
    /// For each column of a window, the turn that points its ray straight ahead (`castrots`).
    fn rays(lens: Lens) -> &'static [Matrix];
    /// How far away a ray meets a wall, in eighths, given how far along it that is, of 32768 (`castwalls`).
    fn wall_depth(wall: &Seen, ray: Matrix, along: u16) -> i32;
    /// Where a wall at that depth is on the screen.
    fn wall_edges(eye: &Eye, eighths: i32) -> Edges;
    /// The height from the eye to the ceiling that a wall's texture is stepped by.
    fn upper_wall(eye: &Eye) -> Fixed;
    /// A sprite's texels times its scale, times the focal length, ready to be divided by its depth (`drawshapes`).
    fn magnify_sprite(eye: &Eye, scaled: Fixed) -> i32;
    /// Whether a sprite of this style is stepped with a [`columns::stray_carry`].
    fn has_stray_carry(style: Style) -> bool;

    /// What shows through a see-through wall with this `0RGB` mask.
    fn filter(&self, pixel: u16, mask: u16) -> u16;
    /// Half and half.
    fn blend(&self, behind: u16x8, sprite: u16x8) -> u16x8;
    /// Half as bright.
    fn darken(&self, behind: u16x8) -> u16x8;
    /// A sprite as thermo glasses show it through a wall.
    fn thermal(&self, sprite: u16x8) -> u16x8;
}

/// The bits of a `0RGB` colour that survive halving.
pub const HALVABLE: u16 = 0xeee;
