//! Rebirth: the scene, lit and drawn with WebGL2 or OpenGL.
//!
//! docs/rebirth.md describes a frame.

mod atlas;
mod columns;
mod effects;
mod frame;
mod glow;
mod gpu;
mod lights;
mod passes;
mod programs;
mod shadows;
mod sheet;
#[cfg(not(target_arch = "wasm32"))]
mod sources;
mod sprites;
mod tiles;
mod uniforms;
mod walls;

pub use effects::{Effects, Preset};
use glam::Vec3;
pub use gpu::Gl;
pub use programs::ShaderSources;
pub use sheet::Pack;
#[cfg(not(target_arch = "wasm32"))]
pub use sources::{Dialect, Sources};
use zerocopy::{FromZeros, IntoBytes};

use super::{FrameInput, Renderer, Target};
use atlas::Atlas;
use columns::Columns;
use gpu::Gpu;
use lights::Lights;
use passes::Passes;
use programs::Programs;
use sprites::Sprites;
use tiles::Tiles;
use uniforms::{Eye, Uniforms};
use walls::Walls;

/// What the player has chosen for Rebirth.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// A frame has those that were last compiled, by [`Rebirth::compile`].
    pub effects: Effects,
    /// Leaves out the muzzle's flash, and softens a bullet's last flare.
    pub fewer_flashes: bool,
    /// Whether the view follows [`FrameInput::pitch`].
    pub look_up_and_down: bool,
    /// From the top of the picture to its bottom, in degrees; `None` for Classic's.
    pub field_of_view: Option<u8>,
    /// From 0 to 1.
    pub brightness: f32,
}

/// The surface that Rebirth draws on: its context's own canvas.
pub struct DrawingBuffer;

/// All that lives in one graphics context. A context that is restored needs a new one.
pub struct Rebirth {
    /// They apply from the next frame.
    pub options: Options,
    gpu: Gpu,
    shaders: Box<dyn ShaderSources>,
    programs: Option<Programs>,
    /// Those that the driver is working on.
    next_programs: Option<Programs>,
    passes: Passes,
    columns: Columns,
    uniforms: Uniforms,
    walls: Walls,
    sprites: Sprites,
    lights: Lights,
    light_count: usize,
    pictures: Option<Pictures>,
    /// What takes their place once an HD pack has been uploaded.
    next_pictures: Option<Pictures>,
}

/// A level's pictures, on the GPU.
struct Pictures {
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

impl Pictures {
    /// With room for a pack's pictures, and nothing uploaded.
    fn blank(gpu: &Gpu, input: &FrameInput, pack: Option<&dyn Pack>) -> Self {
        let tiles = Tiles::new(gpu, input.art, pack);
        let atlas = Atlas::new(gpu, input.art, pack);
        Self { level: input.level, tiles, atlas, uploaded: 0, haze: Vec3::ZERO, ambient: Default::default() }
    }

    fn original(gpu: &Gpu, input: &FrameInput) -> Self {
        let mut pictures = Self::blank(gpu, input, None);
        while !pictures.upload_next(gpu, input, None) {}
        pictures
    }

    /// Uploads one picture. After the last, it gives them all to the shaders and returns true.
    fn upload_next(&mut self, gpu: &Gpu, input: &FrameInput, pack: Option<&dyn Pack>) -> bool {
        let Self { tiles, atlas, uploaded, .. } = self;
        match uploaded.checked_sub(tiles.all.len()) {
            None => tiles.upload(gpu, input.art, *uploaded, pack),
            Some(cell) => atlas.upload(gpu, input.art, cell, pack),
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

impl Rebirth {
    /// It draws nothing until [`Self::compile`] has returned true.
    pub fn new(gl: Gl, shaders: Box<dyn ShaderSources>) -> Self {
        let gpu = Gpu::new(gl);
        let block = gpu.buffer(Gl::UNIFORM_BUFFER, size_of::<Uniforms>());
        gpu.bind_buffer_base(Gl::UNIFORM_BUFFER, 0, block.as_ref());
        Self {
            options: Options::default(),
            shaders,
            programs: None,
            next_programs: None,
            passes: Passes::new(&gpu),
            columns: Columns::new(&gpu),
            uniforms: Uniforms::new_zeroed(),
            walls: Walls::new(&gpu),
            sprites: Sprites::new(&gpu),
            lights: Lights::new(&gpu),
            light_count: 0,
            pictures: None,
            next_pictures: None,
            gpu,
        }
    }

    /// Compiles the shaders for the options' effects, and returns whether they are ready. Unless it `waits`, it is to be
    /// called until they are. The error is the driver's log.
    pub fn compile(&mut self, waits: bool) -> Result<bool, String> {
        let Self { gpu, options: Options { effects, .. }, .. } = self;
        self.next_programs.take_if(|next| next.effects != *effects);
        if self.programs.as_ref().is_some_and(|programs| programs.effects == *effects) {
            return Ok(true);
        }
        let (next, is_new) = match self.next_programs.take() {
            Some(next) => (next, false),
            None => (Programs::start(gpu, &*self.shaders, *effects)?, true),
        };
        if !waits && (is_new || next.are_busy(gpu)) {
            self.next_programs = Some(next);
            return Ok(false);
        }
        self.programs = Some(next.finish(gpu)?);
        Ok(true)
    }

    /// How many lights the last frame had besides the torch.
    pub fn light_count(&self) -> usize {
        self.light_count
    }

    /// What an HD pack would call the pictures of the level that was last drawn, one to a line.
    pub fn picture_names(&self) -> String {
        let Some(Pictures { tiles, atlas, .. }) = &self.pictures else { return String::new() };
        let names = tiles.all.iter().map(|tile| &tile.name).chain(atlas.cells.iter().map(|cell| &cell.name));
        names.flat_map(|name| [name, "\n"]).collect()
    }

    /// Makes room for a pack's pictures. [`Self::upload_next`] follows, once for each of [`Self::picture_names`].
    pub fn start_upload(&mut self, input: &FrameInput, pack: &dyn Pack) {
        self.next_pictures = Some(Pictures::blank(&self.gpu, input, Some(pack)));
    }

    /// Uploads the pack's picture, or else the game's own. After the last, they are used until the level ends.
    pub fn upload_next(&mut self, input: &FrameInput, pack: &dyn Pack) {
        let Some(pictures) = &mut self.next_pictures else { return };
        if pictures.level == input.level && pictures.upload_next(&self.gpu, input, Some(pack)) {
            self.pictures = self.next_pictures.take();
        }
    }
}

impl Renderer<DrawingBuffer> for Rebirth {
    fn draw(&mut self, input: &FrameInput, target: Target<DrawingBuffer>) {
        let Self { options, gpu, passes, columns, uniforms, walls, sprites, lights, .. } = self;
        let Some(programs) = &self.programs else { return };
        let effects = programs.effects;
        self.pictures.take_if(|pictures| pictures.level != input.level);
        self.next_pictures.take_if(|pictures| pictures.level != input.level);
        let Pictures { tiles, atlas, haze, ambient, .. } =
            self.pictures.get_or_insert_with(|| Pictures::original(gpu, input));
        tiles.update(gpu, input.art, input.scene);
        walls.update(input.scene);

        let (cameras, seats) = (&input.scene.cameras, input.seats.clone());
        uniforms.set(options, &cameras[seats.clone()], input.art.indexed.is_some());
        (uniforms.haze, uniforms.ambient) = ((*haze).into(), *ambient);
        let aspect = target.width as f32 / target.height as f32;
        let mut eyes = [Eye::default(); 2];
        let eyes = &mut eyes[..seats.len()];
        for (eye, seat) in eyes.iter_mut().zip(seats.clone()) {
            *eye = Eye::new(&cameras[seat], input.pitch[seat], options, aspect, seats.len());
        }
        self.light_count = 0;
        if effects.lights {
            lights.gather_things(input, atlas, options.fewer_flashes);
            lights.gather_lamps(&walls.all, tiles);
            let blockers = if effects.shadows { &walls.all[..] } else { &[] };
            self.light_count = lights.choose(gpu, eyes, (blockers, tiles), &mut uniforms.lights);
        }

        passes.begin(gpu, [target.width as i32, target.height as i32]);
        for ((number, eye), seat) in (0..).zip(&*eyes).zip(seats) {
            uniforms.eye = *eye;
            gpu.write(Gl::UNIFORM_BUFFER, uniforms.as_bytes());
            columns.update(gpu, &walls.all, tiles, eye, target.width);
            if effects.shadows {
                walls.update_skirts(gpu, tiles, columns, eye);
            }
            sprites.update(gpu, input, atlas, seat, (eye, columns), effects);
            passes.window(
                gpu,
                [number, eyes.len() as i32],
                programs,
                (columns, walls, sprites),
                cameras[seat].thermo,
            );
        }
        passes.finish(gpu, programs);
    }
}
