//! What each object type looks like.

use crate::art::{Loader, Tint, rgba};
use crate::data::GameData;
use crate::mapkit::OBJECTS;
use crate::textures::Original;
use crate::world::Placed;

/// An object type as it first appears, under its name in [`OBJECTS`]. `None` if the game has no sprite for it.
pub fn object_picture(data: &GameData, kind: usize) -> Option<Original> {
    let mut loader = Loader::new(data);
    let image = Placed::all().nth(kind)?.load_image(&mut loader, data.edition()).ok()?;
    let colours = loader.shades()[Tint::Normal as usize][0];
    let size @ [width, height] = [image.width, image.height].map(|side| side.index());
    let texels = (0..width * height).map(|place| image.texels[place % width * height + place / width]);
    let pixels = texels.map(|texel| if texel == 0 { 0 } else { rgba(colours[usize::from(texel)]) });
    Some(Original {
        name: OBJECTS[kind].to_owned(),
        size,
        pixels: pixels.flat_map(u32::to_ne_bytes).collect(),
    })
}
