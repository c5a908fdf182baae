//! Finds damage before files are remembered, rather than in the middle of a campaign.

use super::{DataError, GameData, manifest};
use crate::formats::font::Font;
use crate::formats::map::Map;
use crate::formats::med::Module;
use crate::formats::picture::{self, Picture};
use crate::formats::sample::Sample;
use crate::formats::sprite::Sprite;
use crate::formats::{Fault, script, texture};

impl GameData {
    /// Runs the loaders over a lone map and over every file that has a name from Gloom's release.
    ///
    /// Other files may be anything: installed games keep notes and backups among their data.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), DataError> {
        let lone_map = self.lone_map().map(|level| format!("maps/{level}"));
        let known = manifest::game().map(|entry| entry.name().to_owned()).filter(|name| self.has(name));
        known.chain(lone_map).try_for_each(|name| self.load(&name, |file| check_file(&name, file)))
    }
}

fn check_file(name: &str, file: &[u8]) -> Result<(), Fault> {
    match name.split_once('/').unwrap_or(("", name)) {
        (_, name) if name.ends_with(".pal") => picture::parse_colours(file).map(drop),
        ("pics", _) | ("", "title" | "gloombrush") => Picture::parse(file).map(drop),
        ("maps", _) => Map::parse(file).map(drop),
        ("misc", "script") => script::parse(file).map(drop),
        ("misc", _) => Font::parse(file).map(drop),
        ("sfxs", "med1" | "med2") => Module::parse(file).map(drop),
        ("sfxs", _) => Sample::parse(file).map(drop),
        ("txts", name) if name.starts_with("txt") => texture::parse_walls(file).map(drop),
        ("txts", _) => texture::parse_flat(file).map(drop),
        _ => Sprite::parse(file).map(drop),
    }
}
