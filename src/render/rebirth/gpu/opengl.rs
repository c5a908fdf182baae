//! A window's driver: the calls that Rebirth makes, under web-sys's names, passed on to glow.
#![allow(unsafe_code)]

use std::rc::Rc;

pub use glow::{Buffer, Framebuffer, Program, Renderbuffer, Shader, Texture, VertexArray};
use glow::{HasContext, PixelUnpackData, UniformLocation};

pub type Driver = Gl;

/// A context of OpenGL 3.3 or OpenGL ES 3.0, and where in it the finished picture goes.
#[derive(Clone)]
pub struct Gl {
    context: Rc<glow::Context>,
    canvas: Framebuffer,
    /// Unlike WebGL, a core profile draws nothing without a vertex array.
    no_layout: VertexArray,
}

impl Gl {
    /// Rebirth will draw into `canvas`. It keeps its textures on units 0 to 7 and 16 to 23, and its uniform buffer bound.
    ///
    /// # Safety
    ///
    /// The context must be current on this thread for as long as the result, or a renderer made from it, exists.
    pub unsafe fn wrap(context: Rc<glow::Context>, canvas: Framebuffer) -> Result<Self, String> {
        let version = context.version();
        let has_storage = version.is_embedded
            || (version.major, version.minor) >= (4, 2)
            || context.supported_extensions().contains("GL_ARB_texture_storage");
        if !has_storage {
            return Err("the driver lacks GL_ARB_texture_storage".to_owned());
        }
        // SAFETY: the caller has made the context current.
        let no_layout = unsafe { context.create_vertex_array()? };
        Ok(Self { context, canvas, no_layout })
    }
}

macro_rules! constants {
    ($($name:ident)*) => {
        impl Gl {
            $(pub(crate) const $name: u32 = glow::$name;)*
        }
    };
}

constants! {
    ALWAYS ARRAY_BUFFER BLEND CLAMP_TO_EDGE COLOR_ATTACHMENT0 COLOR_BUFFER_BIT DEPTH_ATTACHMENT DEPTH_BUFFER_BIT
    DEPTH_COMPONENT24 DEPTH_TEST DYNAMIC_DRAW FLOAT FRAGMENT_SHADER FRAMEBUFFER GREATER LEQUAL LINEAR
    LINEAR_MIPMAP_LINEAR NEAREST ONE ONE_MINUS_SRC_ALPHA RENDERBUFFER RG32UI RGB10_A2 RGBA8 SRC_COLOR TEXTURE0
    TEXTURE_2D TEXTURE_2D_ARRAY TEXTURE_MAG_FILTER TEXTURE_MIN_FILTER TEXTURE_WRAP_S TEXTURE_WRAP_T TRIANGLES
    UNIFORM_BUFFER VERTEX_SHADER ZERO
}

/// Each method has `$this` for itself and `$gl` for its context.
macro_rules! calls {
    ($this:ident, $gl:ident; $(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? = $call:expr;)*) => {
        impl Gl {
            $(pub(crate) fn $name(&self, $($argument: $kind),*) $(-> $result)? {
                let $this = self;
                let $gl = &*$this.context;
                // SAFETY: `wrap` was promised a current context. Each upload takes its size from its slice, and each
                // draw reads no more records than its mesh has room for.
                unsafe { $call }
            })*
        }
    };
}

calls! { this, gl;
    fn enable(feature: u32) = gl.enable(feature);
    fn disable(feature: u32) = gl.disable(feature);
    fn depth_func(test: u32) = gl.depth_func(test);
    fn depth_mask(writes: bool) = gl.depth_mask(writes);
    fn blend_func(source: u32, destination: u32) = gl.blend_func(source, destination);
    fn viewport(x: i32, y: i32, width: i32, height: i32) = gl.viewport(x, y, width, height);
    fn clear(buffers: u32) = gl.clear(buffers);
    fn draw_arrays(mode: u32, first: i32, count: i32) = gl.draw_arrays(mode, first, count);
    fn draw_arrays_instanced(mode: u32, first: i32, count: i32, instances: i32) =
        gl.draw_arrays_instanced(mode, first, count, instances);

    fn create_buffer() -> Option<Buffer> = gl.create_buffer().ok();
    fn bind_buffer(target: u32, buffer: Option<&Buffer>) = gl.bind_buffer(target, buffer.copied());
    fn bind_buffer_base(target: u32, index: u32, buffer: Option<&Buffer>) =
        gl.bind_buffer_base(target, index, buffer.copied());
    fn buffer_data_with_i32(target: u32, bytes: i32, usage: u32) = gl.buffer_data_size(target, bytes, usage);
    fn write(target: u32, bytes: &[u8]) = gl.buffer_sub_data_u8_slice(target, 0, bytes);

    fn create_vertex_array() -> Option<VertexArray> = gl.create_vertex_array().ok();
    fn bind_vertex_array(layout: Option<&VertexArray>) = gl.bind_vertex_array(Some(*layout.unwrap_or(&this.no_layout)));
    fn enable_vertex_attrib_array(place: u32) = gl.enable_vertex_attrib_array(place);
    fn vertex_attrib_divisor(place: u32, divisor: u32) = gl.vertex_attrib_divisor(place, divisor);
    fn vertex_attrib_pointer_with_i32(place: u32, size: i32, kind: u32, is_normalised: bool, stride: i32, offset: i32) =
        gl.vertex_attrib_pointer_f32(place, size, kind, is_normalised, stride, offset);

    fn create_texture() -> Option<Texture> = gl.create_texture().ok();
    fn delete_texture(texture: Option<&Texture>) = texture.into_iter().for_each(|&texture| gl.delete_texture(texture));
    fn active_texture(unit: u32) = gl.active_texture(unit);
    fn bind_texture(target: u32, texture: Option<&Texture>) = gl.bind_texture(target, texture.copied());
    fn tex_parameteri(target: u32, name: u32, value: i32) = gl.tex_parameter_i32(target, name, value);
    fn tex_storage_2d(target: u32, levels: i32, format: u32, width: i32, height: i32) =
        gl.tex_storage_2d(target, levels, format, width, height);
    fn tex_storage_3d(target: u32, levels: i32, format: u32, width: i32, height: i32, depth: i32) =
        gl.tex_storage_3d(target, levels, format, width, height, depth);
    fn write_words(width: usize, rows: &[u8]) = gl.tex_sub_image_2d(
        glow::TEXTURE_2D, 0, 0, 0, width as i32, (rows.len() / (8 * width)) as i32,
        glow::RG_INTEGER, glow::UNSIGNED_INT, PixelUnpackData::Slice(Some(rows)),
    );
    fn write_pixels(level: usize, place: [usize; 3], width: usize, pixels: &[[u8; 4]]) = gl.tex_sub_image_3d(
        glow::TEXTURE_2D_ARRAY, level as i32, place[0] as i32, place[1] as i32, place[2] as i32,
        width as i32, (pixels.len() / width) as i32, 1,
        glow::RGBA, glow::UNSIGNED_BYTE, PixelUnpackData::Slice(Some(pixels.as_flattened())),
    );

    fn create_framebuffer() -> Option<Framebuffer> = gl.create_framebuffer().ok();
    fn bind_framebuffer(target: u32, buffer: Option<&Framebuffer>) =
        gl.bind_framebuffer(target, Some(*buffer.unwrap_or(&this.canvas)));
    fn framebuffer_texture_2d(target: u32, attachment: u32, kind: u32, texture: Option<&Texture>, level: i32) =
        gl.framebuffer_texture_2d(target, attachment, kind, texture.copied(), level);
    fn create_renderbuffer() -> Option<Renderbuffer> = gl.create_renderbuffer().ok();
    fn bind_renderbuffer(target: u32, buffer: Option<&Renderbuffer>) = gl.bind_renderbuffer(target, buffer.copied());
    fn renderbuffer_storage(target: u32, format: u32, width: i32, height: i32) =
        gl.renderbuffer_storage(target, format, width, height);
    fn framebuffer_renderbuffer(target: u32, attachment: u32, kind: u32, buffer: Option<&Renderbuffer>) =
        gl.framebuffer_renderbuffer(target, attachment, kind, buffer.copied());

    fn create_shader(kind: u32) -> Option<Shader> = gl.create_shader(kind).ok();
    fn delete_shader(shader: Option<&Shader>) = shader.into_iter().for_each(|&shader| gl.delete_shader(shader));
    fn shader_source(shader: &Shader, source: &str) = gl.shader_source(*shader, source);
    fn compile_shader(shader: &Shader) = gl.compile_shader(*shader);
    fn get_shader_info_log(shader: &Shader) -> Option<String> = Some(gl.get_shader_info_log(*shader));
    fn create_program() -> Option<Program> = gl.create_program().ok();
    fn delete_program(program: Option<&Program>) = program.into_iter().for_each(|&program| gl.delete_program(program));
    fn attach_shader(program: &Program, shader: &Shader) = gl.attach_shader(*program, *shader);
    fn link_program(program: &Program) = gl.link_program(*program);
    fn is_linked(program: &Program) -> bool = gl.get_program_link_status(*program);
    fn get_program_info_log(program: &Program) -> Option<String> = Some(gl.get_program_info_log(*program));
    fn use_program(program: Option<&Program>) = gl.use_program(program.copied());
    fn get_uniform_location(program: &Program, name: &str) -> Option<UniformLocation> =
        gl.get_uniform_location(*program, name);
    fn uniform1i(place: Option<&UniformLocation>, value: i32) = gl.uniform_1_i32(place, value);
}

impl Gl {
    pub(crate) fn new(gl: Self) -> Self {
        gl
    }

    pub(crate) fn has_anisotropy(&self) -> bool {
        self.context.supported_extensions().contains("GL_EXT_texture_filter_anisotropic")
    }

    pub(crate) fn write_rows<T: Copy, const WIDTH: usize>(&self, rows: &[[T; WIDTH]]) {
        // SAFETY: a table's entries are two 32-bit words with no padding.
        let bytes = unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), size_of_val(rows)) };
        self.write_words(WIDTH, bytes);
    }

    /// A window waits for its shaders.
    pub(crate) fn is_compiling(&self, _: &Program) -> bool {
        false
    }
}
