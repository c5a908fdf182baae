//! Casts a ray for each column, and draws the wall that it meets (`castwalls`, `drawstrip_`).

use super::eye::Eye;
use super::lanes::{LANES, each_lane};
use super::raster::Raster;
use super::sprites::Queue;
use super::walls::{FRACTION_BITS, Seen};
use super::{Engine, Frame, WIDTH};
use crate::art::{Art, WallTextures};
use crate::machine::Fixed;
use crate::machine::tables::{DARKNESS, MAX_DEPTH, Matrix};
use crate::scene::Scene;

pub const CEILING: Fixed = Fixed::from_whole(-256);
/// What a see-through column lets through, by its flag from −1 down (`stripands`).
pub const TINTS: [u16; 7] = [0xffff, 0xff00, 0xf0f0, 0xf00f, 0xfff0, 0xff0f, 0xf0ff];

/// The solid wall in each column.
pub struct Depths {
    pub of_walls: [u16; WIDTH],
    /// Both are 0 where there is none.
    pub edges: [Edges; WIDTH],
}

impl Default for Depths {
    fn default() -> Self {
        Self { of_walls: [0; WIDTH], edges: [Edges::default(); WIDTH] }
    }
}

/// The rows at which a wall starts and ends, from the middle of the window. They may lie outside it.
#[derive(Clone, Copy, Default)]
pub struct Edges {
    pub top: i16,
    pub bottom: i16,
}

/// One column of one wall.
#[derive(Clone, Copy)]
pub struct Strip {
    /// Where its texture's column starts. Rounding makes a wall read a little past its 64 texels, into the next column.
    source: u32,
    pub depth: u16,
    edges: Edges,
}

pub(super) enum Cast {
    Miss,
    /// Out of sight, and so is whatever comes after it.
    TooFar,
    /// How far along the wall, of 32768, and how far away, in eighths.
    Hit(u16, i32),
}

/// Draws the solid walls, and queues the see-through ones with the sprites.
pub fn draw<E: Engine>(
    frame: &Frame<E>,
    walls: &[Seen],
    raster: &mut Raster,
    depths: &mut Depths,
    queue: &mut Queue,
) {
    let lens = frame.eye.lens;
    let rays = &E::rays(lens)[..lens.width];
    const UNDECIDED: u16 = u16::MAX;
    const NO_WALL: u16 = i16::MAX.cast_unsigned();
    let (edges, depths) = (&mut depths.edges[..lens.width], &mut depths.of_walls[..lens.width]);
    edges.fill(Edges::default());
    depths.fill(UNDECIDED);

    // Wall by wall gives each column its walls in the same order as column by column, with less searching.
    let mut undecided = lens.width;
    for wall in walls {
        let column = |x: i16, past: i32| {
            (i32::from(x) + past + frame.eye.half_width).clamp(0, lens.width as i32) as usize
        };
        for x in column(wall.first, 0)..column(wall.last, 1) {
            if depths[x] != UNDECIDED {
                continue;
            }
            depths[x] = match cast::<E>(wall, rays[x]) {
                Cast::Miss => continue,
                Cast::TooFar => NO_WALL,
                Cast::Hit(along, eighths) => {
                    let strip = Strip::new(frame, wall, along, eighths);
                    if strip.is_see_through(frame.art) {
                        queue.add_strip(x, strip);
                        continue;
                    }
                    strip.draw_solid(frame, raster.column(x));
                    edges[x] = strip.edges;
                    strip.depth
                }
            };
            undecided -= 1;
        }
        if undecided == 0 {
            break;
        }
    }
}

#[inline]
pub fn turn([x, z]: [i16; 2], by_x: i16, by_z: i16) -> i32 {
    i32::from(x) * i32::from(by_x) + i32::from(z) * i32::from(by_z)
}

#[inline(always)]
pub(super) fn cast<E: Engine>(wall: &Seen, ray @ Matrix([a, b, _, _]): Matrix) -> Cast {
    let (left, right) = (turn(wall.left, a, b), turn(wall.right, a, b));
    if left > 0 || right < 0 {
        return Cast::Miss;
    }
    let span = right.wrapping_sub(left) >> 16;
    let along =
        if span > 0 { (left.unsigned_abs() / span.cast_unsigned()).min(0xffff) } else { 0xffff } as u16 / 2;
    if along < wall.open {
        return Cast::Miss;
    }
    let eighths = E::wall_depth(wall, ray, along);
    match usize::try_from(eighths >> FRACTION_BITS) {
        Ok(0) | Err(_) => Cast::Miss,
        Ok(MAX_DEPTH..) => Cast::TooFar,
        Ok(_) => Cast::Hit(along, eighths),
    }
}

#[inline(always)]
fn texture_column(scene: &Scene, seen: &Seen, along: u16) -> u32 {
    let wall = &scene.zones[usize::from(seen.zone)];
    // In 16.16 textures from the wall's left end.
    let place = match wall.repeats {
        repeats @ 1.. => u32::from(along) * repeats as u32,
        stretch => (2 * u32::from(along)).unbounded_shr(u32::from(stretch.unsigned_abs()) % 64),
    } as usize;
    let texture = scene.textures[usize::from(wall.textures[(place >> 16) % 8])];
    WallTextures::column_start(texture, (place >> 10) % 64)
}

impl Strip {
    /// Takes what a [`Cast::Hit`] has.
    #[inline(always)]
    pub(super) fn new<E: Engine>(frame: &Frame<E>, wall: &Seen, along: u16, eighths: i32) -> Self {
        let (source, depth) = (texture_column(frame.scene, wall, along), (eighths >> FRACTION_BITS) as u16);
        Self { source, depth, edges: E::wall_edges(&frame.eye, eighths) }
    }

    #[inline(always)]
    pub(super) fn is_see_through(self, art: &Art) -> bool {
        art.walls.column(self.source)[0] != 0
    }

    /// The rows that it covers, with the texel position of the first and the step, both 16.16.
    #[inline]
    pub(super) fn span<'a, E: Engine>(
        self,
        eye: &Eye,
        column: &'a mut [u16],
    ) -> Option<(&'a mut [u16], u32, u32)> {
        let Edges { top, bottom } = self.edges;
        let height = i32::from(bottom.wrapping_sub(top));
        // The step comes from the upper part alone, so that the texture is steady at eye level.
        let upper = E::upper_wall(eye);
        let step =
            (upper.unsigned().checked_div(i32::from(top.wrapping_neg()).cast_unsigned())?.cast_signed() >> 2)
                .cast_unsigned();

        let top = i32::from(top) + eye.half_height;
        let rows = top.max(0) as usize..((top + height).max(0) as usize).min(column.len());
        Some((column.get_mut(rows)?, step.wrapping_mul((-top).max(0).cast_unsigned()), step))
    }

    #[inline(always)]
    pub(super) fn sampler<'a, E>(self, frame: &Frame<'a, E>, start: u32, step: u32) -> Sampler<'a> {
        let [_, texels @ ..] = frame.art.walls.column(self.source);
        let shade = &frame.shades[usize::from(DARKNESS[usize::from(self.depth) % MAX_DEPTH]) % 16];
        Sampler {
            texels,
            shade,
            position: start.wrapping_add(stray_carry(start, step)) << 8,
            step: step << 8,
        }
    }

    #[inline(never)]
    fn draw_solid<E: Engine>(self, frame: &Frame<E>, column: &mut [u16]) {
        let Some((pixels, start, step)) = self.span::<E>(&frame.eye, column) else { return };
        let mut sampler = self.sampler(frame, start, step);
        let (eights, rest) = pixels.as_chunks_mut::<LANES>();
        for pixels in eights {
            each_lane!(|lane| pixels[lane] = sampler.next().1);
        }
        rest.fill_with(|| sampler.next().1);
    }

    pub fn draw_see_through<E: Engine>(self, frame: &Frame<E>, column: &mut [u16]) {
        let Some((pixels, start, step)) = self.span::<E>(&frame.eye, column) else { return };
        let mut sampler = self.sampler(frame, start, step);
        let flag = frame.art.walls.column(self.source)[0];
        let tint = TINTS.get(usize::from(!flag)).copied().unwrap_or(TINTS[0]);
        for pixel in pixels {
            let (texel, colour) = sampler.next();
            *pixel = std::hint::select_unpredictable(texel == 0, frame.engine.filter(*pixel, tint), colour);
        }
    }
}

/// Walks down a texture's column. Positions are 8.24, so that no texel's number is out of bounds.
pub(super) struct Sampler<'a> {
    texels: &'a [u8; 256],
    shade: &'a [u16; 256],
    position: u32,
    step: u32,
}

impl Sampler<'_> {
    /// The next pixel's texel, and its colour.
    #[inline(always)]
    pub(super) fn next(&mut self) -> (u8, u16) {
        let texel = self.texels[(self.position >> 24) as usize];
        self.position = self.position.wrapping_add(self.step);
        (texel, self.shade[usize::from(texel)])
    }
}

/// The original's inner loops keep a position with its halves swapped. Priming them lets a carry out of
/// the whole part into the fraction, which can move a texel's edge by a pixel.
#[inline]
pub fn stray_carry(start: u32, step: u32) -> u32 {
    (start >> 16 < step >> 16).into()
}
