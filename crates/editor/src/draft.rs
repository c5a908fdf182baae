//! A level as it is being drawn. As JSON, this is a stored format.
//!
//! It has what a map has, by names that stay the same while parts are added and removed. It may be any mess.

use serde::{Deserialize, Serialize};

/// Tells a line, a thing or an effect from all the others in a draft.
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
pub type Id = u32;

/// A file's name, a space, and a number in that file: `txt1_1 3`.
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
pub type Texture = String;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub lines: Vec<Line>,
    pub things: Vec<Thing>,
    pub effects: Vec<Effect>,
    pub animations: Vec<Animation>,
    /// Whether it began as one of a game's own levels, which may not be passed on in a link.
    pub is_original: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Point {
    pub x: i16,
    pub z: i16,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    Wall,
    Trigger,
    /// Where a wall of a morph ends up.
    Shape,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Line {
    pub id: Id,
    pub kind: LineKind,
    /// As seen from the front.
    pub left: Point,
    pub right: Point,
    /// A wall's, from its left. They start again when they run out.
    pub textures: Vec<Texture>,
    /// As a zone has it, or 0 for as many as keep a texture near its natural width.
    pub repeats: i16,
    /// A trigger's.
    pub event: u8,
}

/// Something with a place and a heading.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Thing {
    pub id: Id,
    /// An object's name, [`TELEPORT`] or [`CABINET`].
    pub kind: String,
    pub at: Point,
    pub heading: u8,
    /// The one that brings it.
    pub event: u8,
}

/// Where a teleport leads.
pub const TELEPORT: &str = "teleport";
/// Where a player stands to play Defender.
pub const CABINET: &str = "cabinet";

/// What an event does to some walls.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Effect {
    pub id: Id,
    pub event: u8,
    /// A polygon's are in their order round it.
    pub walls: Vec<Id>,
    pub change: Change,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Change {
    Open,
    Texture {
        texture: Texture,
    },
    Turn {
        speed: i16,
    },
    /// The shape has a line for each wall.
    Morph {
        speed: i16,
        repeats: bool,
        shape: Vec<Id>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Animation {
    pub first: Texture,
    pub count: u8,
    /// Ticks between steps.
    pub period: i16,
}

/// A texture's file, and its number there.
pub fn split(texture: &str) -> (&str, usize) {
    let (file, number) = texture.rsplit_once(' ').unwrap_or((texture, ""));
    (file, number.parse().unwrap_or(0))
}

impl From<gloom::formats::map::Point> for Point {
    fn from(gloom::formats::map::Point { x, z }: gloom::formats::map::Point) -> Self {
        Self { x, z }
    }
}

impl From<Point> for gloom::formats::map::Point {
    fn from(Point { x, z }: Point) -> Self {
        Self { x, z }
    }
}
