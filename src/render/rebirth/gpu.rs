//! The little of OpenGL ES 3 that Rebirth uses, over the page's WebGL2 or a window's OpenGL.

#[cfg_attr(target_arch = "wasm32", path = "gpu/webgl.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "gpu/opengl.rs")]
mod driver;

use std::cell::RefCell;
use std::ops::Deref;

use driver::{Buffer, Driver, VertexArray};
pub use driver::{Framebuffer, Gl, Program, Renderbuffer, Shader, Texture};
use zerocopy::{Immutable, IntoBytes};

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

/// A context. Once it is lost it makes nothing and ignores every call, so nothing here minds a `None`.
pub struct Gpu {
    driver: Driver,
    textures: RefCell<[Option<Texture>; SAMPLERS.len()]>,
}

/// Records of four-number attributes, one record to an instance.
pub struct Mesh {
    room: usize,
    count: usize,
    buffer: Option<Buffer>,
    layout: Option<VertexArray>,
}

impl Deref for Gpu {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        &self.driver
    }
}

impl Gpu {
    pub fn new(gl: Gl) -> Self {
        Self { driver: Driver::new(gl), textures: RefCell::default() }
    }

    /// Makes a buffer, and leaves it bound.
    pub fn buffer(&self, target: u32, bytes: usize) -> Option<Buffer> {
        let buffer = self.create_buffer();
        self.bind_buffer(target, buffer.as_ref());
        self.buffer_data_with_i32(target, bytes as i32, Gl::DYNAMIC_DRAW);
        buffer
    }

    /// Replaces a unit's texture with a new one, which still needs its storage.
    #[allow(clippy::clone_on_copy, reason = "only OpenGL's textures are `Copy`")]
    pub fn texture(&self, unit: Unit, target: u32, [shrunk, enlarged]: [u32; 2]) -> Option<Texture> {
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
    pub fn write_table<T: Copy, const WIDTH: usize>(&self, unit: Unit, rows: &[[T; WIDTH]]) {
        const { assert!(size_of::<T>() == 8 && align_of::<T>() >= 4) };
        self.select(unit);
        self.write_rows(rows);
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
    pub fn fill<T: IntoBytes + Immutable>(&mut self, gpu: &Gpu, records: &[T]) {
        self.count = records.len().min(self.room);
        gpu.bind_buffer(Gl::ARRAY_BUFFER, self.buffer.as_ref());
        gpu.write(Gl::ARRAY_BUFFER, records[..self.count].as_bytes());
    }

    /// Draws this many squares for each record.
    pub fn draw(&self, gpu: &Gpu, program: &Program, squares: i32) {
        if self.count > 0 {
            gpu.use_program(Some(program));
            gpu.bind_vertex_array(self.layout.as_ref());
            gpu.draw_arrays_instanced(Gl::TRIANGLES, 0, 6 * squares, self.count as i32);
        }
    }
}
