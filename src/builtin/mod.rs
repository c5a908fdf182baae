//! Glimmer, the built-in game: Gloom's file formats, filled by this module from the texts in `sources/`.
//!
//! Its interface is [`game`] and [`stand_ins`]. It writes with `formats`, compiles its levels with `mapkit`, and
//! returns the files as [`GameData`].
//!
//! Every byte is the same on every platform: the arithmetic is IEEE's or `libm`'s, and randomness is seeded.

mod font;
mod ink;
mod model;
mod picture;
mod shots;
mod solid;
mod song;
mod sound;
mod surface;

use picture::Props;

use crate::data::{Files, GameData};
use crate::mapkit::{self, source};

const NAME: &str = "Glimmer (a built-in game, not Gloom)\n";
const MAPS: [(&str, &str); 6] = [
    ("maps/map1_1", include_str!("sources/map1_1.txt")),
    ("maps/map1_2", include_str!("sources/map1_2.txt")),
    ("maps/map1_3", include_str!("sources/map1_3.txt")),
    ("maps/com1_1", include_str!("sources/com1_1.txt")),
    ("maps/com2_1", include_str!("sources/com2_1.txt")),
    ("maps/com3_1", include_str!("sources/com3_1.txt")),
];

/// Every file of the built-in game, in Gloom's formats and under Gloom's names.
pub fn game() -> GameData {
    build(|data| {
        data.insert("misc/name", NAME.as_bytes());
        data.insert("misc/script", include_str!("sources/script.txt").replace('\r', "").as_bytes());
        font::add(data)?;
        for (name, source) in MAPS {
            data.insert(name, &mapkit::build(source)?);
        }
        shots::add(data)?;
        sound::add(data)?;
        song::add(data)?;
        let props = Props { surfaces: surface::add(data)?, models: model::add(data)? };
        picture::add(data, include_str!("sources/pictures.txt"), &props)
    })
}

/// For someone's own game with no network: the art that was built into the 1995 executable, and the 1995 fonts,
/// which Zombie Massacre lacks.
pub fn stand_ins() -> GameData {
    build(|data| {
        font::add(data)?;
        shots::add(data)?;
        picture::add(data, include_str!("sources/stand-in-title.txt"), &Props::default())
    })
}

fn build(fill: impl FnOnce(&mut GameData) -> source::Result<()>) -> GameData {
    let mut data = GameData::default();
    fill(&mut data).expect("the sources are compiled in, and the tests build them");
    data
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saves name the digest of these files, and both sides of a link need the same ones. Only a deliberate change
    /// to a source may change a digest here.
    #[cfg_attr(not(target_arch = "wasm32"), test)]
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    fn every_platform_makes_the_same_bytes() {
        let digests = [game(), stand_ins()].map(|data| {
            let mut digest = crc32fast::Hasher::new();
            for (name, bytes) in data.files() {
                digest.update(name.as_bytes());
                digest.update(bytes);
            }
            format!("{:08x}", digest.finalize())
        });
        assert_eq!(digests, ["e3640837", "3fa74ecd"]);
    }
}
