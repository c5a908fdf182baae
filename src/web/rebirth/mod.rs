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
use crate::shell::settings::Setting;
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
}

/// A level's pictures, on the GPU.
struct Art {
    level: u32,
    tiles: Tiles,
    atlas: Atlas,
    /// The colour of its fog.
    haze: Vec3,
    /// The light from its floor and from its ceiling.
    ambient: [[f32; 4]; 2],
}

impl Art {
    fn new(gpu: &Gpu, game: &Game, shown: &Shown, pack: Option<&Pack>) -> Self {
        let flats = game.save().and_then(|mut save| save.takes.pop()).map(|take| take.setup.tile);
        let tiles = Tiles::new(gpu, shown.world, &flats.unwrap_or_default(), pack);
        let walls = glow::hue(tiles.all.iter().map(|tile| tile.mean).sum());
        let haze = 0.016 * walls * walls * Vec3::new(0.8, 0.95, 1.5);
        let ambient = [0, 1].map(|flat| {
            let lamps = tiles.all[flat].lamp.map_or(Vec3::ZERO, |lamp| lamp.colour);
            (Vec3::new(0.065, 0.075, 0.11) + 0.028 * lamps).extend(0.0).into()
        });
        Self { level: shown.level, tiles, atlas: Atlas::new(gpu, shown.world, pack), haze, ambient }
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
            gpu,
        })
    }

    /// Draws the level as `Player::draw` last left it, and returns how many lights it has besides the torch.
    pub fn draw(&mut self, player: &Player, width: i32, height: i32) -> usize {
        let Self { gpu, passes, uniforms, walls, sprites, lights, art } = self;
        let (game, settings) = (&player.game, player.game.settings());
        let Some(shown) = game.shown() else { return 0 };
        art.take_if(|art| art.level != shown.level);
        let Art { tiles, atlas, haze, ambient, .. } =
            art.get_or_insert_with(|| Art::new(gpu, game, &shown, None));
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

    /// Uses a pack's pictures, and the game's own for the rest, until the level ends.
    pub fn dress(&mut self, player: &Player, pack: &Pack) {
        self.art = player.game.shown().map(|shown| Art::new(&self.gpu, &player.game, &shown, Some(pack)));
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
