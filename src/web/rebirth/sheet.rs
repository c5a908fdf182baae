//! Pictures on their way to the GPU, from the game or from an HD pack.

use wasm_bindgen::prelude::*;

use super::gpu::{Gl, Gpu, Unit};

/// `TEXTURE_MAX_ANISOTROPY_EXT`.
const ANISOTROPY: u32 = 0x84fe;

/// Red, green and blue, premultiplied by alpha, which comes last.
pub type Pixel = [u8; 4];

#[wasm_bindgen]
extern "C" {
    /// The pictures of an HD pack, by name.
    #[wasm_bindgen(
        typescript_type = "{ width(name: string): number; pixels(name: string, width: number, height: number): Uint8ClampedArray }"
    )]
    pub type Pack;

    /// 0 if the pack lacks it.
    #[wasm_bindgen(method)]
    pub fn width(this: &Pack, name: &str) -> usize;

    /// Scaled to this size, and not premultiplied.
    #[wasm_bindgen(method)]
    fn pixels(this: &Pack, name: &str, width: usize, height: usize) -> Vec<u8>;
}

/// An array of square pages, with mipmaps.
pub struct Sheet {
    unit: Unit,
    levels: usize,
    /// The picture being uploaded.
    pixels: Vec<Pixel>,
}

impl Sheet {
    pub fn new(gpu: &Gpu, unit: Unit, side: usize, pages: usize, levels: usize) -> Self {
        const TARGET: u32 = Gl::TEXTURE_2D_ARRAY;
        gpu.texture(unit, TARGET, [Gl::LINEAR_MIPMAP_LINEAR, Gl::LINEAR]);
        gpu.tex_storage_3d(TARGET, levels as i32, Gl::RGBA8, side as i32, side as i32, pages as i32);
        if let Ok(Some(_)) = gpu.get_extension("EXT_texture_filter_anisotropic") {
            gpu.tex_parameteri(TARGET, ANISOTROPY, 8);
        }
        Self { unit, levels, pixels: Vec::new() }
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
        let pixels = &mut self.pixels;
        pixels.clear();
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        gpu.select(self.unit);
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

impl Pack {
    /// A picture at this size, if the pack has it.
    pub fn picture(&self, name: &str, [width, height]: [usize; 2]) -> Option<Vec<Pixel>> {
        let bytes = (self.width(name) > 0).then(|| self.pixels(name, width, height))?;
        let premultiplied = bytes.as_chunks().0.iter().map(|&[red, green, blue, alpha]| {
            [red, green, blue, 255].map(|level| (u16::from(level) * u16::from(alpha) / 255) as u8)
        });
        Some(premultiplied.collect())
    }
}
