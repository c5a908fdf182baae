//! Finds damage before files are remembered, rather than in the middle of a campaign.

use super::{DataError, Files, GameData, manifest, names, twins};
use crate::edition::GLOOM_1995;
use crate::formats::font::Font;
use crate::formats::map::Map;
use crate::formats::med::Module;
use crate::formats::picture::{self, Picture};
use crate::formats::sample::Sample;
use crate::formats::sprite::Sprite;
use crate::formats::{Fault, screen_palette, script, texture};

/// Looks for damage in a [`GameData`].
pub trait Check {
    /// Runs the readers over every file that the rules depend on and whose twin has a name from Gloom's release.
    ///
    /// The game plays on without a sound or a picture, and other files may be anything.
    fn check(&self) -> Result<(), DataError>;

    /// Runs the reader that a file's name calls for.
    fn check_file(&self, name: &str) -> Result<(), DataError>;
}

impl Check for GameData {
    fn check(&self) -> Result<(), DataError> {
        let naming = self.naming();
        for twin in manifest::game().map(|entry| entry.name()).filter(|name| !names::is_decoration(name)) {
            let name = twins::renamed(twin, &GLOOM_1995, naming);
            if self.has(&name) {
                self.check_file(&name)?;
            }
        }
        Ok(())
    }

    fn check_file(&self, name: &str) -> Result<(), DataError> {
        self.load(name, |file| check_file(name, file))
    }
}

pub(super) fn check_file(name: &str, file: &[u8]) -> Result<(), Fault> {
    let name = &*twins::in_gloom(name);
    match name.split_once('/').unwrap_or(("", name)) {
        (_, name) if name.ends_with(".pal") => picture::parse_colours(file).map(drop),
        ("pics", _) | ("", "title" | "gloombrush") => Picture::parse(file).map(drop),
        ("maps" | "maps2", _) => Map::parse(file).map(drop),
        ("misc", "script") => script::parse(file).map(drop),
        ("misc", "gun.bin" | "smallfont2.bin") => Sprite::parse(file).map(drop),
        ("misc", "palette_8") => screen_palette::parse_colours(file).map(drop),
        ("misc", "remap_8") => screen_palette::parse_remap(file).map(drop),
        ("misc", "bigfont2.bin") => Font::parse_planar(file).map(drop),
        ("misc", _) => Font::parse(file).map(drop),
        ("sfxs", "med1" | "med2") => Module::parse(file).map(drop),
        ("sfxs", _) => Sample::parse(file).map(drop),
        ("txts", name) if name.starts_with("floor") || name.starts_with("roof") => {
            texture::parse_flat(file).map(drop)
        }
        ("txts", _) => texture::parse_walls(file).map(drop),
        _ => Sprite::parse(file).map(drop),
    }
}
