//! Shows the picture with OpenGL: Rebirth, which draws into a texture, and the layers over it.
#![allow(unsafe_code)]

use std::error::Error;
use std::rc::Rc;

use anyhow::Context as _;
use gloom::render::rebirth::{Dialect, DrawingBuffer, Gl, Options, Rebirth, Sources};
use gloom::render::{FrameInput, Renderer, Target};
use glow::{HasContext, PixelPackData, PixelUnpackData, TEXTURE_2D};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::context::Context;
use super::layers::{Picture, Rectangle};

/// One that Rebirth leaves free.
const UNIT: u32 = 15;
/// Its place among the textures, after those of the layers.
const REBIRTH: usize = 3;

pub struct OpenGl {
    // It must be dropped before its context.
    rebirth: Option<Rebirth>,
    context: Context,
    size: [u32; 2],
    program: glow::Program,
    layout: glow::VertexArray,
    /// `edge`, `isRebirth` and `lines`.
    uniforms: [Option<glow::UniformLocation>; 3],
    /// Each with the size of its storage.
    textures: Vec<(glow::Texture, [i32; 2])>,
    /// Where Rebirth draws.
    canvas: glow::Framebuffer,
}

fn dialect(gl: &glow::Context) -> Dialect {
    if gl.version().is_embedded { Dialect::Embedded } else { Dialect::Desktop }
}

impl OpenGl {
    pub fn open(
        events: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<(Self, Rc<Window>), Box<dyn Error>> {
        let context = Context::open(events, attributes)?;
        let (gl, window) = (context.gl.clone(), context.window.clone());
        let shaders = [
            (glow::VERTEX_SHADER, include_str!("layer.vert")),
            (glow::FRAGMENT_SHADER, include_str!("layer.frag")),
        ];
        // SAFETY: the context is current.
        unsafe {
            let program = gl.create_program()?;
            for (kind, code) in shaders {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &dialect(&gl).shader(code));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program).into());
            }
            gl.use_program(Some(program));
            gl.uniform_1_i32(gl.get_uniform_location(program, "layer").as_ref(), UNIT as i32);
            let opengl = Self {
                rebirth: None,
                context,
                size: [0; 2],
                program,
                layout: gl.create_vertex_array()?,
                uniforms: ["edge", "isRebirth", "lines"].map(|name| gl.get_uniform_location(program, name)),
                textures: (0..=REBIRTH)
                    .map(|_| Ok((gl.create_texture()?, [0; 2])))
                    .collect::<Result<_, String>>()?,
                canvas: gl.create_framebuffer()?,
            };
            Ok((opengl, window))
        }
    }

    /// Makes Rebirth ready to draw with these options. The error is the driver's.
    pub fn prepare_rebirth(&mut self, options: Options) -> Result<(), String> {
        let rebirth = match &mut self.rebirth {
            Some(rebirth) => rebirth,
            none => {
                // SAFETY: the context is current, and outlives the renderer.
                let gl = unsafe { Gl::wrap(self.context.gl.clone(), self.canvas)? };
                none.insert(Rebirth::new(gl, Box::new(Sources(dialect(&self.context.gl)))))
            }
        };
        rebirth.options = options;
        rebirth.compile(true).map(drop)
    }

    /// Binds a texture, with storage of this size, and fills it with any pixels that are given.
    fn load(&mut self, number: usize, [width, height]: [i32; 2], pixels: Option<&[u32]>) {
        let (gl, (texture, size)) = (&self.context.gl, &mut self.textures[number]);
        let (format, kind) = (glow::RGBA, glow::UNSIGNED_BYTE);
        // SAFETY: the context is current, and the pixels are cut to the size.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + UNIT);
            gl.bind_texture(TEXTURE_2D, Some(*texture));
            if std::mem::replace(size, [width, height]) != [width, height] {
                let nothing = PixelUnpackData::Slice(None);
                gl.tex_image_2d(TEXTURE_2D, 0, glow::RGBA8 as i32, width, height, 0, format, kind, nothing);
                gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            }
            if let Some(pixels) = pixels {
                let bytes =
                    PixelUnpackData::Slice(Some(bytemuck::cast_slice(&pixels[..(width * height) as usize])));
                gl.tex_sub_image_2d(TEXTURE_2D, 0, 0, 0, width, height, format, kind, bytes);
            }
        }
    }

    fn draw_rebirth(&mut self, level: &FrameInput, [width, height]: [usize; 2]) {
        self.load(REBIRTH, [width as i32, height as i32], None);
        let (gl, texture) = (&self.context.gl, Some(self.textures[REBIRTH].0));
        // SAFETY: the context is current.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.canvas));
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
        }
        if let Some(rebirth) = &mut self.rebirth {
            rebirth.draw(level, Target { width, height, surface: &mut DrawingBuffer });
        }
    }

    /// `level` is one for Rebirth to draw under the layers, at a size.
    pub fn paint(
        &mut self,
        Picture { size, layers, places }: &Picture,
        level: Option<(FrameInput, [usize; 2])>,
    ) {
        if std::mem::replace(&mut self.size, *size) != *size {
            self.context.resize(*size);
        }
        level.as_ref().inspect(|(level, size)| self.draw_rebirth(level, *size));
        let (gl, [left, bottom, width, height]) = (self.context.gl.clone(), self.upwards(places.picture));
        // SAFETY: the context is current.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.layout));
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(left, bottom, width, height);
        }
        if level.is_some() {
            self.load(REBIRTH, self.textures[REBIRTH].1, None);
            self.fill(places.picture, [1.0; 2], true, [0.0; 2]);
        }
        for (number, layer) in
            layers.iter().enumerate().filter_map(|(number, layer)| Some((number, layer.as_ref()?)))
        {
            let size = [layer.width, layer.pixels.len() / layer.width].map(|length| length as i32);
            self.load(number, size, Some(layer.pixels));
            let edge = [0, 1].map(|axis| (size[axis] as f32 / layer.place.size[axis] as f32).min(1.0));
            self.fill(layer.place, edge, false, [0.0; 2]);
        }
        if let Some(lines) = places.scanlines.filter(|_| places.gap_depth() > 0.0) {
            self.fill(places.picture, [1.0; 2], false, [lines, places.gap_depth()]);
        }
        // SAFETY: the context is current.
        unsafe { gl.disable(glow::SCISSOR_TEST) }
    }

    /// OpenGL counts rows upwards.
    fn upwards(&self, Rectangle { corner: [left, top], size: [width, height] }: Rectangle) -> [i32; 4] {
        [left, self.size[1] as i32 - top - height, width, height]
    }

    /// The last three are the uniforms of layer.frag.
    fn fill(&self, place: Rectangle, edge: [f32; 2], is_rebirth: bool, lines: [f32; 2]) {
        let (gl, [left, bottom, width, height]) = (&self.context.gl, self.upwards(place));
        // SAFETY: the context is current, and the shader reads no buffer.
        unsafe {
            gl.uniform_2_f32_slice(self.uniforms[0].as_ref(), &edge);
            gl.uniform_1_i32(self.uniforms[1].as_ref(), is_rebirth.into());
            gl.uniform_2_f32_slice(self.uniforms[2].as_ref(), &lines);
            gl.viewport(left, bottom, width, height);
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }

    /// What has been painted and not yet swapped, as RGBA from the top.
    pub fn read(&self) -> Vec<u8> {
        let [width, height] = self.size.map(|length| length as i32);
        let mut pixels = vec![0; 4 * (width * height) as usize];
        let room = PixelPackData::Slice(Some(&mut pixels));
        // SAFETY: the context is current, and there is room for every pixel.
        unsafe { self.context.gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, room) }
        pixels.rchunks(4 * width as usize).flatten().copied().collect()
    }

    pub fn swap(&self) -> anyhow::Result<()> {
        self.context.swap().context("the graphics card has stopped drawing")
    }
}
