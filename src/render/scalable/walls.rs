//! Finds the wall in each column.
//!
//! Every wall of the map is considered, and each column keeps the nearest that it meets. The original's grid and its
//! sorting would miss walls at the sides of a wide view, and put some in the wrong order.

use std::ops::Range;

use super::colours::{self, VOID};
use super::lens::{CEILING, Lens, SIGHT, darkness, pixels_between};
use super::line::Strip;
use crate::art::{Art, WallTextures};
use crate::formats::map::MAX_ZONES;
use crate::formats::texture::TEXTURE_SIDE;
use crate::scene::{Scene, Wall};

/// On average, a column can look through this many see-through walls. Farther ones are left out.
pub const SEE_THROUGH_DEPTH: usize = 3;
/// A narrower gap between two walls is a crack. The ends of doors and moving walls are rounded to whole units.
const WIDEST_CRACK: f64 = 1.5;
/// Its two sides are within this depth of each other, and what shows through it is not.
const CRACK_DEPTH: f64 = 16.0;
/// Of two walls in one plane the later is this much nearer for each zone, so that they do not flicker.
const TIE_BREAK: f64 = 1e-9;

/// Where a column's ray meets a wall.
#[derive(Clone, Copy)]
pub struct Hit {
    /// One over the depth, which runs evenly across the screen.
    pub nearness: f64,
    /// The texture's column, for [`WallTextures::column`].
    source: u32,
    pub column: u16,
    pub zone: u16,
}

#[derive(Default)]
pub struct Walls {
    /// For each column.
    pub solid: Vec<Hit>,
    /// Those in front of the solid ones. Each wall's are together, from left to right.
    pub see_through: Vec<Hit>,
    /// For each column, the rows that its solid wall covers.
    pub rows: Vec<Range<u16>>,
    /// The walls in view: each one's depth, above its zone's number.
    order: Vec<u32>,
}

/// A wall that faces the camera, as `[right, ahead]` of it.
struct Facing {
    left: [f64; 2],
    /// From its left end to its right.
    run: [f64; 2],
    /// The part of its length, from the left, that has slid out of sight.
    open: f64,
}

impl Walls {
    pub fn cast(&mut self, scene: &Scene, art: &Art, lens: &Lens) {
        self.solid.clear();
        self.solid
            .resize(lens.width, Hit { nearness: 1.0 / SIGHT.end, source: 0, column: 0, zone: u16::MAX });
        self.see_through.clear();
        self.see_through.reserve_exact(SEE_THROUGH_DEPTH * lens.width);
        self.order.clear();
        self.order.reserve_exact(MAX_ZONES);
        for (zone, wall) in (0..).zip(&scene.zones).filter(|(_, wall)| wall.visible) {
            if let Some(facing) = Facing::new(wall, lens) {
                let depth = facing.left[1] + facing.run[1].min(0.0);
                self.order.push((depth as u32) << 16 | zone);
            }
        }
        // Any order gives the same picture. Nearest first looks up the fewest textures.
        self.order.sort_unstable();
        for place in 0..self.order.len() {
            self.cast_wall(scene, art, lens, self.order[place] as u16);
        }
        self.close_cracks(lens);
        self.see_through.retain(|hit| hit.nearness > self.solid[usize::from(hit.column)].nearness);
        self.rows.clear();
        self.rows.extend(self.solid.iter().map(|hit| hit.edges(lens).rows(lens.height)));
    }

    fn cast_wall(&mut self, scene: &Scene, art: &Art, lens: &Lens, zone: u16) {
        let wall = &scene.zones[usize::from(zone)];
        let Some(facing) = Facing::new(wall, lens) else { return };
        let Facing { left: [left_x, left_z], run: [run_x, run_z], open } = facing;
        let inverse_distance = (1.0 + TIE_BREAK * f64::from(zone)) / (left_x * run_z - left_z * run_x);
        let (columns, columns_along, slope_step) =
            (facing.columns(lens), texture_columns(wall), 1.0 / lens.focal_length);
        let mut slope = lens.slope(columns.start) - slope_step;
        for (column, nearest) in (columns.start as u16..).zip(&mut self.solid[columns]) {
            slope += slope_step;
            let crossing = slope * run_z - run_x;
            let nearness = crossing * inverse_distance;
            if nearness <= nearest.nearness {
                continue;
            }
            // `clamp` would bring the formatting of floats into the page's first load, for its panic.
            let along = ((left_x - slope * left_z) / crossing).max(open).min(1.0 - f64::EPSILON);
            let place = (along * columns_along) as u32 as usize;
            let texture = scene.textures[usize::from(wall.textures[place / TEXTURE_SIDE % 8])];
            let source = WallTextures::column_start(texture, place % TEXTURE_SIDE);
            let hit = Hit { nearness, source, column, zone };
            if art.walls.column(source)[0] == 0 {
                *nearest = hit;
            } else if self.see_through.len() < SEE_THROUGH_DEPTH * lens.width {
                self.see_through.push(hit);
            }
        }
    }

    /// Fills each crack with the column on its left.
    fn close_cracks(&mut self, lens: &Lens) {
        for start in 1..self.solid.len() {
            let (left, rest) = (self.solid[start - 1], &mut self.solid[start..]);
            if left.zone == rest[0].zone {
                continue;
            }
            let depth = 1.0 / left.nearness;
            let widest = (WIDEST_CRACK * lens.focal_length * left.nearness) as usize;
            let is_near = |hit: &Hit| hit.nearness * (depth + CRACK_DEPTH) > 1.0;
            let Some(width) = rest.iter().take(widest + 1).position(is_near) else { continue };
            // A gap within one wall is a window.
            if rest[width].zone != left.zone && rest[width].nearness * (depth - CRACK_DEPTH) < 1.0 {
                rest[..width].fill(left);
            }
        }
    }
}

/// How many columns of texture lie along a wall.
fn texture_columns(wall: &Wall) -> f64 {
    let side = TEXTURE_SIDE as f64;
    match wall.repeats {
        repeats @ 1.. => side * f64::from(repeats) / 2.0,
        stretch => side / (1_u64 << (stretch.unsigned_abs() % 64)) as f64,
    }
}

impl Facing {
    #[inline]
    fn new(wall: &Wall, lens: &Lens) -> Option<Self> {
        let (left, right) = (lens.view(wall.left), lens.view(wall.right));
        let is_in_sight = left[1].max(right[1]) > SIGHT.start && left[1].min(right[1]) < SIGHT.end;
        let is_facing = left[0] * right[1] < left[1] * right[0];
        let (run, open) = ([right[0] - left[0], right[1] - left[1]], f64::from(wall.open) / 32768.0);
        (is_in_sight && is_facing && open < 1.0).then_some(Self { left, run, open })
    }

    /// The columns that show it.
    fn columns(&self, lens: &Lens) -> Range<usize> {
        let at = |along: f64| [0, 1].map(|axis| self.left[axis] + along * self.run[axis]);
        let ends = [self.open, 1.0].map(at);
        if ends[0][1].max(ends[1][1]) <= SIGHT.start {
            return 0..0;
        }
        let nearest = || at((SIGHT.start - self.left[1]) / self.run[1]);
        pixels_between(
            ends.map(|end| lens.column_of(if end[1] < SIGHT.start { nearest() } else { end })),
            lens.width,
        )
    }
}

/// Where a column's texels lie, in 16.16 rows. An edge's whole part is the first row below it.
#[derive(Clone, Copy)]
pub struct Edges {
    pub top: i64,
    /// The height of a texel.
    pub step: i64,
}

impl Edges {
    #[inline]
    pub fn rows(self, height: usize) -> Range<u16> {
        let row = |edge: i64| (edge >> 16).clamp(0, height as i64) as u16;
        row(self.top)..row(self.top + TEXTURE_SIDE as i64 * self.step)
    }
}

impl Hit {
    #[inline]
    pub fn edges(&self, lens: &Lens) -> Edges {
        let scale = lens.focal_length * self.nearness;
        let step = -CEILING / TEXTURE_SIDE as f64 * scale;
        Edges {
            top: ((lens.row_of(CEILING, scale) + 0.5) * 65536.0) as i64,
            step: (step * 65536.0) as i64 + 1,
        }
    }

    /// A column with no wall gets the blank texture at the limit of sight, which shows nothing.
    #[inline]
    pub fn strip(&self, art: &Art, lens: &Lens) -> Strip {
        let shade = 256 * darkness(1.0 / self.nearness) as u16;
        let (clear, outside) = match art.walls.column(self.source)[0] {
            _ if self.nearness <= 1.0 / SIGHT.end => (VOID, VOID),
            0 => (shade, VOID),
            flag => (colours::tint(flag), colours::NO_TINT),
        };
        Strip { edges: self.edges(lens), source: self.source, shade, clear, outside }
    }
}
