//! Which pictures a level needs, and the order in which the original loads them.

use super::kinds::KINDS;
use crate::art::{Art, IndexedArt, Loader, SpriteId, TextureId};
use crate::data::{DataError, Files, GameData};
use crate::edition::{Edition, Figure};
use crate::formats::map::{Action, Map};
use crate::formats::sprite;
use crate::formats::texture::TEXTURES_PER_FILE;
use crate::machine::digest;

/// The number of weapons, each with its bullet and its sparks.
pub const WEAPONS: usize = 5;
/// The colour of a shaded floor or ceiling (`qpal`).
const PLAIN_FLAT: u16 = 0x544;

/// Which sprites an object type has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpriteSet {
    /// A figure's file, and that of its gibs if there is one.
    File(Figure),
    /// A weapon's bullet and sparks.
    Bullet(u8),
}

impl SpriteSet {
    fn files(self, edition: &Edition) -> [String; 2] {
        match self {
            Self::File(figure) => edition.files.sprite_files(figure),
            Self::Bullet(weapon) => edition.art.shots[usize::from(weapon)].map(String::from),
        }
    }
}

/// The sprites that a level has loaded for each [`SpriteSet`].
pub struct ObjectSprites(Vec<(SpriteSet, [SpriteId; 2])>);

impl ObjectSprites {
    /// The sprite, and its gibs or sparks, which may be [`SpriteId::NONE`].
    pub fn get(&self, set: SpriteSet) -> [SpriteId; 2] {
        self.0.iter().find(|&&(loaded, _)| loaded == set).expect("every type in the map is loaded").1
    }

    /// Whose sprite this is, unless it is a bullet's, or gibs.
    pub fn figure(&self, sprite: SpriteId) -> Option<Figure> {
        self.0.iter().find_map(|&(set, [whole, _])| match set {
            SpriteSet::File(figure) if whole == sprite => Some(figure),
            _ => None,
        })
    }

    fn load(
        &mut self,
        loader: &mut Loader,
        data: &GameData,
        edition: &Edition,
        set: SpriteSet,
    ) -> Result<(), DataError> {
        if self.0.iter().all(|&(loaded, _)| loaded != set) {
            let [whole, pieces] = set.files(edition);
            let whole = loader.sprite(&whole)?;
            let pieces = if data.has(&pieces) { loader.sprite(&pieces)? } else { SpriteId::NONE };
            self.0.push((set, [whole, pieces]));
        }
        Ok(())
    }
}

/// A later game has its own pictures of the bullets, if its executable is there.
pub fn load_bullet(loader: &mut Loader, edition: &Edition, weapon: usize) -> Result<SpriteId, DataError> {
    let [bullet, _] = edition.art.shots[weapon];
    match &edition.drawing.indexed {
        Some(files) => loader.repainted_sprite(bullet, (files.executable, files.bullets[weapon])),
        None => loader.sprite(bullet),
    }
}

/// Loads in the original's order, which decides the order of the palette, and fills in the map's `textures`.
pub fn load(
    data: &GameData,
    edition: &Edition,
    map: &Map,
    tile: &str,
    textures: &mut [TextureId; 256],
) -> Result<(Art, ObjectSprites), DataError> {
    let mut loader = Loader::new(data);
    let bullets = (0..WEAPONS as u8).map(SpriteSet::Bullet);
    let later = edition.drawing.indexed.as_ref();
    for weapon in 0..WEAPONS {
        load_bullet(&mut loader, edition, weapon)?;
    }
    for [_, sparks] in edition.art.shots {
        loader.sprite(sparks)?;
    }
    // The later engine has no shaded flats, and takes the panel's and the gun's colours in their place.
    let indexed = later.map(|files| IndexedArt::load(&mut loader, data, files)).transpose()?;
    let plain_flat = if indexed.is_none() { loader.colour(PLAIN_FLAT) } else { 0 };
    let mut sprites = ObjectSprites(Vec::new());
    for set in bullets.chain([KINDS[0].sprites, KINDS[2].sprites]) {
        sprites.load(&mut loader, data, edition, set)?;
    }
    let [floor, ceiling] = edition.files.flat_files(tile);
    let flats = [loader.flat(floor)?, loader.flat(ceiling)?];
    for (file, name) in map.texture_files.iter().enumerate() {
        for texture in loader.walls(&edition.files.texture_file(name))? {
            textures[file * TEXTURES_PER_FILE + texture.number] = texture.id;
        }
    }

    // The original loads only what a map lists; a type that it forgets to list is loaded here too.
    let actions = map.events.iter().flatten();
    let listed =
        actions.clone().flat_map(|action| if let Action::Load(kinds) = action { &kinds[..] } else { &[] });
    let placed =
        actions.filter_map(|action| if let Action::Spawn(kind, _) = action { Some(kind) } else { None });
    for &kind in listed.chain(placed) {
        sprites.load(&mut loader, data, edition, KINDS[usize::from(kind)].sprites)?;
    }
    Ok((loader.finish(flats, plain_flat, indexed), sprites))
}

/// Feeds a digest with all that the rules take from the sprites: radii, frame counts and absences.
pub fn digest_sprite_rules(data: &GameData, edition: &Edition, digest: &mut digest::Digest) {
    for file in KINDS.iter().flat_map(|kind| kind.sprites.files(edition)) {
        let rules = data
            .load(&file, |bytes| sprite::Sprite::parse(bytes).map(|sprite| [sprite.frames, sprite.radius]));
        digest.update(rules.unwrap_or_default().map(u16::to_be_bytes).as_flattened());
    }
}
