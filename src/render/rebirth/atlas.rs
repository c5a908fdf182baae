//! Every image of a level's sprites, packed in rows on the pages of one sheet.

use glam::Vec3;

use super::glow::{hue, shine};
use super::gpu::{Gpu, Unit};
use super::sheet::{Pack, Sheet};
use crate::art::{Art, ImageId, Tint, rgba};
use crate::textures;

/// Images start at multiples of this many texels and are as far apart, so that no mipmap mixes two.
const GAP: usize = 8;
const SMALLEST_PAGE: usize = 512;
/// The largest texture that WebGL2 promises.
const LARGEST_PAGE: usize = 2048;

pub struct Cell {
    image: ImageId,
    /// Its name in a pack.
    pub name: String,
    size: [usize; 2],
    /// Its column, row and page.
    corner: [usize; 3],
    is_hd: bool,
    /// The colour of the light that it would give.
    pub hue: Vec3,
}

pub struct Atlas {
    /// By their images' numbers.
    pub cells: Vec<Cell>,
    /// Of a page, in original texels.
    side: usize,
    /// The sheet's texels to an original one.
    zoom: usize,
    pub sheet: Sheet,
}

impl Atlas {
    /// Each cell is blank until it is uploaded.
    pub fn new(gpu: &Gpu, art: &Art, pack: Option<&dyn Pack>) -> Self {
        let mut cells = Vec::new();
        for sprite in art.sprites.iter() {
            for (number, image) in sprite.images().enumerate() {
                let size = [art[image].width.index(), art[image].height.index()];
                let name = textures::name(&sprite.file, Some(number));
                cells.push(Cell { image, name, size, corner: [0; 3], is_hd: false, hue: Vec3::ZERO });
            }
        }
        let longest = cells.iter().flat_map(|cell| cell.size).max().unwrap_or(0);
        let side = (longest + 3 * GAP).next_power_of_two().max(SMALLEST_PAGE);
        let pages = arrange(&mut cells, side);
        let finest = cells.iter().filter_map(|cell| pack?.width(&cell.name).checked_div(cell.size[0])).max();
        let zoom = finest.unwrap_or(1).clamp(1, LARGEST_PAGE / side).next_power_of_two();
        let sheet = Sheet::new(gpu, Unit::Sprites, side * zoom, pages, (GAP * zoom).ilog2() as usize + 1);
        Self { cells, side, zoom, sheet }
    }

    pub fn upload(&mut self, gpu: &Gpu, art: &Art, number: usize, pack: Option<&dyn Pack>) {
        let (cell, zoom) = (&mut self.cells[number], self.zoom);
        if cell.size.contains(&0) {
            return;
        }
        let palette = &art.shades(Tint::Normal)[0];
        let pixel =
            |texel: u8| if texel == 0 { [0; 4] } else { rgba(palette[usize::from(texel)]).to_ne_bytes() };
        let texels = &art[cell.image].texels;
        let light = hue(texels.iter().map(|&texel| shine(pixel(texel))).sum());
        cell.hue = light * light;
        let ([width, height], [left, top, page]) = (cell.size.map(|length| length * zoom), cell.corner);
        let picture = pack.and_then(|pack| pack.picture([width, height]));
        cell.is_hd = picture.is_some();
        let padded = cell.size.map(|length| length.next_multiple_of(GAP) * zoom);
        self.sheet.put(gpu, [left * zoom, top * zoom, page], padded, &|x, y| match &picture {
            _ if x >= width || y >= height => [0; 4],
            Some(picture) => picture[y * width + x],
            None => pixel(texels[x / zoom * cell.size[1] + y / zoom]),
        });
    }

    pub fn cell(&self, image: ImageId) -> &Cell {
        &self.cells[image.index()]
    }

    /// Where an image is, as the shaders take it: its rectangle, then its page and that page's side.
    pub fn locate(&self, image: ImageId) -> ([f32; 4], [f32; 2]) {
        let &Cell { size: [width, height], corner: [left, top, page], is_hd, .. } = self.cell(image);
        let side = self.side as f32;
        let rectangle = [left, top, width, height].map(|texels| texels as f32 / side);
        (rectangle, [page as f32, if is_hd { 0.0 } else { side }])
    }
}

/// Gives each cell its corner, and returns the number of pages.
fn arrange(cells: &mut [Cell], side: usize) -> usize {
    let (mut x, mut y, mut page, mut next_row) = (GAP, GAP, 0, GAP);
    for cell in cells {
        let [width, height] = cell.size.map(|length| length.next_multiple_of(GAP) + GAP);
        if x + width > side {
            (x, y) = (GAP, next_row);
        }
        if y + height > side {
            (x, y, page, next_row) = (GAP, GAP, page + 1, GAP);
        }
        cell.corner = [x, y, page];
        (x, next_row) = (x + width, next_row.max(y + height));
    }
    page + 1
}
