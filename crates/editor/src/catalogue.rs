//! What a game offers to someone who makes a level for it.

use std::collections::BTreeMap;

use gloom::GameData;
use gloom::data::Files;
use gloom::formats::map::{Action, Map, ZoneKind};
use gloom::formats::script::{self, Step};
use gloom::formats::texture;
use serde::Serialize;

use crate::draft::{Animation, Texture};
use crate::from_map::{animations_of, texture_of};

/// The file with which the built-in game names itself has this in it.
const BUILT_IN: &str = "built-in";

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    /// The files of wall textures.
    pub texture_files: Vec<String>,
    /// The names of its pairs of a floor and a ceiling, first that of its first level.
    pub tiles: Vec<String>,
    /// Its campaign's levels in order, and then its other maps.
    pub maps: Vec<Listed>,
    /// The pictures that its story shows.
    pub pictures: Vec<String>,
    /// Those that its levels have.
    pub animations: Vec<Animation>,
    /// What its first level has most of, on walls and on doors.
    pub wall: Texture,
    pub door: Texture,
    /// The rows of a story's picture.
    pub picture_height: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Listed {
    pub name: String,
    pub tile: String,
}

/// Its art and its levels are under this project's licence, and no Amiga has them.
pub fn is_built_in(data: &GameData) -> bool {
    data.title().contains(BUILT_IN)
}

fn names_in<'a>(data: &'a GameData, folder: &'a str) -> impl Iterator<Item = &'a str> {
    data.files().filter_map(move |(name, _)| name.strip_prefix(folder))
}

pub fn read_map(data: &GameData, name: &str) -> Option<Map> {
    Map::parse(&data.read(&data.edition().files.map_file(name)).ok()?).ok()
}

impl Catalogue {
    pub fn of(data: &GameData) -> Self {
        let edition = data.edition();
        let files = &edition.files;
        let steps =
            data.read(files.script).ok().and_then(|file| script::parse(&file).ok()).unwrap_or_default();
        let (mut tile, mut maps, mut pictures) = ("1".to_owned(), Vec::new(), Vec::new());
        for step in steps {
            match step {
                Step::Tile(name) => tile = name,
                Step::Play(name) => maps.push(Listed { name, tile: tile.clone() }),
                Step::Picture(name) if !pictures.contains(&name) => pictures.push(name),
                _ => {}
            }
        }
        pictures.retain(|name| data.has(&[edition.art.pictures, name].concat()));
        let first_tile = maps.first().map_or(tile, |first| first.tile.clone());
        for name in names_in(data, files.maps) {
            if maps.iter().all(|listed| listed.name != name) {
                maps.push(Listed { name: name.to_owned(), tile: first_tile.clone() });
            }
        }
        let (maps, parsed): (Vec<Listed>, Vec<Map>) = maps
            .into_iter()
            .filter_map(|listed| read_map(data, &listed.name).map(|map| (listed, map)))
            .unzip();

        let is_tile = |tile: &&str| files.flat_files(tile).iter().all(|file| data.has(file));
        let mut tiles: Vec<String> =
            names_in(data, &files.flat_files("")[0]).filter(is_tile).map(str::to_owned).collect();
        tiles.sort_by_key(|tile| *tile != first_tile);
        let is_walls = |name: &&str| {
            let is_flat = ["floor", "roof"].iter().any(|flat| name.starts_with(flat));
            !is_flat
                && data.read(&files.texture_file(name)).is_ok_and(|file| texture::parse_walls(&file).is_ok())
        };
        let texture_files: Vec<String> =
            names_in(data, files.textures).filter(is_walls).map(str::to_owned).collect();

        let mut animations: Vec<Animation> = Vec::new();
        for animation in parsed.iter().flat_map(animations_of) {
            if animations.iter().all(|other| other.first != animation.first) {
                animations.push(animation);
            }
        }
        let any = format!("{} 0", texture_files.first().map_or("none", |file| file));
        let [wall, door] = [false, true].map(|of_doors| {
            parsed.iter().find_map(|map| commonest_texture(map, of_doors)).unwrap_or_else(|| any.clone())
        });
        let picture_height = if edition.drawing.indexed.is_some() { 256 } else { 240 };
        Self { texture_files, tiles, maps, pictures, animations, wall, door, picture_height }
    }
}

fn commonest_texture(map: &Map, of_doors: bool) -> Option<Texture> {
    let count = |doors: bool| {
        let mut counts = BTreeMap::<u8, usize>::new();
        for (number, zone) in (0..).zip(&map.zones).filter(|(_, zone)| zone.kind == ZoneKind::Wall) {
            if map.events.iter().flatten().any(|action| *action == Action::OpenDoor(number)) == doors {
                zone.shown_textures().iter().for_each(|&texture| *counts.entry(texture).or_default() += 1);
            }
        }
        counts
    };
    let mut counts = count(of_doors);
    if of_doors {
        // A door with a wall's texture is a secret one.
        let on_walls = count(false);
        counts.retain(|texture, _| !on_walls.contains_key(texture));
    }
    let (&texture, _) = counts.iter().max_by_key(|&(_, count)| count)?;
    Some(texture_of(map, texture.into()))
}

/// Whether a map has most of the walls of one of a game's own, which may not be redistributed.
pub fn is_original(data: &GameData, map: &Map) -> bool {
    /// Anyone might draw the same few walls.
    const FEWEST_WALLS: usize = 12;
    let is_copied = |own: Map| {
        let is_there = |zone: &&gloom::formats::map::Zone| {
            map.zones.iter().any(|other| (other.left, other.right) == (zone.left, zone.right))
        };
        own.zones.iter().filter(is_there).count()
            >= (own.zones.len() / 2).max(FEWEST_WALLS.min(own.zones.len()))
    };
    let mut own_maps = names_in(data, data.edition().files.maps).filter_map(|name| read_map(data, name));
    !is_built_in(data) && own_maps.any(is_copied)
}
