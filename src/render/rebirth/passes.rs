//! The draw calls: at most nine for each window, three for the bloom, and one for the finished picture.

use super::columns::Columns;
use super::gpu::{Framebuffer, Gl, Gpu, Renderbuffer, Unit};
use super::programs::{Job, Programs};
use super::sprites::Sprites;
use super::walls::Walls;

/// What can be drawn on, and how many times smaller than the picture each is.
const TARGETS: [(Unit, i32); 3] = [(Unit::Scene, 1), (Unit::Bloom, 4), (Unit::HalfBlurred, 4)];
/// Each with its place in [`TARGETS`].
const BLOOM: [(Job, usize); 3] = [(Job::Shrink, 1), (Job::Across, 2), (Job::Down, 1)];

pub struct Passes {
    targets: [Option<Framebuffer>; TARGETS.len()],
    depths: Option<Renderbuffer>,
    size: [i32; 2],
}

impl Passes {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            targets: TARGETS.map(|_| gpu.create_framebuffer()),
            depths: gpu.create_renderbuffer(),
            size: [0; 2],
        }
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
        programs: &Programs,
        (columns, walls, sprites): (&Columns, &Walls, &Sprites),
        thermo: bool,
    ) {
        let [top, bottom] = [number, number + 1].map(|edge| self.size[1] * (count - edge) / count);
        gpu.viewport(0, bottom, self.size[0], top - bottom);
        let depth = |test, writes| {
            gpu.depth_func(test);
            gpu.depth_mask(writes);
        };
        let blend_over = || gpu.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        let [solids, shadows, blended, haloes] = &sprites.meshes;

        gpu.disable(Gl::BLEND);
        depth(Gl::ALWAYS, true);
        columns.solid.draw(gpu, &programs[Job::Surfaces], 3);
        depth(Gl::LEQUAL, true);
        columns.see_through.draw(gpu, &programs[Job::Cutouts], 1);

        gpu.enable(Gl::BLEND);
        blend_over();
        if thermo {
            depth(Gl::GREATER, false);
            solids.draw(gpu, &programs[Job::Thermal], 1);
            depth(Gl::LEQUAL, true);
        }
        solids.draw(gpu, &programs[Job::Sprites], 1);

        gpu.depth_mask(false);
        gpu.blend_func(Gl::ZERO, Gl::SRC_COLOR);
        if columns.has_tints {
            columns.see_through.draw(gpu, &programs[Job::Tints], 1);
        }
        if programs.effects.shadows {
            walls.skirts.draw(gpu, &programs[Job::Skirts], 2);
        }
        blend_over();
        shadows.draw(gpu, &programs[Job::Discs], 1);
        blended.draw(gpu, &programs[Job::Sprites], 1);
        haloes.draw(gpu, &programs[Job::Discs], 1);
    }

    /// Puts the picture on the canvas.
    pub fn finish(&self, gpu: &Gpu, programs: &Programs) {
        gpu.disable(Gl::BLEND);
        gpu.disable(Gl::DEPTH_TEST);
        gpu.bind_vertex_array(None);
        let fill = |job: Job| {
            gpu.use_program(Some(&programs[job]));
            gpu.draw_arrays(Gl::TRIANGLES, 0, 3);
        };
        for (job, target) in BLOOM.into_iter().filter(|_| programs.effects.bloom) {
            self.aim(gpu, target);
            fill(job);
        }
        gpu.bind_framebuffer(Gl::FRAMEBUFFER, None);
        gpu.viewport(0, 0, self.size[0], self.size[1]);
        fill(Job::Finish);
    }
}
