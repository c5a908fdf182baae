//! The page's driver. It calls WebGL2 directly: glow's bindings would put all of WebGL 1 into the first load too, and
//! make a view of the memory for each upload.

use std::cell::RefCell;
use std::ops::Deref;

use js_sys::{Uint8Array, Uint32Array, WebAssembly};
use wasm_bindgen::prelude::*;
pub use web_sys::{
    WebGl2RenderingContext as Gl, WebGlBuffer as Buffer, WebGlFramebuffer as Framebuffer,
    WebGlProgram as Program, WebGlRenderbuffer as Renderbuffer, WebGlShader as Shader,
    WebGlTexture as Texture, WebGlVertexArrayObject as VertexArray,
};

/// `COMPLETION_STATUS_KHR`.
const IS_COMPILED: u32 = 0x91b1;
/// `FIRST_VERTEX_CONVENTION_WEBGL`.
const FIRST_VERTEX: u32 = 0x8e4d;

#[wasm_bindgen]
extern "C" {
    /// `WEBGL_provoking_vertex`.
    type ProvokingVertex;

    #[wasm_bindgen(method, js_name = provokingVertexWEBGL)]
    fn choose(this: &ProvokingVertex, convention: u32);
}

pub struct Driver {
    gl: Gl,
    /// Whether it can be asked if a program is ready, without waiting for it.
    compiles_in_parallel: bool,
    /// Views of all the wasm memory. Uploading from these, where a slice would need a new view, makes no garbage.
    memory: RefCell<(Uint8Array, Uint32Array)>,
}

impl Deref for Driver {
    type Target = Gl;

    fn deref(&self) -> &Gl {
        &self.gl
    }
}

fn views() -> (Uint8Array, Uint32Array) {
    let buffer = wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer();
    (Uint8Array::new(&buffer), Uint32Array::new(&buffer))
}

impl Driver {
    pub fn new(gl: Gl) -> Self {
        let extension = |name| gl.get_extension(name).ok().flatten();
        // Metal and Direct3D take a `flat` value from a triangle's first corner, and are slow to take it from the
        // last. Ours are the same at all three.
        if let Some(provoking) = extension("WEBGL_provoking_vertex") {
            provoking.unchecked_into::<ProvokingVertex>().choose(FIRST_VERTEX);
        }
        let compiles_in_parallel = extension("KHR_parallel_shader_compile").is_some();
        Self { gl, compiles_in_parallel, memory: RefCell::new(views()) }
    }

    fn memory(&self) -> std::cell::Ref<'_, (Uint8Array, Uint32Array)> {
        // Growing the memory empties every view of it.
        if self.memory.borrow().0.length() == 0 {
            self.memory.replace(views());
        }
        self.memory.borrow()
    }

    pub fn has_anisotropy(&self) -> bool {
        matches!(self.get_extension("EXT_texture_filter_anisotropic"), Ok(Some(_)))
    }

    /// Whether it says that it is still at work on a program. Not every browser can ask.
    pub fn is_compiling(&self, program: &Program) -> bool {
        self.compiles_in_parallel && self.get_program_parameter(program, IS_COMPILED).is_falsy()
    }

    pub fn is_linked(&self, program: &Program) -> bool {
        self.get_program_parameter(program, Gl::LINK_STATUS).is_truthy()
    }

    /// Writes into the buffer that is bound.
    pub fn write(&self, target: u32, bytes: &[u8]) {
        // To WebGL a length of zero means all the rest.
        if !bytes.is_empty() {
            self.buffer_sub_data_with_i32_and_array_buffer_view_and_src_offset_and_length(
                target,
                0,
                &self.memory().0,
                bytes.as_ptr() as u32,
                bytes.len() as u32,
            );
        }
    }

    /// Writes the first rows of the selected table, whose entries are two 32-bit words.
    pub fn write_rows<T, const WIDTH: usize>(&self, rows: &[[T; WIDTH]]) {
        _ = self.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_array_buffer_view_and_src_offset(
            Gl::TEXTURE_2D,
            0,
            0,
            0,
            WIDTH as i32,
            rows.len() as i32,
            Gl::RG_INTEGER,
            Gl::UNSIGNED_INT,
            &self.memory().1,
            rows.as_ptr() as u32 / 4,
        );
    }

    /// Writes a rectangle into one level of the selected array of pictures.
    pub fn write_pixels(&self, level: usize, [x, y, layer]: [usize; 3], width: usize, pixels: &[[u8; 4]]) {
        _ = self.tex_sub_image_3d_with_opt_array_buffer_view_and_src_offset(
            Gl::TEXTURE_2D_ARRAY,
            level as i32,
            x as i32,
            y as i32,
            layer as i32,
            width as i32,
            (pixels.len() / width) as i32,
            1,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(&self.memory().0),
            pixels.as_ptr() as u32,
        );
    }
}
