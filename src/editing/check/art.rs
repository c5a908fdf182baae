//! Whether the game has a level's textures and sprites, and whether their colours fit in one palette.

use std::collections::BTreeSet;

use super::{Meter, Report, Severity, middle_of, place_of, walls_of};
use crate::data::{DataError, Files, GameData};
use crate::edition::Figure;
use crate::formats::map::{Action, Map};
use crate::formats::palette::FilePalette;
use crate::formats::sprite::Sprite;
use crate::formats::texture::{self, TEXTURE_BYTES, TEXTURES_PER_FILE};
use crate::route::Vec2;
use crate::world::Placed;

/// The palette has 256 places. One is for holes, and one for a shaded floor.
const MAX_COLOURS: usize = 254;

#[derive(Default)]
struct Colours(BTreeSet<u16>);

impl Colours {
    fn add(&mut self, palette: &FilePalette) {
        self.0.extend(palette.used().map(|(_, colour)| colour));
    }

    fn add_sprite(&mut self, data: &GameData, file: &str) -> Result<(), DataError> {
        data.load(file, |bytes| Sprite::parse(bytes).map(|sprite| self.add(&sprite.palette)))
    }
}

pub fn check(map: &Map, data: &GameData, tile: Option<&str>, report: &mut Report) {
    let (edition, mut colours) = (data.edition(), Colours::default());
    check_textures(map, data, &mut colours, report);
    for file in tile.into_iter().flat_map(|tile| edition.files.flat_files(tile)) {
        let flat =
            data.load(&file, |bytes| texture::parse_flat(bytes).map(|flat| colours.add(&flat.palette)));
        if let Err(error) = flat {
            report.error(None, format!("The floor and ceiling cannot be shown: {error}."));
        }
    }

    let mut figures = vec![(Figure::Player, None), (Figure::Tokens, None)];
    for action in map.events.iter().flatten() {
        if let Action::Spawn(kind, _) = *action
            && let Some(Placed::Figure(figure)) = Placed::all().nth(kind.into())
            && figures.iter().all(|&(other, _)| other != figure)
        {
            figures.push((figure, place_of(map, action)));
        }
    }
    for (figure, place) in figures {
        let [whole, gibs] = edition.files.sprite_files(figure);
        let files = [Some(whole), Some(gibs).filter(|gibs| data.has(gibs))];
        if let Err(error) = files.iter().flatten().try_for_each(|file| colours.add_sprite(data, file)) {
            report.error(place, format!("This object has no sprite: {error}."));
        }
    }
    let later = edition.drawing.indexed.iter().flat_map(|files| [files.gun, files.panel]);
    for file in edition.art.shots.into_iter().flatten().chain(later) {
        // They are no part of the level, and a host has stand-ins for them.
        _ = colours.add_sprite(data, file);
    }
    let meter = Meter { name: "Colours", used: colours.0.len(), most: MAX_COLOURS };
    report.measure(meter, None, (Severity::Warning, "Use fewer texture files or kinds of monster."));
}

fn check_textures(map: &Map, data: &GameData, colours: &mut Colours, report: &mut Report) {
    let on_walls = walls_of(map)
        .into_iter()
        .flat_map(|wall| map.zones[wall].shown_textures().iter().map(move |&texture| (wall, texture)));
    let changed = map.events.iter().flatten().filter_map(|action| match *action {
        Action::ChangeTexture(wall, texture) => Some((wall.into(), texture)),
        _ => None,
    });
    let uses: Vec<(Option<Vec2>, usize)> =
        on_walls.chain(changed).map(|(wall, texture)| (middle_of(map, wall), texture.into())).collect();

    let files = &data.edition().files;
    let mut counts = Vec::new();
    for (slot, name) in map.texture_files.iter().enumerate() {
        let count = data.load(&files.texture_file(name), |bytes| {
            let walls = texture::parse_walls(bytes)?;
            colours.add(&walls.palette);
            Ok(walls.bytes.len() / TEXTURE_BYTES)
        });
        if let Err(error) = &count {
            let first_use = uses.iter().find(|(_, texture)| texture / TEXTURES_PER_FILE == slot);
            report.error(first_use.and_then(|&(place, _)| place), format!("A texture is missing: {error}."));
        }
        counts.push(count.unwrap_or(TEXTURES_PER_FILE));
    }
    for (place, texture) in uses {
        if counts.get(texture / TEXTURES_PER_FILE).is_none_or(|&count| texture % TEXTURES_PER_FILE >= count) {
            report.warn(place, "This wall's texture is missing from its file, so the wall is black.");
        }
    }
}
