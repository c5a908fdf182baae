//! A level's wall textures, floor and ceiling: a page each in two sheets, of colours and of traits.

use glam::{Vec2, Vec3};

use super::glow::{Glow, Lamp};
use super::gpu::{Gpu, Unit};
use super::sheet::{Pack, Pixel, Sheet};
use crate::art::{Art, TextureId, Tint, rgba};
use crate::formats::texture::{COLUMN_BYTES, FLAT_SIDE, TEXTURE_SIDE};
use crate::scene::Scene;
use crate::textures;

/// The pages of the floor and the ceiling come first, then that of a number with no texture.
const FLATS: usize = 2;
const SIDE: usize = FLAT_SIDE;
const LARGEST_SIDE: usize = 512;
/// The red, green and blue that a see-through column lets through, a bit each, by its flag from −1 down.
const TINTS: [u8; 7] = [7, 4, 2, 1, 6, 5, 3];

/// What the shaders know of a tile besides its page.
mod flag {
    pub const SEE_THROUGH: u32 = 256;
    pub const TINTED: u32 = 512;
    pub const HD: u32 = 1024;
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    Floor,
    Ceiling,
    Wall(TextureId),
}

#[derive(Default)]
pub struct Tile {
    source: Source,
    /// Its name in a pack.
    pub name: String,
    flags: u32,
    /// A bit for each column that lets light through.
    pub gaps: u64,
    pub lamp: Option<Lamp>,
    pub mean: Vec3,
}

pub struct Tiles {
    pub all: Vec<Tile>,
    colours: Sheet,
    traits: Sheet,
    side: usize,
    /// The page that each texture number shows now.
    pages: [u8; 256],
    /// The page that the Defender cabinet has drawn on, and at which tick.
    cabinet: Option<(usize, u32)>,
    texels: Vec<Pixel>,
}

impl Tile {
    pub fn is_see_through(&self) -> bool {
        self.flags & flag::SEE_THROUGH != 0
    }

    pub fn is_tinted(&self) -> bool {
        self.flags & flag::TINTED != 0
    }
}

impl Tiles {
    /// Each page is blank until it is uploaded.
    pub fn new(gpu: &Gpu, art: &Art, pack: Option<&dyn Pack>) -> Self {
        let tile = |source, name| Tile { source, name, ..Tile::default() };
        let mut all = vec![
            tile(Source::Floor, textures::name(&art.floor.file, None)),
            tile(Source::Ceiling, textures::name(&art.ceiling.file, None)),
            tile(Source::Wall(TextureId::default()), String::new()),
        ];
        for texture in art.walls.origins() {
            all.push(tile(Source::Wall(texture.id), textures::name(&texture.file, Some(texture.number))));
        }
        let widest = all.iter().filter_map(|tile| Some(pack?.width(&tile.name))).max().unwrap_or(0);
        let side = widest.clamp(SIDE, LARGEST_SIDE).next_power_of_two();
        let sheet = |unit, side: usize| Sheet::new(gpu, unit, side, all.len(), side.ilog2() as usize + 1);
        let (colours, traits) = (sheet(Unit::Tiles, side), sheet(Unit::Traits, SIDE));
        Self { all, colours, traits, side, pages: [0; 256], cabinet: None, texels: Vec::new() }
    }

    pub fn show(&self) {
        self.colours.show();
        self.traits.show();
    }

    /// The tile that a texture number shows now.
    pub fn shown(&self, number: u8) -> &Tile {
        &self.all[usize::from(self.pages[usize::from(number)])]
    }

    /// The pages of a texture number, the floor and the ceiling, each with its flags.
    pub fn layers(&self, number: u8) -> [f32; 3] {
        [self.pages[usize::from(number)], 0, 1]
            .map(|page| (u32::from(page) | self.all[usize::from(page)].flags) as f32)
    }

    /// Follows the animations and the cabinet's screen.
    pub fn update(&mut self, gpu: &Gpu, art: &Art, scene: &Scene) {
        let find = |all: &[Tile], source| all.iter().position(|tile| tile.source == source).unwrap_or(FLATS);
        let cabinet = scene.cabinet.map(|texture| (find(&self.all, Source::Wall(texture)), scene.tick));
        if cabinet != self.cabinet {
            // Rewinding can take the screen back to before it was drawn on.
            if let Some((page, _)) = cabinet.or(self.cabinet) {
                self.upload(gpu, art, page, None);
            }
            self.cabinet = cabinet;
        }
        for (page, &texture) in self.pages.iter_mut().zip(&scene.textures) {
            if self.all[usize::from(*page)].source != Source::Wall(texture) {
                *page = find(&self.all, Source::Wall(texture)) as u8;
            }
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, art: &Art, page: usize, pack: Option<&dyn Pack>) {
        let (tile, is_flat) = (&mut self.all[page], page < FLATS);
        let side = if is_flat { FLAT_SIDE } else { TEXTURE_SIDE };
        let bytes = match tile.source {
            Source::Floor => &art.floor.texels[..],
            Source::Ceiling => &art.ceiling.texels[..],
            Source::Wall(texture) => &art.walls[texture],
        };
        let palette = &art.shades(Tint::Normal)[0];
        self.texels.clear();
        self.texels.extend((0..side * side).map(|place| {
            let (x, y) = (place % side, place / side);
            let texel = if is_flat { Some(bytes[x * side + y]) } else { textures::wall_texel(bytes, x, y) };
            texel.map_or([0; 4], |texel| rgba(palette[usize::from(texel)]).to_ne_bytes())
        }));
        let texel = |x: usize, y: usize| self.texels[y % side * side + x % side];
        let tint = |x: usize| *TINTS.get(usize::from(!bytes[x * COLUMN_BYTES])).unwrap_or(&TINTS[0]);

        (tile.flags, tile.gaps) = (0, 0);
        for x in (0..side).filter(|&x| !is_flat && bytes[x * COLUMN_BYTES] != 0) {
            tile.flags |= flag::SEE_THROUGH | if tint(x) == TINTS[0] { 0 } else { flag::TINTED };
            tile.gaps |= u64::from((0..side).filter(|&y| texel(x, y)[3] == 0).count() > side / 5) << x;
        }
        let glow = Glow::of(&self.texels);
        (tile.mean, tile.lamp) = (glow.mean, glow.lamp(&self.texels, side));

        let (size, zoom) = (self.side, (self.side / side).ilog2());
        match pack.and_then(|pack| pack.picture([size; 2])) {
            Some(picture) => {
                tile.flags |= flag::HD;
                self.colours.put(gpu, [0, 0, page], [size; 2], &|x, y| picture[y * size + x]);
            }
            None => self.colours.put(gpu, [0, 0, page], [size; 2], &|x, y| texel(x >> zoom, y >> zoom)),
        }

        // The art has no heights, but its painters made what stands out lighter.
        let height = |x, y| texel(x, y)[..3].iter().map(|&level| f32::from(level)).sum::<f32>();
        let relief = 0.09 / (glow.mean.element_sum() / 3.0 + 0.15);
        let zoom = (SIDE / side).ilog2();
        self.traits.put(gpu, [0, 0, page], [SIDE; 2], &|x, y| {
            let (x, y) = (side + (x >> zoom), side + (y >> zoom));
            let rise = Vec2::new(height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1));
            let slope = rise * relief + 128.0;
            let through = if is_flat { 0 } else { tint(x - side) };
            [slope.x as u8, slope.y as u8, (255.0 * glow.at(texel(x, y))) as u8, through]
        });
    }
}
