//! Finds what each column of a window's pixels shows, so that no pixel is shaded twice.
//!
//! Every wall runs from floor to ceiling, so the nearest solid one in a column hides all that is behind it. Columns
//! that show the same panel make a strip: the panel, with the floor below it and the ceiling above.

use std::ops::Range;

use glam::Vec2;
use zerocopy::{Immutable, IntoBytes};

use super::gpu::{Gpu, Mesh};
use super::tiles::Tiles;
use super::uniforms::Eye;
use super::walls::Wall;

/// The depths between which anything is drawn, as in frame.glsl.
const NEAR: f32 = 1.0;
const FAR: f32 = 2048.0;
/// One for each column of the widest picture.
const MAX_STRIPS: usize = 8192;

/// An instance for wall.vert. Each pair is for its left edge and its right.
#[derive(Clone, Copy, IntoBytes, Immutable)]
#[repr(C)]
struct Strip {
    /// From −1 to 1 across the window.
    edges: [f32; 2],
    nearness: [f32; 2],
    /// How far along the panel, times the nearness.
    along: [f32; 2],
    face: [f32; 2],
    /// Of the panel, the floor and the ceiling.
    layers: [f32; 3],
    padding: f32,
}

/// A wall as the window has it. A line is a value at the window's left edge, and its change with each column.
#[derive(Default)]
struct Projection {
    /// Its place among the walls.
    wall: usize,
    columns: Range<usize>,
    /// The line of one over its depth.
    nearness: Vec2,
    /// The line of the number of panels from its left end, times the nearness.
    along: Vec2,
}

/// One panel of one projection.
type Panel = (usize, usize);

pub struct Columns {
    pub solid: Mesh,
    /// The panels with gaps that stand before the solid ones.
    pub see_through: Mesh,
    /// Whether any of those colours what is behind it.
    pub has_tints: bool,
    /// Of each column's solid panel; 0 if it has none.
    nearness: Vec<f32>,
    panels: Vec<Panel>,
    /// The first stands for no wall.
    projections: Vec<Projection>,
    strips: Vec<Strip>,
}

/// The columns whose middles lie between two slopes from straight ahead.
fn between(slopes: [f32; 2], eye: &Eye, width: usize) -> Range<usize> {
    let column = |slope: f32| (((slope * eye.focal[0] + 1.0) * width as f32 / 2.0 + 0.5) as usize).min(width);
    column(slopes[0])..column(slopes[1])
}

impl Projection {
    /// `None` if the wall faces away or is out of sight.
    fn new(place: usize, wall: &Wall, eye: &Eye, width: usize) -> Option<Self> {
        let [start, right] = wall.ends().map(|end| eye.relative(end));
        let (left, span) = (start.lerp(right, wall.open), right - start);
        let area = start.perp_dot(span);
        if wall.panels <= 0.0 || area >= 0.0 || left.y.max(right.y) <= NEAR || left.y.min(right.y) > FAR {
            return None;
        }
        let slope =
            |end: Vec2| if end.y >= NEAR { end.x / end.y } else { end.x + span.x * (NEAR - end.y) / span.y };
        let columns = between([left, right].map(slope), eye, width);
        let (first_ray, step) = (Vec2::new(-1.0 / eye.focal[0], 1.0), 2.0 / (eye.focal[0] * width as f32));
        let line = |vector: Vec2| Vec2::new(first_ray.perp_dot(vector), step * vector.y) / area;
        let (nearness, along) = (line(span), -wall.panels * line(start));
        (!columns.is_empty()).then_some(Self { wall: place, columns, nearness, along })
    }

    fn nearness_in(&self, column: usize) -> f32 {
        self.nearness.x + self.nearness.y * (column as f32 + 0.5)
    }

    fn panel_in(&self, column: usize) -> usize {
        ((self.along.x + self.along.y * (column as f32 + 0.5)) / self.nearness_in(column)) as usize
    }

    fn strip(&self, wall: &Wall, panel: usize, columns: Range<usize>, width: usize, tiles: &Tiles) -> Strip {
        let edges = [columns.start as f32, columns.end as f32];
        let at_edges = |line: Vec2| edges.map(|edge| line.x + line.y * edge);
        let [left, right] = wall.ends();
        Strip {
            edges: edges.map(|edge| 2.0 * edge / width as f32 - 1.0),
            nearness: at_edges(self.nearness),
            along: at_edges(self.along - panel as f32 * self.nearness),
            face: (left - right).perp().normalize_or(Vec2::X).into(),
            layers: tiles.layers(wall.texture(panel)),
            padding: 0.0,
        }
    }
}

/// Calls `found` with each run of columns that have the same value.
fn runs<T: PartialEq>(
    columns: Range<usize>,
    value: impl Fn(usize) -> T,
    mut found: impl FnMut(T, Range<usize>),
) {
    let mut start = columns.start;
    while start < columns.end {
        let first = value(start);
        let end = (start + 1..columns.end).find(|&column| value(column) != first).unwrap_or(columns.end);
        found(first, start..end);
        start = end;
    }
}

impl Columns {
    pub fn new(gpu: &Gpu) -> Self {
        let [solid, see_through] = [(); 2].map(|()| Mesh::new(gpu, size_of::<Strip>(), MAX_STRIPS));
        let (nearness, panels, projections, strips) = Default::default();
        Self { solid, see_through, has_tints: false, nearness, panels, projections, strips }
    }

    /// Fills the meshes with what an eye sees in a window that is `width` pixels wide.
    pub fn update(&mut self, gpu: &Gpu, walls: &[Wall], tiles: &Tiles, eye: &Eye, width: usize) {
        self.find_nearest(walls, tiles, eye, width);
        let Self { nearness, panels, projections, strips, .. } = self;

        strips.clear();
        let add = |(number, panel): Panel, columns| {
            let projection = &projections[number];
            strips.push(projection.strip(&walls[projection.wall], panel, columns, width, tiles));
        };
        runs(0..width, |column| panels[column], add);
        self.solid.fill(gpu, strips);

        strips.clear();
        self.has_tints = false;
        for projection in projections.iter().filter(|seen| walls[seen.wall].has_gaps(tiles)) {
            let wall = &walls[projection.wall];
            let shown = |column| {
                (projection.nearness_in(column) > nearness[column]).then(|| projection.panel_in(column))
            };
            runs(projection.columns.clone(), shown, |panel, columns| {
                let Some(panel) = panel else { return };
                self.has_tints |= tiles.shown(wall.texture(panel)).is_tinted();
                strips.push(projection.strip(wall, panel, columns, width, tiles));
            });
        }
        self.see_through.fill(gpu, strips);
    }

    fn find_nearest(&mut self, walls: &[Wall], tiles: &Tiles, eye: &Eye, width: usize) {
        let Self { nearness, panels, projections, .. } = self;
        nearness.clear();
        nearness.resize(width, 0.0);
        panels.clear();
        panels.resize(width, (0, 0));
        projections.clear();
        projections.push(Projection::default());
        for (place, wall) in walls.iter().enumerate() {
            let Some(projection) = Projection::new(place, wall, eye, width) else { continue };
            for column in projection.columns.clone() {
                let near = projection.nearness_in(column);
                // Of two walls in one place, the later is seen, whatever the rounding.
                if near >= (0.9999 * nearness[column]).max(1.0 / FAR) {
                    let panel = projection.panel_in(column);
                    if !tiles.shown(wall.texture(panel)).is_see_through() {
                        (nearness[column], panels[column]) = (near, (projections.len(), panel));
                    }
                }
            }
            projections.push(projection);
        }
    }

    /// Whether anything within `radius` of a line on the plan may be in sight.
    pub fn may_show(&self, eye: &Eye, ends: [Vec2; 2], radius: f32) -> bool {
        let [first, second] = ends.map(|end| eye.relative(end));
        let (least, most) = (first.min(second) - radius, first.max(second) + radius);
        if most.y < NEAR || least.y > FAR {
            return false;
        }
        let near = least.y.max(NEAR);
        let slopes = [(least.x / near).min(least.x / most.y), (most.x / near).max(most.x / most.y)];
        self.nearness[between(slopes, eye, self.nearness.len())].iter().any(|wall| wall * near <= 1.0)
    }
}
