//! Finds the walls in view, and puts them in order (`makewalls`).

use super::eye::Eye;
use super::{Engine, Frame};
use crate::formats::map::MAX_ZONES;
use crate::machine::Word;
use crate::machine::tables::MAX_DEPTH;
use crate::scene::Wall;

/// Places in view space have this many bits of fraction (`exshft`).
pub const FRACTION_BITS: u32 = 3;

/// A wall in view space: x to the right, z ahead.
#[derive(Clone, Copy)]
pub struct Seen {
    /// The screen columns that it may cover.
    pub first: i16,
    pub last: i16,
    pub near: i16,
    pub far: i16,
    pub left: [i16; 2],
    pub right: [i16; 2],
    /// Its line's normal.
    facing: [i16; 2],
    pub open: u16,
    pub zone: u16,
}

pub struct Walls {
    unsorted: Vec<Seen>,
    sorted: Vec<Seen>,
}

impl Default for Walls {
    fn default() -> Self {
        Self { unsorted: Vec::with_capacity(MAX_ZONES), sorted: Vec::with_capacity(MAX_ZONES) }
    }
}

impl Walls {
    pub fn nearest_first<E: Engine>(&mut self, frame: &Frame<E>) -> &[Seen] {
        self.find(frame);
        self.sort::<E>();
        &self.sorted
    }

    fn find<E: Engine>(&mut self, Frame { scene, eye, .. }: &Frame<E>) {
        let Some(grid) = &scene.wall_grid else { return };
        let mut visited = [false; MAX_ZONES];
        let mut consider = |number: u16, in_range: &dyn Fn(&Wall) -> bool| {
            let wall = &scene.zones[usize::from(number)];
            if !std::mem::replace(&mut visited[usize::from(number)], true) && wall.visible && in_range(wall) {
                self.unsorted.extend(see(eye, wall, number, E::WALL_MARGIN));
            }
        };
        let in_range = |wall: &Wall| {
            let offsets = [wall.left, wall.right].map(|[x, z]| [x - eye.camera.x, z - eye.camera.z]);
            offsets.as_flattened().iter().all(|offset| offset.whole().abs().index() < MAX_DEPTH)
        };
        let (early, late) =
            scene.moving.split_at(if E::LISTS_MOVING_WALLS_FIRST { scene.moving.len() } else { 0 });
        for &number in early {
            consider(number, &in_range);
        }
        let [x, z] =
            [eye.camera.x, eye.camera.z].map(|place| Word::new((place.whole().unsigned() >> 8) as i16));
        for &[east, north] in E::cells_in_sight() {
            for &number in grid.cell((x + east).index(), (z + north).index()) {
                consider(number, &|_| true);
            }
        }
        for &number in late {
            consider(number, &in_range);
        }
    }

    /// Takes out the front wall again and again (`makeoutlist`). One pass does not always find it, and the
    /// picture shows that, so the search is the original's own.
    fn sort<E: Engine>(&mut self) {
        self.sorted.clear();
        while let Some(&first) = self.unsorted.first() {
            let (mut place, mut front) = (0, first);
            for (other_place, other) in self.unsorted.iter().enumerate().skip(1) {
                if E::hides(other, &front) {
                    (place, front) = (other_place, *other);
                }
            }
            self.sorted.push(self.unsorted.remove(place));
        }
    }
}

/// `dothezone`.
fn see(eye: &Eye, wall: &Wall, zone: u16, margin: i16) -> Option<Seen> {
    let (left, right) = (eye.view(wall.left), eye.view(wall.right));
    let depths = [left[1], right[1]].map(|depth| depth.whole());
    if depths.iter().all(|&depth| depth <= 0) || depths.iter().all(|&depth| depth >= MAX_DEPTH as i16) {
        return None;
    }
    let [left, right] = [left, right].map(|end| end.map(|part| (part << FRACTION_BITS).whole()));
    let facing = [left[1] - right[1], right[0] - left[0]];
    if left[0] * facing[0] + left[1] * facing[1] < 0 {
        return None;
    }
    let column =
        |[x, z]: [Word; 2]| if z > 0 { eye.try_project(x.get().into(), z.get().into()) } else { None };
    let edge = eye.half_width as i16;
    let first = column(left).map_or(-edge, |x| x.wrapping_sub(margin));
    let last = column(right).map_or(edge, |x| x.wrapping_add(margin));
    let [left, right, facing] = [left, right, facing].map(|pair| pair.map(Word::get));
    let (near, far) = (left[1].min(right[1]), left[1].max(right[1]));
    (first < edge && last >= -edge).then_some(Seen {
        first,
        last,
        near,
        far,
        left,
        right,
        facing,
        open: wall.open,
        zone,
    })
}

impl Seen {
    /// Whether two walls may share a column.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        other.last >= self.first && other.first <= self.last
    }

    /// Whether this wall's line has another wall behind it; `None` if that wall crosses the line.
    pub fn separates(&self, other: &Self) -> Option<bool> {
        let part = |end: [i16; 2], axis: usize| (Word::new(self.left[axis]) - end[axis]) * self.facing[axis];
        let [left, right] = [other.left, other.right].map(|end| part(end, 0) + part(end, 1) < 0);
        (left == right).then_some(left)
    }
}
