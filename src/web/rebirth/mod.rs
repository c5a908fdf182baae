//! Rebirth: the scene, lit and drawn with WebGL2. It reads the game and never changes it.
//!
//! docs/rebirth.md describes a frame.

mod atlas;
mod frame;
mod glow;
mod gpu;
mod lights;
mod passes;
mod shadows;
mod sheet;
mod sprites;
mod tiles;
mod walls;

use glam::Vec3;
use wasm_bindgen::prelude::*;
use zerocopy::{FromZeros, IntoBytes};

use super::player::Player;
use crate::Game;
use crate::game::Shown;
use crate::ui::settings::Setting;
use atlas::Atlas;
use frame::{Eye, Uniforms};
use gpu::{Gl, Gpu, Shaders};
use lights::Lights;
use passes::Passes;
use sheet::Pack;
use sprites::Sprites;
use tiles::Tiles;
use walls::Walls;

/// All that lives in one WebGL context. A context that is restored needs a new one.
#[wasm_bindgen]
pub struct Rebirth {
    gpu: Gpu,
    passes: Passes,
    uniforms: Uniforms,
    walls: Walls,
    sprites: Sprites,
    lights: Lights,
    art: Option<Art>,
    /// What takes its place once an HD pack has been uploaded.
    next_art: Option<Art>,
}

/// A level's pictures, on the GPU.
struct Art {
    level: u32,
    tiles: Tiles,
    atlas: Atlas,
    /// How many pictures are there so far: the tiles, and then the atlas's cells.
    uploaded: usize,
    /// The colour of its fog.
    haze: Vec3,
    /// The light from its floor and from its ceiling.
    ambient: [[f32; 4]; 2],
}

impl Art {
    /// With room for a pack's pictures, and nothing uploaded.
    fn blank(gpu: &Gpu, game: &Game, shown: &Shown, pack: Option<&Pack>) -> Self {
        let flats =
            game.save().and_then(|mut save| save.recordings.pop()).map(|recording| recording.setup.tile);
        let tiles = Tiles::new(gpu, shown.world, &flats.unwrap_or_default(), pack);
        let atlas = Atlas::new(gpu, shown.world, pack);
        Self { level: shown.level, tiles, atlas, uploaded: 0, haze: Vec3::ZERO, ambient: Default::default() }
    }

    fn original(gpu: &Gpu, game: &Game, shown: &Shown) -> Self {
        let mut art = Self::blank(gpu, game, shown, None);
        while !art.upload_next(gpu, shown, None) {}
        art
    }

    /// Uploads one picture. After the last, it gives them all to the shaders and returns true.
    fn upload_next(&mut self, gpu: &Gpu, shown: &Shown, pack: Option<&Pack>) -> bool {
        let Self { tiles, atlas, uploaded, .. } = self;
        match uploaded.checked_sub(tiles.all.len()) {
            None => tiles.upload(gpu, shown.world, *uploaded, pack),
            Some(cell) => atlas.upload(gpu, shown.world, cell, pack),
        }
        *uploaded += 1;
        if *uploaded < tiles.all.len() + atlas.cells.len() {
            return false;
        }
        tiles.show();
        atlas.sheet.show();
        let walls = glow::hue(tiles.all.iter().map(|tile| tile.mean).sum());
        self.haze = 0.016 * walls * walls * Vec3::new(0.8, 0.95, 1.5);
        self.ambient = [0, 1].map(|flat| {
            let lamps = tiles.all[flat].lamp.map_or(Vec3::ZERO, |lamp| lamp.colour);
            (Vec3::new(0.065, 0.075, 0.11) + 0.028 * lamps).extend(0.0).into()
        });
        true
    }
}

#[wasm_bindgen]
impl Rebirth {
    #[wasm_bindgen(constructor)]
    pub fn new(gl: Gl, shaders: &Shaders) -> Result<Rebirth, JsError> {
        let gpu = Gpu::new(gl);
        let block = gpu.buffer(Gl::UNIFORM_BUFFER, size_of::<Uniforms>());
        gpu.bind_buffer_base(Gl::UNIFORM_BUFFER, 0, block.as_ref());
        Ok(Self {
            passes: Passes::new(&gpu, shaders)?,
            uniforms: Uniforms::new_zeroed(),
            walls: Walls::new(&gpu),
            sprites: Sprites::new(&gpu),
            lights: Lights::new(&gpu),
            art: None,
            next_art: None,
            gpu,
        })
    }

    /// Draws the level as `Player::draw` last left it, and returns how many lights it has besides the torch.
    pub fn draw(&mut self, player: &Player, width: i32, height: i32) -> usize {
        let Self { gpu, passes, uniforms, walls, sprites, lights, art, next_art } = self;
        let (game, settings) = (&player.game, player.game.settings());
        let Some(shown) = game.shown() else { return 0 };
        art.take_if(|art| art.level != shown.level);
        next_art.take_if(|art| art.level != shown.level);
        let Art { tiles, atlas, haze, ambient, .. } =
            art.get_or_insert_with(|| Art::original(gpu, game, &shown));
        tiles.update(gpu, shown.world, shown.scene, &mut uniforms.layers);
        walls.update(gpu, shown.scene);

        let (cameras, seats) = (&shown.scene.cameras, shown.seats.clone());
        let effects = uniforms.set(settings, &cameras[seats.clone()]);
        (uniforms.haze, uniforms.ambient) = ((*haze).into(), *ambient);
        let mut eyes = [Eye::default(); 2];
        let eyes = &mut eyes[..seats.len()];
        for (eye, seat) in eyes.iter_mut().zip(seats.clone()) {
            *eye = Eye::new(
                &cameras[seat],
                shown.pitch[seat],
                settings,
                width as f32 / height as f32,
                seats.len(),
            );
        }
        let mut count = 0;
        if effects.lights {
            lights.gather_things(&shown, atlas, settings.is_on(Setting::FewerFlashes));
            lights.gather_lamps(&walls.all, tiles);
            let blockers = if effects.shadows { &walls.all[..] } else { &[] };
            count = lights.choose(gpu, eyes, (blockers, tiles), &mut uniforms.lights);
        }

        passes.begin(gpu, [width, height]);
        for ((number, eye), seat) in (0..).zip(&*eyes).zip(seats) {
            uniforms.eye = *eye;
            gpu.write(Gl::UNIFORM_BUFFER, 0, uniforms.as_bytes());
            sprites.update(gpu, &shown, atlas, seat, eye, effects);
            passes.window(gpu, [number, eyes.len() as i32], walls, sprites, cameras[seat].thermo);
        }
        passes.finish(gpu, effects.bloom);
        count
    }

    /// What an HD pack would call the pictures of the level that was last drawn, one to a line.
    #[wasm_bindgen(js_name = pictureNames)]
    pub fn picture_names(&self) -> String {
        let Some(Art { tiles, atlas, .. }) = &self.art else { return String::new() };
        let names = tiles.all.iter().map(|tile| &tile.name).chain(atlas.cells.iter().map(|cell| &cell.name));
        names.flat_map(|name| [name, "\n"]).collect()
    }

    /// Makes room for a pack's pictures. [`Self::dress_next`] follows, once for each of [`Self::picture_names`].
    #[wasm_bindgen(js_name = startDressing)]
    pub fn start_dressing(&mut self, player: &Player, pack: &Pack) {
        let game = &player.game;
        self.next_art = game.shown().map(|shown| Art::blank(&self.gpu, game, &shown, Some(pack)));
    }

    /// Uploads the pack's picture, or else the game's own. After the last, they are used until the level ends.
    #[wasm_bindgen(js_name = dressNext)]
    pub fn dress_next(&mut self, player: &Player, pack: &Pack) {
        let (Some(art), Some(shown)) = (&mut self.next_art, player.game.shown()) else { return };
        if art.level == shown.level && art.upload_next(&self.gpu, &shown, Some(pack)) {
            self.art = self.next_art.take();
        }
    }
}

/// What the page needs to know to show Rebirth.
#[wasm_bindgen]
impl Player {
    /// Says whether Rebirth can be drawn just now, and how wide the HUD over it is.
    #[wasm_bindgen(js_name = offerRebirth)]
    pub fn offer_rebirth(&mut self, works: bool, overlay_width: usize) {
        let abilities = self.game.abilities_mut();
        (abilities.rebirth, abilities.overlay_width) = (works, overlay_width);
    }

    /// What an HD pack would call every picture of the game, one to a line.
    #[wasm_bindgen(js_name = packNames)]
    pub fn pack_names(&self) -> String {
        crate::textures::all_names(self.game.data()).join("\n")
    }

    /// Whether levels are Rebirth's to draw.
    #[wasm_bindgen(js_name = isRebirth)]
    pub fn is_rebirth(&self) -> bool {
        self.game.is_rebirth()
    }

    /// A number that changes with each level, or −1 while none is on the screen.
    #[wasm_bindgen(js_name = shownLevel)]
    pub fn shown_level(&self) -> i32 {
        self.game.shown().map_or(-1, |shown| shown.level.cast_signed())
    }

    /// The share of the screen's resolution to draw at, in hundredths; 0 if it is to adapt.
    #[wasm_bindgen(js_name = renderScale)]
    pub fn render_scale(&self) -> u8 {
        self.game.settings().number(Setting::RenderScale).unwrap_or(0)
    }
}
