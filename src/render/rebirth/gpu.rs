//! The little of WebGL that Rebirth uses.

use std::cell::RefCell;
use std::ops::Deref;

use js_sys::{Uint8Array, Uint32Array, WebAssembly};
use wasm_bindgen::prelude::*;
pub use web_sys::WebGl2RenderingContext as Gl;
use web_sys::{WebGlBuffer, WebGlProgram, WebGlTexture, WebGlVertexArrayObject};
use zerocopy::IntoBytes;

/// A texture unit. Each has one job, under one name in every shader.
#[derive(Clone, Copy)]
pub enum Unit {
    Tiles,
    Traits,
    Sprites,
    Shadows,
    Regions,
    Scene,
    Bloom,
    HalfBlurred,
}

pub const SAMPLERS: [&str; 8] =
    ["tiles", "traits", "sprites", "shadows", "regions", "scene", "bloom", "halfBlurred"];

/// `FIRST_VERTEX_CONVENTION_WEBGL`.
const FIRST_VERTEX: u32 = 0x8e4d;

#[wasm_bindgen]
extern "C" {
    /// `WEBGL_provoking_vertex`.
    type ProvokingVertex;

    #[wasm_bindgen(method, js_name = provokingVertexWEBGL)]
    fn choose(this: &ProvokingVertex, convention: u32);
}

/// A context. Once it is lost it makes nothing and ignores every call, so nothing here minds a `None`.
pub struct Gpu {
    gl: Gl,
    /// Whether it can be asked if a program is ready, without waiting for it.
    pub compiles_in_parallel: bool,
    /// Views of all the wasm memory. Uploading from these, where a slice would need a new view, makes no garbage.
    memory: RefCell<(Uint8Array, Uint32Array)>,
    textures: RefCell<[Option<WebGlTexture>; SAMPLERS.len()]>,
}

/// Records of four-number attributes, one record to an instance.
pub struct Mesh {
    room: usize,
    count: usize,
    buffer: Option<WebGlBuffer>,
    layout: Option<WebGlVertexArrayObject>,
}

impl Deref for Gpu {
    type Target = Gl;

    fn deref(&self) -> &Gl {
        &self.gl
    }
}

fn views() -> (Uint8Array, Uint32Array) {
    let buffer = wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer();
    (Uint8Array::new(&buffer), Uint32Array::new(&buffer))
}

impl Gpu {
    pub fn new(gl: Gl) -> Self {
        let extension = |name| gl.get_extension(name).ok().flatten();
        // Metal and Direct3D take a `flat` value from a triangle's first corner, and are slow to take it from the
        // last. Ours are the same at all three.
        if let Some(provoking) = extension("WEBGL_provoking_vertex") {
            provoking.unchecked_into::<ProvokingVertex>().choose(FIRST_VERTEX);
        }
        let compiles_in_parallel = extension("KHR_parallel_shader_compile").is_some();
        Self { gl, compiles_in_parallel, memory: RefCell::new(views()), textures: RefCell::default() }
    }

    fn memory(&self) -> std::cell::Ref<'_, (Uint8Array, Uint32Array)> {
        // Growing the memory empties every view of it.
        if self.memory.borrow().0.length() == 0 {
            self.memory.replace(views());
        }
        self.memory.borrow()
    }

    /// Makes a buffer, and leaves it bound.
    pub fn buffer(&self, target: u32, bytes: usize) -> Option<WebGlBuffer> {
        let buffer = self.create_buffer();
        self.bind_buffer(target, buffer.as_ref());
        self.buffer_data_with_i32(target, bytes as i32, Gl::DYNAMIC_DRAW);
        buffer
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

    /// Replaces a unit's texture with a new one, which still needs its storage.
    pub fn texture(&self, unit: Unit, target: u32, [shrunk, enlarged]: [u32; 2]) -> Option<WebGlTexture> {
        let texture = self.create_texture();
        let old = std::mem::replace(&mut self.textures.borrow_mut()[unit as usize], texture.clone());
        self.delete_texture(old.as_ref());
        self.select(unit);
        self.bind_texture(target, texture.as_ref());
        self.tex_parameteri(target, Gl::TEXTURE_MIN_FILTER, shrunk as i32);
        self.tex_parameteri(target, Gl::TEXTURE_MAG_FILTER, enlarged as i32);
        texture
    }

    pub fn select(&self, unit: Unit) {
        self.active_texture(Gl::TEXTURE0 + unit as u32);
    }

    /// Gives a unit a table whose entries are two 32-bit words.
    pub fn table(&self, unit: Unit, width: usize, height: usize) {
        self.texture(unit, Gl::TEXTURE_2D, [Gl::NEAREST; 2]);
        self.tex_storage_2d(Gl::TEXTURE_2D, 1, Gl::RG32UI, width as i32, height as i32);
    }

    /// Writes a table's first rows.
    pub fn write_table<T, const WIDTH: usize>(&self, unit: Unit, rows: &[[T; WIDTH]]) {
        const { assert!(size_of::<T>() == 8 && align_of::<T>() >= 4) };
        self.select(unit);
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

impl Mesh {
    pub fn new(gpu: &Gpu, record_bytes: usize, room: usize) -> Self {
        let layout = gpu.create_vertex_array();
        gpu.bind_vertex_array(layout.as_ref());
        let buffer = gpu.buffer(Gl::ARRAY_BUFFER, record_bytes * room);
        for place in 0..record_bytes as u32 / 16 {
            gpu.enable_vertex_attrib_array(place);
            let (stride, offset) = (record_bytes as i32, 16 * place as i32);
            gpu.vertex_attrib_pointer_with_i32(place, 4, Gl::FLOAT, false, stride, offset);
            gpu.vertex_attrib_divisor(place, 1);
        }
        Self { room, count: 0, buffer, layout }
    }

    /// Replaces its records with as many of these as it has room for.
    pub fn fill<T: IntoBytes + zerocopy::Immutable>(&mut self, gpu: &Gpu, records: &[T]) {
        self.count = records.len().min(self.room);
        gpu.bind_buffer(Gl::ARRAY_BUFFER, self.buffer.as_ref());
        gpu.write(Gl::ARRAY_BUFFER, records[..self.count].as_bytes());
    }

    /// Draws this many squares for each record.
    pub fn draw(&self, gpu: &Gpu, program: &WebGlProgram, squares: i32) {
        if self.count > 0 {
            gpu.use_program(Some(program));
            gpu.bind_vertex_array(self.layout.as_ref());
            gpu.draw_arrays_instanced(Gl::TRIANGLES, 0, 6 * squares, self.count as i32);
        }
    }
}
