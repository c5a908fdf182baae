//! How like the exact renderers' picture the scalable renderer's is.
//!
//! The two never agree pixel for pixel, since the original rounds and the other does not. So they are compared by the
//! mean colours of small blocks, in the part of the picture that the original has.

use crate::render::amiga::{Classic, HEIGHT, WIDTH};
use crate::render::indexed::{Indexed, PANEL_HEIGHT};
use crate::render::scalable::Scalable;
use crate::render::{FrameInput, Renderer, Target, Window};
use crate::scene::{Precision, Scene};
use crate::view::Size;
use crate::world::World;

/// The side of a block, in the original's pixels.
const BLOCK: usize = 8;

/// The most by which frames may differ on average, if they are to show the same thing.
pub const MOST_DIFFERENCE: f64 = 0.08;

/// Draws a level with the scalable renderer, and compares that with the exact one.
pub struct Likeness {
    pub renderer: Scalable,
    /// What it drew last.
    pub pixels: Vec<u32>,
    size: Size,
    scene: Scene,
    classic: Classic,
    indexed: Indexed,
    exact: Vec<u32>,
}

impl Likeness {
    pub fn new(world: &World, size: Size) -> Self {
        let (mut renderer, mut classic, mut indexed) =
            (Scalable::default(), Classic::default(), Indexed::default());
        if world.art.indexed.is_some() {
            renderer.options.panel_rows = PANEL_HEIGHT * size.height() / HEIGHT;
        }
        (classic.options.fewer_flashes, indexed.options.fewer_flashes) = (true, true);
        let (scene, exact) = (Scene::new(world, Precision::Original), vec![0; WIDTH * HEIGHT]);
        Self { renderer, pixels: vec![0; size.pixels()], size, scene, classic, indexed, exact }
    }

    /// Draws the world as it is now, by the same calls as the game.
    pub fn draw(&mut self, world: &World) {
        self.scene.capture(world, Precision::Original);
        let target =
            Target { width: self.size.width(), height: self.size.height(), surface: &mut self.pixels[..] };
        self.renderer.draw(&FrameInput::new(&self.scene, &world.art), target);
    }

    /// How far [`Self::pixels`] is from the exact picture of the moment last drawn, as a part of their brightness.
    pub fn difference(&mut self, world: &World) -> f64 {
        for camera in &mut self.scene.cameras {
            camera.gun = None;
        }
        let exact: &mut dyn Renderer =
            if world.art.indexed.is_some() { &mut self.indexed } else { &mut self.classic };
        let target = Target { width: WIDTH, height: HEIGHT, surface: &mut self.exact[..] };
        exact.draw(&FrameInput::new(&self.scene, &world.art), target);

        let (count, size) = (self.scene.cameras.len(), [self.size.width(), self.size.height()]);
        let zoom = Scalable::zoom(size, count);
        // A black picture has some brightness, so that a speck in it is no great difference.
        let (mut apart, mut brightness) = (0.0, (WIDTH * HEIGHT / BLOCK / BLOCK) as f64 * 16.0);
        for number in 0..count {
            let small = exact.window(number, count, [WIDTH, HEIGHT]);
            let large = self.renderer.window(number, count, size);
            // An upright picture lacks the original's sides.
            let unseen = (small.width.saturating_sub((large.width as f64 / zoom) as usize) / 2)
                .next_multiple_of(BLOCK);
            for top in (0..small.height).step_by(BLOCK) {
                for left in (unseen..small.width - unseen).step_by(BLOCK) {
                    let theirs = mean(&self.exact, [left, top], small, small, 1.0);
                    let ours = mean(&self.pixels, [left, top], small, large, zoom);
                    for (ours, theirs) in ours.into_iter().zip(theirs) {
                        apart += (ours - theirs).abs();
                        brightness += ours.max(theirs);
                    }
                }
            }
        }
        apart / brightness
    }
}

/// The mean red, green and blue of a block of the `original` window, in one that is `zoom` times as large about its middle.
fn mean(pixels: &[u32], [left, top]: [usize; 2], original: Window, window: Window, zoom: f64) -> [f64; 3] {
    let enlarge = |place: usize, original: usize, length: usize| {
        ((length as f64 / 2.0 + (place as f64 + 0.5 - original as f64 / 2.0) * zoom) as usize).min(length - 1)
    };
    let mut sums = [0.0; 3];
    for y in top..top + BLOCK {
        let row = &pixels[(window.top + enlarge(y, original.height, window.height)) * window.width..];
        for x in left..left + BLOCK {
            for (sum, level) in
                sums.iter_mut().zip(row[enlarge(x, original.width, window.width)].to_ne_bytes())
            {
                *sum += f64::from(level);
            }
        }
    }
    sums.map(|sum| sum / (BLOCK * BLOCK) as f64)
}
