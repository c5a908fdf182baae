//! Turns a plan of cells into walls and trigger lines.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::ops::Range;

use glam::{IVec2, ivec2, vec2};

use super::Textures;
use super::source::{Result, Statement, fail};
use crate::formats::map::{CELL_SIDE, GRID_SIDE, MAX_POLYGON_WALLS, MAX_ZONES, Point, Zone};
use crate::formats::raster::Raster;

pub const COMPASS: [&str; 4] = ["north", "east", "south", "west"];
/// Those directions in the world, where z runs north.
const STEPS: [IVec2; 4] = [IVec2::Y, IVec2::X, IVec2::NEG_Y, IVec2::NEG_X];
const FLOOR: char = '.';
const OUTSIDE: char = ' ';

/// A wall, seen from where `left` is on the left, or a trigger line.
pub struct Line {
    pub left: IVec2,
    pub right: IVec2,
    pub role: Role,
    /// The cell that it belongs to.
    pub cell: IVec2,
}

impl Line {
    /// It as the map has it.
    pub fn zone(&self) -> Zone {
        let [left, right] = [self.left, self.right].map(|end| Point { x: end.x as i16, z: end.y as i16 });
        match self.role {
            Role::Wall(texture) => Zone::wall(left, right, texture),
            Role::Trigger(event) => Zone::trigger(left, right, event),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Role {
    /// With its texture.
    Wall(u8),
    /// With its event.
    Trigger(u8),
}

/// What fills a cell.
#[derive(Clone)]
pub enum Fitting {
    Wall,
    /// Across the middle, seen from one side or from both.
    Panel(Option<usize>),
    /// Floor, behind walls of its own.
    Closet,
    /// Corners round the middle, anticlockwise.
    Ring(Vec<IVec2>),
}

/// Each defined mark's fitting and texture.
#[derive(Default)]
pub struct Legend(BTreeMap<char, (Fitting, u8)>);

impl Legend {
    pub(super) fn read(&mut self, verb: &str, words: &mut Statement, textures: &Textures) -> Result<()> {
        let (mark, texture) = (words.mark()?, textures.read_number(words)?);
        let fitting = match verb {
            "wall" => Fitting::Wall,
            "closet" => Fitting::Closet,
            "panel" => Fitting::Panel(if words.has_more() { Some(words.one_of(&COMPASS)?) } else { None }),
            "pillar" => {
                let sides = words.number_in("a number of sides", 3..=MAX_POLYGON_WALLS as i16)?;
                let radius = f32::from(words.number_in("a radius", 32..=1024)?);
                let corner = |number| libm::sincosf(TAU * (f32::from(number) + 0.5) / f32::from(sides));
                Fitting::Ring(
                    (0..sides)
                        .map(corner)
                        .map(|(sine, cosine)| (vec2(cosine, sine) * radius).round().as_ivec2())
                        .collect(),
                )
            }
            _ => {
                let (width, depth) =
                    (words.number_in("a width", 16..=2048)?, words.number_in("a depth", 16..=2048)?);
                let half = ivec2(width.into(), depth.into()) / 2;
                Fitting::Ring([(1, 1), (-1, 1), (-1, -1), (1, -1)].map(|(x, z)| half * ivec2(x, z)).to_vec())
            }
        };
        if matches!(mark, FLOOR | '/' | '\\') || self.0.insert(mark, (fitting, texture)).is_some() {
            fail!(words.line, "`{mark}` has a meaning already");
        }
        Ok(())
    }
}

/// A plan, and its walls and trigger lines. Cells are counted east and north, as the world is.
pub struct Plan {
    marks: Raster<char>,
    /// Each row's line in the source, and the column at which rows start.
    row_lines: Vec<usize>,
    margin: usize,
    legend: Legend,
    pub lines: Vec<Line>,
}

pub fn middle(cell: IVec2) -> IVec2 {
    cell * CELL_SIDE + CELL_SIDE / 2
}

impl Plan {
    pub fn new(rows: &[Statement], legend: Legend) -> Result<Self> {
        let margin =
            rows.iter().map(|row| row.text.len() - row.text.trim_start_matches(' ').len()).min().unwrap_or(0);
        for (number, row) in rows.iter().enumerate() {
            if row.text.contains(|mark: char| mark != OUTSIDE && mark.is_whitespace()) {
                fail!(
                    row.line,
                    "a plan is laid out with plain spaces, and this row has a tab or another kind"
                );
            }
            if number >= GRID_SIDE || row.text.chars().count() - margin > GRID_SIDE {
                fail!(row.line, "a plan is at most {GRID_SIDE} cells each way");
            }
        }
        let mark =
            |x, z| rows[rows.len() - 1 - z as usize].text.chars().nth(margin + x as usize).unwrap_or(OUTSIDE);
        let marks = Raster::from_fn(GRID_SIDE as i32, rows.len() as i32, mark);
        let row_lines = rows.iter().rev().map(|row| row.line).collect();
        let mut plan = Self { marks, row_lines, margin, legend, lines: Vec::new() };
        for cell in plan.cells().collect::<Vec<_>>() {
            plan.enclose(cell)?;
            plan.fit(cell)?;
        }
        Ok(plan)
    }

    /// In reading order.
    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let top = self.marks.height - 1;
        self.marks.places().map(move |(x, row)| ivec2(x, top - row))
    }

    fn mark(&self, cell: IVec2) -> char {
        self.marks.get(cell.x, cell.y).copied().unwrap_or(OUTSIDE)
    }

    pub fn fitting(&self, mark: char) -> Option<&Fitting> {
        self.legend.0.get(&mark).map(|(fitting, _)| fitting)
    }

    /// The texture of a cell that is solid.
    fn solid(&self, cell: IVec2) -> Option<u8> {
        self.legend
            .0
            .get(&self.mark(cell))
            .filter(|(fitting, _)| matches!(fitting, Fitting::Wall))
            .map(|&(_, texture)| texture)
    }

    fn is_floor(&self, cell: IVec2) -> bool {
        self.solid(cell).is_none() && !matches!(self.mark(cell), OUTSIDE | '/' | '\\')
    }

    /// For a cut corner: the first, clockwise, of its two solid sides, and its texture.
    fn corner(&self, cell: IVec2) -> Option<(usize, u8)> {
        let sides = match self.mark(cell) {
            '/' => [3, 1],
            '\\' => [0, 2],
            _ => return None,
        };
        sides.into_iter().find_map(|side| {
            let [one, other] = [side, (side + 1) % 4].map(|side| cell + STEPS[side]);
            let texture = self.solid(one).or(self.solid(other))?;
            (!self.is_floor(one) && !self.is_floor(other)).then_some((side, texture))
        })
    }

    /// The texture that a cell shows on one side, if it is solid there.
    fn face(&self, cell: IVec2, side: usize) -> Option<u8> {
        let corner = self.corner(cell).filter(|&(first, _)| side == first || side == (first + 1) % 4);
        self.solid(cell).or(corner.map(|(_, texture)| texture))
    }

    fn fail_at<T>(&self, cell: IVec2, reason: &str) -> Result<T> {
        let column = self.margin + cell.x as usize + 1;
        fail!(self.row_lines[cell.y as usize], "`{}` in column {column} {reason}", self.mark(cell))
    }

    /// Adds a line as wide as a cell that faces `facing`, `ahead` units in front of the cell's middle.
    fn span(&mut self, cell: IVec2, facing: IVec2, ahead: i32, role: Role) -> Result<()> {
        let (centre, half) = (middle(cell) + facing * ahead, facing.perp() * CELL_SIDE / 2);
        self.push(Line { left: centre - half, right: centre + half, role, cell })
    }

    fn push(&mut self, line: Line) -> Result<()> {
        if self.lines.len() == MAX_ZONES {
            return self
                .fail_at(line.cell, &format!("takes the map past {MAX_ZONES} walls and trigger lines"));
        }
        self.lines.push(line);
        Ok(())
    }

    /// Adds the faces that a cell's neighbours show to it.
    fn enclose(&mut self, cell: IVec2) -> Result<()> {
        match (self.mark(cell), self.corner(cell)) {
            (OUTSIDE, _) => return Ok(()),
            (_, Some((side, texture))) => {
                let half = (STEPS[(side + 1) % 4] - STEPS[side]) * CELL_SIDE / 2;
                self.push(Line {
                    left: middle(cell) - half,
                    right: middle(cell) + half,
                    role: Role::Wall(texture),
                    cell,
                })?;
            }
            ('/' | '\\', None) => {
                return self.fail_at(cell, "needs a wall behind it, and floor only in front");
            }
            _ => {}
        }
        for (side, step) in STEPS.into_iter().enumerate() {
            if self.face(cell, side).is_some() {
                continue;
            }
            if let Some(texture) = self.face(cell + step, (side + 2) % 4) {
                self.span(cell + step, -step, CELL_SIDE / 2, Role::Wall(texture))?;
            } else if self.mark(cell + step) == OUTSIDE {
                return self.fail_at(cell, &format!("is floor, and has no wall to its {}", COMPASS[side]));
            }
        }
        Ok(())
    }

    /// Adds what stands in a cell.
    fn fit(&mut self, cell: IVec2) -> Result<()> {
        let Some((fitting, texture)) = self.legend.0.get(&self.mark(cell)).cloned() else { return Ok(()) };
        let role = Role::Wall(texture);
        match fitting {
            Fitting::Wall => {}
            Fitting::Closet => {
                for (side, step) in STEPS.into_iter().enumerate() {
                    if self.face(cell + step, (side + 2) % 4).is_none()
                        && self.mark(cell + step) != self.mark(cell)
                    {
                        self.span(cell, step, CELL_SIDE / 2, role)?;
                    }
                }
            }
            Fitting::Panel(seen_from) => {
                let spans = |side: &usize| {
                    let held = |end| self.solid(end).is_some() || self.mark(end) == self.mark(cell);
                    seen_from.is_none_or(|only| only == *side)
                        && held(cell + STEPS[*side].perp())
                        && held(cell - STEPS[*side].perp())
                };
                let sides: Vec<usize> = (0..4).filter(spans).collect();
                if sides.is_empty() {
                    return self.fail_at(cell, "is a panel, and needs a wall or more of itself at each end");
                }
                for side in sides {
                    self.span(cell, STEPS[side], 0, role)?;
                }
            }
            Fitting::Ring(corners) => {
                for (&left, &right) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    let (left, right) = (middle(cell) + left, middle(cell) + right);
                    if self.mark(left.div_euclid(IVec2::splat(CELL_SIDE))) == OUTSIDE {
                        return self.fail_at(cell, "reaches outside the plan");
                    }
                    self.push(Line { left, right, role, cell })?;
                }
            }
        }
        Ok(())
    }

    /// Reads a mark, and finds its cells.
    pub fn read_cells(&self, words: &mut Statement) -> Result<(char, Vec<IVec2>)> {
        let mark = words.mark()?;
        let cells: Vec<IVec2> = self.cells().filter(|&cell| self.mark(cell) == mark).collect();
        if cells.is_empty() {
            fail!(words.line, "the plan has no `{mark}`");
        }
        Ok((mark, cells))
    }

    /// Reads a mark whose cells have room in the middle, and finds them.
    pub fn read_floor(&self, words: &mut Statement) -> Result<Vec<IVec2>> {
        let (mark, cells) = self.read_cells(words)?;
        if !self.is_floor(cells[0]) || !matches!(self.fitting(mark), None | Some(Fitting::Closet)) {
            fail!(words.line, "`{mark}` is not open floor");
        }
        Ok(cells)
    }

    /// The numbers of a cell's walls.
    pub fn walls(&self, cell: IVec2) -> impl Iterator<Item = u16> {
        (0..)
            .zip(&self.lines)
            .filter(move |(_, line)| line.cell == cell && matches!(line.role, Role::Wall(_)))
            .map(|(number, _)| number)
    }

    /// The same for a ring, whose walls follow each other.
    pub fn ring(&self, cell: IVec2) -> Range<u16> {
        let first = self.walls(cell).next().unwrap_or(0);
        first..first + self.walls(cell).count() as u16
    }

    /// Checks that a door has somewhere to go: it slides to its left, and stays solid there.
    pub fn check_slide(&self, door: u16) -> Result<()> {
        let Line { left, right, cell, .. } = self.lines[usize::from(door)];
        if self.solid(cell + (left - right) / CELL_SIDE).is_none() {
            return self.fail_at(cell, "opens, so it needs a wall on its left to slide into");
        }
        Ok(())
    }

    /// Lays a cross of trigger lines, which nothing can pass through the cell without touching.
    pub fn add_trigger(&mut self, cell: IVec2, event: u8) -> Result<()> {
        if self.lines.iter().any(|line| line.cell == cell && matches!(line.role, Role::Trigger(_))) {
            return self.fail_at(cell, "sets off two events; a cell can set off only one");
        }
        for facing in [IVec2::X, IVec2::Y] {
            self.span(cell, facing, 0, Role::Trigger(event))?;
        }
        Ok(())
    }
}
