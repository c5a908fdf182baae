//! Shows Classic with no OpenGL, by enlarging its layers pixel by pixel.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use winit::window::Window;

use super::layers::{Layer, Picture, Rectangle};

pub struct Software(softbuffer::Surface<Rc<Window>, Rc<Window>>);

fn failure(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

impl Software {
    pub fn open(window: &Rc<Window>) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(failure)?;
        softbuffer::Surface::new(&context, window.clone()).map(Self).map_err(failure)
    }

    pub fn present(&mut self, picture: &Picture) -> Result<()> {
        let [width, height] = picture.size.map(|length| NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN));
        self.0.resize(width, height).map_err(failure)?;
        self.0.window().pre_present_notify();
        let mut buffer = self.0.buffer_mut().map_err(failure)?;
        compose(picture, &mut buffer);
        buffer.present().map_err(failure)
    }
}

/// The window's pixels are `0RGB`.
fn compose(Picture { size, layers, places }: &Picture, window: &mut [u32]) {
    let (width, Rectangle { corner, size: room }) = (size[0] as usize, places.picture);
    window.fill(0);
    for Layer { pixels, width: columns, place } in layers.iter().flatten() {
        // Each of the window's rows or columns that the layer covers, with the layer's own that lies there.
        let along = |axis: usize, count: usize| {
            let (first, length) = (place.corner[axis], place.size[axis]);
            let end = (first + length).min(corner[axis] + room[axis]).min(size[axis] as i32);
            let own = move |at: i32| (2 * (at - first) as usize + 1) * count / (2 * length as usize);
            (first.max(corner[axis]).max(0)..end).map(move |at| (at as usize, own(at)))
        };
        let across: Vec<(usize, usize)> = along(0, *columns).collect();
        for (y, row) in along(1, pixels.len() / columns) {
            let (line, row) = (&mut window[y * width..][..width], &pixels[row * columns..][..*columns]);
            across.iter().for_each(|&(x, column)| line[x] = over(row[column], line[x]));
        }
    }
    if let Some(lines) = places.scanlines {
        for (y, line) in (-corner[1]..).zip(window.chunks_exact_mut(width)) {
            let gap = (std::f32::consts::PI * y as f32 * lines / room[1] as f32).sin().powi(2);
            let shade = u32::from_ne_bytes([0, 0, 0, (255.0 * places.gap_depth() * gap) as u8]);
            line.iter_mut().for_each(|pixel| *pixel = over(shade, *pixel));
        }
    }
}

fn over(rgba: u32, below: u32) -> u32 {
    match rgba.to_ne_bytes() {
        [.., 0] => below,
        [red, green, blue, 255] => u32::from_be_bytes([0, red, green, blue]),
        [red, green, blue, alpha] => {
            let (above, below, alpha) = ([0, red, green, blue], below.to_be_bytes(), u16::from(alpha));
            let mix = |at: usize| {
                ((u16::from(above[at]) * alpha + u16::from(below[at]) * (255 - alpha)) / 255) as u8
            };
            u32::from_be_bytes(std::array::from_fn(mix))
        }
    }
}
