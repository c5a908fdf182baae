//! What lies over the solid walls and the flats: pieces of sprites and of see-through walls, farthest first.

use std::ops::Range;

use super::lens::{Lens, SIGHT};
use super::line::Strip;
use super::sprites::Billboard;
use super::walls::{Hit, SEE_THROUGH_DEPTH, Walls};
use crate::art::Art;
use crate::machine::Fixed;
use crate::render::software::sprites::DECAL_SCALE;
use crate::render::{FrameInput, labels};
use crate::scene::Style;

/// Pixels are laid on in groups of this many, so a piece's are padded with clear ones.
pub const GROUP: usize = 8;
/// How many strips a window can have for each of its columns, with their padding.
pub const STRIPS_PER_COLUMN: usize = 2 + SEE_THROUGH_DEPTH;
/// How many times over the sprites' kept rows can cover a window's width. The rest share one more.
pub const KEPT_WIDTHS: usize = 31;
/// Room for this many pieces.
pub const PIECES: usize = 2048;
/// A see-through wall is cut into pieces that are this deep, to be put in order among the sprites.
const PIECE_DEPTH: f64 = 16.0;
/// A key has a depth in eighths above this many bits for a piece's number.
const NUMBER_BITS: u32 = 17;

pub struct Piece {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub kind: Kind,
    /// What it is a piece of, for [`labels`].
    pub label: u16,
}

pub enum Kind {
    /// With the number of its first strip.
    SeeThrough(usize),
    Sprite {
        billboard: Billboard,
        /// Whether a wall hides it, so that only thermo glasses show it.
        is_hidden: bool,
        /// Where a worker keeps its last row, unless there was no room left.
        kept_at: Option<usize>,
    },
}

#[derive(Default)]
pub struct Layers {
    /// One for each column's solid wall, and then the see-through pieces'.
    pub strips: Vec<Strip>,
    pub pieces: Vec<Piece>,
    /// Each piece's key.
    order: Vec<u32>,
    /// How many pixels of the sprites' rows are kept.
    kept: usize,
}

impl Layers {
    pub fn collect(
        &mut self,
        &FrameInput { art, scene, .. }: &FrameInput,
        player: usize,
        lens: &Lens,
        walls: &Walls,
    ) {
        self.strips.clear();
        self.strips.reserve_exact(STRIPS_PER_COLUMN * lens.width);
        self.strips.extend(walls.solid.iter().map(|hit| hit.strip(art, lens)));
        self.pieces.clear();
        self.pieces.reserve_exact(PIECES);
        self.order.clear();
        self.order.reserve_exact(PIECES);
        self.kept = 0;

        let slice = |hit: &Hit| (1.0 / (hit.nearness * PIECE_DEPTH)) as u32;
        let is_one_piece = |left: &Hit, right: &Hit| {
            (left.zone, left.column + 1, slice(left)) == (right.zone, right.column, slice(right))
        };
        for hits in walls.see_through.chunk_by(is_one_piece) {
            self.add_see_through(art, lens, hits);
        }
        let camera = &scene.cameras[player];
        let things = (labels::FIRST_OBJECT..).zip(&scene.objects);
        for (label, thing) in things.filter(|(_, thing)| thing.player != Some(player as u8)) {
            let (place, image) = ([thing.x, thing.y, thing.z], || thing.image(art, camera));
            if let Some(billboard) = Billboard::new(art, lens, place, image, thing.scale, thing.style) {
                self.add_sprite(art, lens, walls, billboard, label, camera.thermo);
            }
        }
        for decal in &scene.decals {
            let place = [decal.x, Fixed::ZERO, decal.z];
            if let Some(billboard) =
                Billboard::new(art, lens, place, || decal.image, DECAL_SCALE, Style::Solid)
            {
                self.add_sprite(art, lens, walls, billboard, labels::DECAL, camera.thermo);
            }
        }
        self.order.sort_unstable();
    }

    /// The pieces' numbers.
    pub fn farthest_first(&self) -> impl Iterator<Item = usize> {
        self.order.iter().map(|key| (key % (1 << NUMBER_BITS)) as usize)
    }

    fn add(&mut self, depth: f64, piece: Piece) {
        if self.pieces.len() < 1 << NUMBER_BITS {
            self.order.push(((8.0 * (SIGHT.end - depth)) as u32) << NUMBER_BITS | self.pieces.len() as u32);
            self.pieces.push(piece);
        }
    }

    fn add_see_through(&mut self, art: &Art, lens: &Lens, hits: &[Hit]) {
        let (first, left, right) = (self.strips.len(), hits[0], hits[hits.len() - 1]);
        let end = first + hits.len().next_multiple_of(GROUP);
        if end > STRIPS_PER_COLUMN * lens.width {
            return;
        }
        self.strips.extend(hits.iter().map(|hit| hit.strip(art, lens)));
        self.strips.resize(end, Strip::PADDING);
        let [rows, other_rows] = [left, right].map(|hit| hit.edges(lens).rows(lens.height));
        let piece = Piece {
            columns: left.column.into()..usize::from(right.column) + 1,
            rows: rows.start.min(other_rows.start).into()..rows.end.max(other_rows.end).into(),
            kind: Kind::SeeThrough(first),
            label: labels::FIRST_WALL + left.zone,
        };
        self.add(2.0 / (left.nearness + right.nearness), piece);
    }

    /// Cuts a sprite where walls start and stop hiding it.
    fn add_sprite(
        &mut self,
        art: &Art,
        lens: &Lens,
        walls: &Walls,
        billboard: Billboard,
        label: u16,
        has_thermo: bool,
    ) {
        let ([columns, rows], nearness) = (billboard.extent(art, lens), 1.0 / billboard.depth);
        if rows.is_empty() {
            return;
        }
        let (hides, mut left) = (|wall: &Hit| wall.nearness >= nearness, columns.start);
        for run in walls.solid[columns].chunk_by(|wall, next| hides(wall) == hides(next)) {
            let (columns, is_hidden) = (left..left + run.len(), hides(&run[0]));
            left = columns.end;
            if is_hidden && !(has_thermo && billboard.style == Style::Solid) {
                continue;
            }
            let end = self.kept + columns.len() + 2 * GROUP;
            let kept_at = (end <= KEPT_WIDTHS * lens.width).then(|| std::mem::replace(&mut self.kept, end));
            let kind = Kind::Sprite { billboard, is_hidden, kept_at };
            self.add(billboard.depth, Piece { columns, rows: rows.clone(), kind, label });
        }
    }
}
