//! A level's textures and sprites, in [`Mem`] and in the level's palette.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::kinds::KINDS;
use super::palette::{Merger, Shades, Tint};
use crate::data::{DataError, GameData};
use crate::edition::{Edition, Figure};
use crate::formats::map::{Action, Animation, Map};
use crate::formats::texture::{self, FLAT_BYTES, TEXTURE_BYTES, TEXTURES_PER_FILE, Texels};
use crate::formats::{Fault, sprite};
use crate::machine::{Mem, Ptr, Word, digest};

/// The number of weapons, each with its bullet and its sparks.
pub const WEAPONS: usize = 5;
/// The colour of a shaded floor or ceiling (`qpal`).
const PLAIN_FLAT: u16 = 0x544;
/// Zeros after a file of textures, because a wall may read past the end of its last column.
const TEXTURE_SLACK: usize = 256;

pub type Texture = [u8; TEXTURE_BYTES];
pub type Flat = [u8; FLAT_BYTES];

/// An animation's header, which the pointers to its images follow.
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Sprite {
    image_count: Word,
    pub frames: Word,
    pub radius: Word,
}

/// An image's header, which its texels follow, column by column.
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Image {
    pub handle_x: Word,
    pub handle_y: Word,
    pub width: Word,
    pub height: Word,
}

impl Ptr<Sprite> {
    pub fn images(self, mem: &Mem) -> &[Ptr<Image>] {
        mem.slice(self.plus(1).cast(), mem[self].image_count.index())
    }

    /// A sprite that lacks the frame that the rules ask for shows one that it has.
    pub fn image(self, mem: &Mem, number: usize) -> Ptr<Image> {
        let images = self.images(mem);
        images[number % images.len()]
    }
}

impl Ptr<Image> {
    pub fn texels(self, mem: &Mem) -> &[u8] {
        mem.slice(self.plus(1).cast(), mem[self].width.index() * mem[self].height.index())
    }
}

/// Which sprites an object type wears.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wardrobe {
    /// A figure's file, and that of its gibs if there is one.
    File(Figure),
    /// A weapon's bullet and sparks.
    Bullet(u8),
}

impl Wardrobe {
    fn files(self, edition: &Edition) -> [String; 2] {
        match self {
            Self::File(figure) => edition.files.sprite_files(figure),
            Self::Bullet(weapon) => edition.art.shots[usize::from(weapon)].map(String::from),
        }
    }
}

/// Where a level's art is.
pub struct Art {
    /// Names the floor and the ceiling.
    pub tile: String,
    pub floor: Ptr<Flat>,
    pub ceiling: Ptr<Flat>,
    /// The texel value of a shaded floor or ceiling.
    pub plain_flat: u8,
    /// Every wall texture, with its file in `txts/` and its place there.
    pub wall_textures: Vec<(Ptr<Texture>, String, usize)>,
    /// Every sprite, with its file.
    pub sprites: Vec<(Ptr<Sprite>, String)>,
    /// What each texture number shows now; null where the files have none (`textures`).
    pub(super) textures: Ptr<[Ptr<Texture>; 256]>,
    countdowns: Ptr<Word>,
    outfits: Vec<(Wardrobe, [Ptr<Sprite>; 2])>,
    shades: Box<[Shades]>,
}

impl Art {
    /// Loads in the original's order, which decides the order of the palette.
    ///
    /// What changes in play is allocated first, so that it joins the level's other records.
    pub(super) fn load(
        mem: &mut Mem,
        data: &GameData,
        edition: &Edition,
        map: &Map,
        tile: &str,
    ) -> Result<(Self, usize), DataError> {
        let textures: Ptr<[Ptr<Texture>; 256]> = mem.allocate(1);
        let countdowns: Vec<Word> =
            map.animations.iter().map(|animation| animation.countdown.into()).collect();
        let countdowns = mem.store(&countdowns);
        let changing_end = mem.used();

        let mut loader = Loader { mem, data, edition, palette: Merger::new(), sprites: Vec::new() };
        let bullets = (0..WEAPONS as u8).map(Wardrobe::Bullet);
        for half in 0..2 {
            for bullet in bullets.clone() {
                loader.sprite(&bullet.files(edition)[half])?;
            }
        }
        let plain_flat = loader.palette.number_of(PLAIN_FLAT);
        let mut outfits = Vec::new();
        for wardrobe in bullets.chain([KINDS[0].wears, KINDS[2].wears]) {
            outfits.push((wardrobe, loader.outfit(wardrobe)?));
        }
        let [floor, ceiling] = edition.files.flat_files(tile);
        let floor = loader.texels(&floor, texture::parse_flat)?.0.cast();
        let ceiling = loader.texels(&ceiling, texture::parse_flat)?.0.cast();

        let mut wall_textures = Vec::new();
        for (file, name) in map.texture_files.iter().enumerate() {
            let (first, length) = loader.texels(&edition.files.texture_file(name), texture::parse_walls)?;
            loader.mem.allocate::<u8>(TEXTURE_SLACK);
            for place in 0..length / TEXTURE_BYTES {
                let texture = first.cast().plus(place);
                loader.mem[textures][file * TEXTURES_PER_FILE + place] = texture;
                wall_textures.push((texture, name.to_ascii_lowercase(), place));
            }
        }

        // The original loads only what a map lists; a type that it forgets to list is loaded here too.
        let actions = map.events.iter().flatten();
        let listed = actions
            .clone()
            .filter_map(|action| if let Action::Load(kind) = action { Some(kind) } else { None });
        let placed =
            actions.filter_map(|action| if let Action::Spawn(kind, _) = action { Some(kind) } else { None });
        for wardrobe in listed.chain(placed).map(|&kind| KINDS[usize::from(kind)].wears) {
            if outfits.iter().all(|&(loaded, _)| loaded != wardrobe) {
                outfits.push((wardrobe, loader.outfit(wardrobe)?));
            }
        }

        let (shades, sprites) = (loader.palette.finish(), loader.sprites);
        let art = Self {
            tile: tile.to_owned(),
            floor,
            ceiling,
            plain_flat,
            wall_textures,
            sprites,
            textures,
            countdowns,
            outfits,
            shades,
        };
        Ok((art, changing_end))
    }

    /// Feeds a digest with all that the rules take from the sprites: radii, frame counts and absences.
    pub fn digest_rules(data: &GameData, edition: &Edition, digest: &mut digest::Digest) {
        for file in KINDS.iter().flat_map(|kind| kind.wears.files(edition)) {
            let rules = data.load(&file, |bytes| {
                sprite::Sprite::parse(bytes).map(|sprite| [sprite.frames, sprite.radius])
            });
            digest.update(rules.unwrap_or_default().map(u16::to_be_bytes).as_flattened());
        }
    }

    pub fn shades(&self, tint: Tint) -> &Shades {
        &self.shades[tint as usize]
    }

    pub fn textures<'a>(&self, mem: &'a Mem) -> &'a [Ptr<Texture>; 256] {
        &mem[self.textures]
    }

    /// The sprite, and its gibs or sparks, which may be null.
    pub(super) fn outfit(&self, wardrobe: Wardrobe) -> [Ptr<Sprite>; 2] {
        self.outfits
            .iter()
            .find(|&&(loaded, _)| loaded == wardrobe)
            .expect("every type in the map is loaded")
            .1
    }

    /// `doanims`.
    pub(super) fn animate_textures(&self, mem: &mut Mem, animations: &[Animation]) {
        for (number, animation) in animations.iter().enumerate() {
            let countdown = &mut mem[self.countdowns.plus(number)];
            if countdown.count_down() {
                *countdown = animation.period.into();
                mem[self.textures][animation.textures.clone()].rotate_left(1);
            }
        }
    }
}

struct Loader<'a> {
    mem: &'a mut Mem,
    data: &'a GameData,
    edition: &'a Edition,
    palette: Merger,
    sprites: Vec<(Ptr<Sprite>, String)>,
}

impl Loader<'_> {
    /// `loadanobj`.
    fn outfit(&mut self, wardrobe: Wardrobe) -> Result<[Ptr<Sprite>; 2], DataError> {
        let [whole, pieces] = wardrobe.files(self.edition);
        Ok([self.sprite(&whole)?, if self.data.has(&pieces) { self.sprite(&pieces)? } else { Ptr::NULL }])
    }

    fn sprite(&mut self, file: &str) -> Result<Ptr<Sprite>, DataError> {
        if let Some(&(loaded, _)) = self.sprites.iter().find(|(_, name)| name == file) {
            return Ok(loaded);
        }
        let word = |value: u16| Word::new(value.cast_signed());
        let stored = self.data.load(file, |bytes| {
            let sprite::Sprite { frames, radius, images, palette } = sprite::Sprite::parse(bytes)?;
            self.palette.add(&palette);
            let header =
                Sprite { image_count: word(images.len() as u16), frames: word(frames), radius: word(radius) };
            let stored = self.mem.store(&[header]);
            let pointers = self.mem.allocate::<Ptr<Image>>(images.len());
            for (number, image) in images.iter().enumerate() {
                let [handle_x, handle_y] = image.handle.map(Word::new);
                let header =
                    Image { handle_x, handle_y, width: word(image.width), height: word(image.height) };
                self.mem[pointers.plus(number)] = self.mem.store(&[header]);
                self.store(image.texels);
            }
            Ok(stored)
        })?;
        self.sprites.push((stored, file.to_owned()));
        Ok(stored)
    }

    fn texels(
        &mut self,
        file: &str,
        parse: fn(&[u8]) -> Result<Texels, Fault>,
    ) -> Result<(Ptr<u8>, usize), DataError> {
        self.data.load(file, |bytes| {
            let texels = parse(bytes)?;
            self.palette.add(&texels.palette);
            Ok((self.store(texels.bytes), texels.bytes.len()))
        })
    }

    fn store(&mut self, texels: &[u8]) -> Ptr<u8> {
        let stored = self.mem.store(texels);
        self.palette.renumber(self.mem.slice_mut(stored, texels.len()));
        stored
    }
}
