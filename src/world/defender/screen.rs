//! The cabinet's screen: a window in a wall texture, drawn with art from the texture after it.

use std::ops::Range;

use strum::VariantArray;

use crate::art::{Art, TextureId};
use crate::formats::texture::{COLUMN_BYTES, TEXTURE_SIDE};
use crate::machine::Word;

/// The columns and rows of its texture that the screen covers.
const SCREEN: [Range<usize>; 2] = [10..54, 18..54];
/// Above this row the mountains scroll at half speed.
const FOOTHILLS: usize = 25;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Shape {
    ShipRight,
    ShipLeft,
    BulletRight,
    BulletLeft,
    Lander,
    LanderDust,
    LanderDustDim,
    ShipDust,
    ShipDustDim,
    Life,
    GameOver,
    Won,
    ScannerLeft,
    ScannerRight,
}

/// Each shape's column, row, width and height in the art (`defshapes`).
#[rustfmt::skip]
const CUTS: [[u8; 4]; Shape::VARIANTS.len()] = [
    [1, 36, 6, 3], [1, 40, 6, 3], [2, 44, 3, 1], [2, 46, 3, 1], [8, 37, 5, 5], [20, 37, 1, 1], [22, 39, 1, 1],
    [17, 39, 1, 1], [15, 37, 1, 1], [7, 44, 2, 1], [1, 49, 15, 12], [22, 49, 11, 10], [15, 42, 2, 5], [21, 42, 2, 5],
];

#[derive(Clone, Default)]
pub struct Screen {
    /// `None` if the map has no such pair of textures; the game is then played blind.
    pub texture: Option<TextureId>,
    /// Of the last shape drawn, on the screen or off it.
    pub last_left_edge: Word,
}

fn texel(column: usize, row: usize) -> usize {
    column * COLUMN_BYTES + 1 + row
}

impl Screen {
    /// `drawmounts`.
    pub fn draw_mountains(&self, art: &mut Art, scroll: Word) {
        let Some(texture) = self.texture else { return };
        let [picture, shapes] = art.walls.pair_mut(texture);
        for (across, column) in SCREEN[0].clone().enumerate() {
            for (rows, scroll) in
                [(0..FOOTHILLS, scroll.index() / 2), (FOOTHILLS..SCREEN[1].len(), scroll.index())]
            {
                let from = &shapes[texel((scroll + across) % TEXTURE_SIDE, rows.start)..][..rows.len()];
                picture[texel(column, SCREEN[1].start + rows.start)..][..rows.len()].copy_from_slice(from);
            }
        }
    }

    /// Draws a shape around a point (`drawsprite`).
    pub fn draw(&mut self, art: &mut Art, shape: Shape, x: impl Into<Word>, y: impl Into<Word>) {
        let [column, row, width, height] = CUTS[shape as usize].map(i16::from);
        let (left, top) = (x.into() - width / 2, y.into() - height / 2);
        self.last_left_edge = left;
        let Some(texture) = self.texture else { return };
        let [picture, shapes] = art.walls.pair_mut(texture);
        for (across, down) in (0..width).flat_map(|across| (0..height).map(move |down| (across, down))) {
            let colour = shapes[texel((column + across) as usize, (row + down) as usize)];
            let (x, y) = (SCREEN[0].start + (left + across).index(), SCREEN[1].start + (top + down).index());
            if colour != 0 && SCREEN[0].contains(&x) && SCREEN[1].contains(&y) {
                picture[texel(x, y)] = colour;
            }
        }
    }
}
