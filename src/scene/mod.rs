//! All that a view needs to know of one moment, as plain data captured from the world.
//!
//! Views read a [`Scene`] and the level's art, and nothing else, so no view can bend the simulation. Places
//! are in world units: `x` east, `z` north, and `y` down from the floor, with the ceiling at −256.

mod blend;
mod capture;
mod ghost;
pub mod tables;

use std::sync::Arc;

pub use blend::WHOLE;
pub use capture::Precision;

use crate::art::{Art, ImageId, SpriteId, TextureId, Tint};
use crate::formats::map::Grid;
use crate::machine::tables::heading_of;
use crate::machine::{Fixed, Word};
use crate::world::Message;
pub use crate::world::{MAX_DECALS, MAX_DROPS, MAX_OBJECTS, Role};

/// One moment of a level.
#[derive(Clone, Default)]
pub struct Scene {
    pub tick: u32,
    /// One for each player.
    pub cameras: Vec<Camera>,
    /// One for each player.
    pub huds: Vec<HudState>,
    /// Every zone of the map, by its number.
    pub zones: Vec<Wall>,
    /// The walls that cross each cell of the map. It never changes, so a level's scenes share it.
    pub wall_grid: Option<Arc<Grid>>,
    pub objects: Vec<Thing>,
    pub decals: Vec<Decal>,
    pub drops: Vec<Drop>,
    /// The zones that turn or morph, in the order in which they were set moving.
    pub moving: Vec<u16>,
    /// What each of the 256 texture numbers shows now; blank where the map has none.
    pub textures: Vec<TextureId>,
    /// The texture that the Defender cabinet draws on, once someone has walked up to it.
    pub cabinet: Option<TextureId>,
}

/// A player's eyes.
#[derive(Clone, Copy, Default)]
pub struct Camera {
    pub x: Fixed,
    /// With the fall of death, and the head's bob, which under the later rules is not 0 at rest.
    pub y: Fixed,
    /// What `y` would be if the player stood still.
    pub steady_y: Fixed,
    pub z: Fixed,
    /// In 256ths of a turn, clockwise from north.
    pub heading: Fixed,
    pub tint: Tint,
    /// Whether monsters show through walls.
    pub thermo: bool,
    /// How far a teleport has gone: the side of the view's blocks, up to 24, or the later engine's fade, up to 32.
    pub pixelation: i16,
    /// `None` for a dead player. Under the 1995 rules it is drawn only if the player asks for it.
    pub gun: Option<Gun>,
    jumps: Word,
}

/// The gun in a player's hands.
#[derive(Clone, Copy)]
pub struct Gun {
    /// How far walking has moved it to the right, and up.
    pub sway: [Fixed; 2],
    /// Whether it has just been fired.
    pub is_firing: bool,
    /// Counting from 0.
    pub weapon: usize,
    pub style: Style,
}

/// What a player's HUD shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct HudState {
    pub health: i16,
    pub lives: i16,
    /// Counting from 0.
    pub weapon: usize,
    /// The ticks between shots: 5 with no boost, and 1 with a full one.
    pub reload: u8,
    /// The ticks for which the weapon fires more than one way.
    pub mega: u16,
    /// The ticks left of the thermo glasses.
    pub thermo: u16,
    /// Those of invisibility.
    pub invisible: u16,
    /// Those until a giant starts to shrink.
    pub giant: u16,
    /// With its text.
    pub message: Option<(Message, &'static str)>,
    /// Under the later rules, how far the message has scrolled, from 1.
    pub message_timer: i16,
}

/// A zone. It is seen only from the side on which `left` is on the left.
#[derive(Clone, Copy, Default)]
pub struct Wall {
    /// `[x, z]`.
    pub left: [Fixed; 2],
    pub right: [Fixed; 2],
    /// How much of its left end has slid out of sight, of 32768.
    pub open: u16,
    /// Texture numbers, from left to right, and round again after the eighth.
    pub textures: [u8; 8],
    /// If positive, twice the number of textures along it; otherwise it shows `2^repeats` of one.
    pub repeats: i16,
    /// False for a trigger line, a morph's target and a door that is fully open.
    pub visible: bool,
    /// Whether the grid lists it as a wall.
    listed: bool,
}

/// An object that can be seen.
#[derive(Clone, Copy)]
pub struct Thing {
    /// The same from tick to tick, and different from that of any object before it.
    pub id: u16,
    pub role: Role,
    pub x: Fixed,
    pub y: Fixed,
    pub z: Fixed,
    pub heading: u8,
    pub frame: u16,
    /// 256 draws a texel one unit wide.
    pub scale: i16,
    pub style: Style,
    /// Whose body it is, counting from 0. That player does not see it.
    pub player: Option<u8>,
    /// For a bullet, whether a player fired it.
    pub friendly: bool,
    pub sprite: SpriteId,
    directional: bool,
    slot: u8,
    jumps: Word,
}

/// How a sprite covers what is behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Solid,
    /// Half and half.
    Translucent,
    /// It only halves the brightness: an invisible player.
    Shadow,
}

/// A gib that has landed. Classic draws it upright, at a scale of 512.
#[derive(Clone, Copy)]
pub struct Decal {
    pub x: Fixed,
    pub z: Fixed,
    pub image: ImageId,
}

/// A drop of blood or a wisp of soul.
#[derive(Clone, Copy)]
pub struct Drop {
    pub id: u16,
    pub x: Fixed,
    pub y: Fixed,
    pub z: Fixed,
    /// `0RGB`, as a mask over a grey.
    pub colour: u16,
    /// A wisp never splashes on the view.
    pub wisp: bool,
    pub slot: u8,
}

impl Thing {
    /// The image that a camera sees.
    pub fn image(&self, art: &Art, camera: &Camera) -> ImageId {
        art[self.sprite].image(self.image_number(camera))
    }

    /// Its place in the sprite, of the eight directions if it has them (`drawshape_8`).
    pub fn image_number(&self, camera: &Camera) -> usize {
        let mut number = usize::from(self.frame);
        if self.directional {
            let to_camera = heading_of(camera.x.whole() - self.x.whole(), camera.z.whole() - self.z.whole());
            number = 8 * number + (to_camera + 16 - i16::from(self.heading)).index() / 32 % 8;
        }
        number
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
