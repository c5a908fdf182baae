//! Pictures on their way to the GPU, from the game or from an HD pack.

use super::gpu::{Gl, Gpu, Texture, Unit};

/// `TEXTURE_MAX_ANISOTROPY_EXT`.
const ANISOTROPY: u32 = 0x84fe;
const TARGET: u32 = Gl::TEXTURE_2D_ARRAY;
/// A sheet is filled on the texture unit this far above its own, which no shader reads. WebGL2 promises 32.
const SPARE_UNITS: u32 = 16;

/// Red, green and blue, premultiplied by alpha, which comes last.
pub type Pixel = [u8; 4];

/// The pictures of an HD pack, by name.
pub trait Pack {
    /// 0 if the pack lacks it.
    fn width(&self, name: &str) -> usize;

    /// The picture whose turn it is, scaled to this size and not premultiplied. Empty if there is none.
    fn pixels(&self, width: usize, height: usize) -> Vec<u8>;
}

/// An array of square pages, with mipmaps. It is filled out of sight, while the shaders still read the last.
pub struct Sheet {
    gl: Gl,
    texture: Option<Texture>,
    unit: Unit,
    levels: usize,
    /// The picture being uploaded.
    pixels: Vec<Pixel>,
}

impl Sheet {
    pub fn new(gpu: &Gpu, unit: Unit, side: usize, pages: usize, levels: usize) -> Self {
        let sheet =
            Self { gl: Gl::clone(gpu), texture: gpu.create_texture(), unit, levels, pixels: Vec::new() };
        sheet.bind(SPARE_UNITS + unit as u32);
        gpu.tex_parameteri(TARGET, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR_MIPMAP_LINEAR as i32);
        gpu.tex_storage_3d(TARGET, levels as i32, Gl::RGBA8, side as i32, side as i32, pages as i32);
        // Bumps and glows are too soft to be worth it.
        if !matches!(unit, Unit::Traits) && gpu.has_anisotropy() {
            gpu.tex_parameteri(TARGET, ANISOTROPY, 8);
        }
        sheet
    }

    /// Gives it to the shaders.
    pub fn show(&self) {
        self.bind(self.unit as u32);
    }

    fn bind(&self, unit: u32) {
        self.gl.active_texture(Gl::TEXTURE0 + unit);
        self.gl.bind_texture(TARGET, self.texture.as_ref());
    }

    /// Uploads a picture to a column, row and page. Its place and size must halve evenly at every level.
    ///
    /// The mipmaps are made here because WebGL can only make those of all the pages at once.
    pub fn put(
        &mut self,
        gpu: &Gpu,
        [x, y, page]: [usize; 3],
        [mut width, mut height]: [usize; 2],
        pixel: &dyn Fn(usize, usize) -> Pixel,
    ) {
        self.bind(SPARE_UNITS + self.unit as u32);
        let pixels = &mut self.pixels;
        pixels.clear();
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        for level in 0..self.levels {
            gpu.write_pixels(level, [x >> level, y >> level, page], width, &pixels[..width * height]);
            (width, height) = (width / 2, height / 2);
            for place in 0..width * height {
                let first = 4 * (place - place % width) + 2 * (place % width);
                let four = [0, 1, 2 * width, 2 * width + 1].map(|offset| pixels[first + offset]);
                pixels[place] = std::array::from_fn(|channel| {
                    ((four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8
                });
            }
        }
    }
}

impl Drop for Sheet {
    fn drop(&mut self) {
        self.gl.delete_texture(self.texture.as_ref());
    }
}

impl dyn Pack + '_ {
    /// The picture whose turn it is at this size, if the pack has it.
    pub(super) fn picture(&self, [width, height]: [usize; 2]) -> Option<Vec<Pixel>> {
        let bytes = Some(self.pixels(width, height)).filter(|bytes| !bytes.is_empty())?;
        let premultiplied = bytes.as_chunks().0.iter().map(|&[red, green, blue, alpha]| {
            [red, green, blue, 255].map(|level| (u16::from(level) * u16::from(alpha) / 255) as u8)
        });
        Some(premultiplied.collect())
    }
}
