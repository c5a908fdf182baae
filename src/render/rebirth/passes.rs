//! The draw calls: at most six for each window, three for the bloom, and one for the finished picture.

use web_sys::{WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer};

use super::gpu::{Gl, Gpu, ShaderSources, Unit};
use super::sprites::Sprites;
use super::walls::Walls;

/// What can be drawn on, and how many times smaller than the picture each is.
const TARGETS: [(Unit, i32); 3] = [(Unit::Scene, 1), (Unit::Bloom, 4), (Unit::HalfBlurred, 4)];

pub struct Passes {
    depth: WebGlProgram,
    surfaces: WebGlProgram,
    stains: WebGlProgram,
    sprites: WebGlProgram,
    thermal: WebGlProgram,
    /// Each with its place in [`TARGETS`].
    bloom: [(WebGlProgram, usize); 3],
    finish: WebGlProgram,
    targets: [Option<WebGlFramebuffer>; TARGETS.len()],
    depths: Option<WebGlRenderbuffer>,
    size: [i32; 2],
}

impl Passes {
    pub fn new(gpu: &Gpu, shaders: &impl ShaderSources) -> Result<Self, String> {
        let program = |family, variant| gpu.program(shaders, family, variant);
        Ok(Self {
            depth: program("wall", "DEPTH")?,
            surfaces: program("wall", "SURFACES")?,
            stains: program("wall", "STAIN")?,
            sprites: program("sprite", "SPRITES")?,
            thermal: program("sprite", "THERMAL")?,
            bloom: [
                (program("screen", "SHRINK")?, 1),
                (program("screen", "ACROSS")?, 2),
                (program("screen", "DOWN")?, 1),
            ],
            finish: program("screen", "FINISH")?,
            targets: TARGETS.map(|_| gpu.create_framebuffer()),
            depths: gpu.create_renderbuffer(),
            size: [0; 2],
        })
    }

    /// Starts a picture of this size.
    pub fn begin(&mut self, gpu: &Gpu, size: [i32; 2]) {
        if std::mem::replace(&mut self.size, size) != size {
            self.resize(gpu);
        }
        self.aim(gpu, 0);
        gpu.enable(Gl::DEPTH_TEST);
        gpu.depth_mask(true);
        gpu.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
    }

    fn size_of(&self, target: usize) -> [i32; 2] {
        self.size.map(|length| (length / TARGETS[target].1).max(1))
    }

    fn aim(&self, gpu: &Gpu, target: usize) {
        let [width, height] = self.size_of(target);
        gpu.bind_framebuffer(Gl::FRAMEBUFFER, self.targets[target].as_ref());
        gpu.viewport(0, 0, width, height);
    }

    fn resize(&self, gpu: &Gpu) {
        for (target, &(unit, _)) in TARGETS.iter().enumerate() {
            let ([width, height], texture) =
                (self.size_of(target), gpu.texture(unit, Gl::TEXTURE_2D, [Gl::LINEAR; 2]));
            // Ten bits leave room for light brighter than white, and need no extension.
            gpu.tex_storage_2d(Gl::TEXTURE_2D, 1, Gl::RGB10_A2, width, height);
            for axis in [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T] {
                gpu.tex_parameteri(Gl::TEXTURE_2D, axis, Gl::CLAMP_TO_EDGE as i32);
            }
            self.aim(gpu, target);
            gpu.framebuffer_texture_2d(
                Gl::FRAMEBUFFER,
                Gl::COLOR_ATTACHMENT0,
                Gl::TEXTURE_2D,
                texture.as_ref(),
                0,
            );
        }
        self.aim(gpu, 0);
        gpu.bind_renderbuffer(Gl::RENDERBUFFER, self.depths.as_ref());
        gpu.renderbuffer_storage(Gl::RENDERBUFFER, Gl::DEPTH_COMPONENT24, self.size[0], self.size[1]);
        gpu.framebuffer_renderbuffer(
            Gl::FRAMEBUFFER,
            Gl::DEPTH_ATTACHMENT,
            Gl::RENDERBUFFER,
            self.depths.as_ref(),
        );
    }

    /// Draws one of `count` windows, from the top.
    pub fn window(
        &self,
        gpu: &Gpu,
        [number, count]: [i32; 2],
        walls: &Walls,
        sprites: &Sprites,
        thermo: bool,
    ) {
        let [top, bottom] = [number, number + 1].map(|edge| self.size[1] * (count - edge) / count);
        gpu.viewport(0, bottom, self.size[0], top - bottom);
        let depth = |test, writes| {
            gpu.depth_func(test);
            gpu.depth_mask(writes);
        };
        let draw_walls = |program, squares| walls.instances.draw(gpu, program, squares, walls.all.len());
        let Sprites { solids, blended, .. } = sprites;

        gpu.disable(Gl::BLEND);
        depth(Gl::LEQUAL, true);
        draw_walls(&self.depth, 1);
        depth(Gl::EQUAL, false);
        draw_walls(&self.surfaces, 1);

        gpu.enable(Gl::BLEND);
        gpu.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        if thermo {
            depth(Gl::GREATER, false);
            solids.instances.draw(gpu, &self.thermal, 1, solids.count);
        }
        depth(Gl::LEQUAL, true);
        solids.instances.draw(gpu, &self.sprites, 1, solids.count);

        gpu.depth_mask(false);
        gpu.blend_func(Gl::ZERO, Gl::SRC_COLOR);
        draw_walls(&self.stains, 3);
        gpu.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        blended.instances.draw(gpu, &self.sprites, 1, blended.count);
    }

    /// Puts the picture on the canvas.
    pub fn finish(&self, gpu: &Gpu, bloom: bool) {
        gpu.disable(Gl::BLEND);
        gpu.disable(Gl::DEPTH_TEST);
        gpu.bind_vertex_array(None);
        let fill = |program| {
            gpu.use_program(Some(program));
            gpu.draw_arrays(Gl::TRIANGLES, 0, 3);
        };
        for (program, target) in self.bloom.iter().filter(|_| bloom) {
            self.aim(gpu, *target);
            fill(program);
        }
        gpu.bind_framebuffer(Gl::FRAMEBUFFER, None);
        gpu.viewport(0, 0, self.size[0], self.size[1]);
        fill(&self.finish);
    }
}
