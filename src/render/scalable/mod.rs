//! The sharp look: the original's art at any size and shape, with the precision that the size needs.
//!
//! A window is drawn in two steps. A [`Plan`] says what is in each column and each row, and then one [`Worker`] for
//! each thread turns a share of the rows into pixels. Every row is finished while it is in the processor's nearest
//! cache, and the picture is never read back or transposed. It draws no gun, panel or HUD.

mod colours;
mod effects;
mod flats;
mod labelling;
mod layers;
mod lens;
mod line;
mod sprites;
mod walls;
mod worker;

use super::brightness::Brightness;
use super::gun::FOCAL_LENGTH as LATER_FOCAL_LENGTH;
use super::{FrameInput, Renderer, Target, Window};
use crate::art::{Art, rgba};
use crate::view::{Size, Surface};
use colours::Colours;
use flats::Flats;
use layers::Layers;
use lens::Lens;
use walls::Walls;
use worker::Worker;

/// The field of view of the original's `deluxe` view, in degrees across a 4:3 picture.
pub const ORIGINAL_FIELD_OF_VIEW: f32 = 102.680_38;
/// That view's focal length, at 240 rows.
const ORIGINAL_FOCAL_LENGTH: f64 = 128.0;
/// A window sees at most this many times as far up and down as the original's screen.
const TALLEST_VIEW: f64 = 2.0;
/// Fewer pixels than this are drawn sooner than another thread is woken for them.
const PIXELS_PER_THREAD: usize = 200_000;

/// They apply from the next frame.
#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// The floor and the ceiling.
    pub surfaces: [Surface; 2],
    /// In degrees across a 4:3 picture. A wider picture sees more to the sides, and a taller one more above and
    /// below. The later games' lens is longer, as their own is.
    pub field_of_view: f32,
    pub brightness: Brightness,
    /// The most threads to draw with. The page has only one.
    pub threads: usize,
    /// How many rows at the bottom of each window are left black, for a panel.
    pub panel_rows: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            surfaces: Default::default(),
            field_of_view: ORIGINAL_FIELD_OF_VIEW,
            brightness: Brightness::default(),
            threads: 1,
            panel_rows: 0,
        }
    }
}

/// The renderer. It allocates when its target grows, and not otherwise.
#[derive(Default)]
pub struct Scalable {
    pub options: Options,
    plan: Plan,
    workers: Vec<Worker>,
}

/// What one window shows. The workers only read it.
#[derive(Default)]
struct Plan {
    colours: Colours,
    walls: Walls,
    flats: Flats,
    layers: Layers,
}

impl Renderer for Scalable {
    fn draw(&mut self, input: &FrameInput, target: Target) {
        let (count, size @ [width, _]) = (input.seats.len(), [target.width, target.height]);
        let zoom = Self::zoom(size, count);
        let focal_length = zoom * self.focal_length(input.art);
        for (number, player) in input.seats.clone().enumerate() {
            let (band, view) = (Window::band(number, count, size), self.window(number, count, size));
            let band = &mut target.surface[band.top * width..][..band.height * width];
            let (pixels, panel) = band.split_at_mut(view.height * width);
            let lens = Lens::new(&input.scene.cameras[player], [width, view.height], focal_length);
            self.draw_window(input, player, &lens, zoom, pixels);
            panel.fill(rgba(0));
        }
    }

    /// The view alone, without the rows of a panel.
    fn window(&self, number: usize, count: usize, size: [usize; 2]) -> Window {
        let band = Window::band(number, count, size);
        Window { height: band.height.saturating_sub(self.options.panel_rows), ..band }
    }
}

impl Scalable {
    /// How many pixels stand for one of the original's, in a target with `count` windows.
    ///
    /// The original's screen fits in the target, unless a window would then see too much floor and ceiling to play
    /// by. So a very tall one sees less to the sides.
    pub fn zoom(size @ [_, height]: [usize; 2], count: usize) -> f64 {
        f64::from(Size::room_in(size))
            .max((height / count) as f64 / (TALLEST_VIEW * Size::ORIGINAL.height() as f64))
    }

    /// In the original's pixels.
    fn focal_length(&self, art: &Art) -> f64 {
        let (sin, cos) = libm::sincos(f64::from(self.options.field_of_view).to_radians() / 2.0);
        let own = if art.indexed.is_some() { LATER_FOCAL_LENGTH.into() } else { ORIGINAL_FOCAL_LENGTH };
        Size::ORIGINAL.width() as f64 / 2.0 * cos / sin * own / ORIGINAL_FOCAL_LENGTH
    }

    fn make_plan(&mut self, input: &FrameInput, player: usize, lens: &Lens) {
        let (&FrameInput { art, scene, .. }, plan) = (input, &mut self.plan);
        let camera = &scene.cameras[player];
        plan.colours.prepare(art, camera, self.options.brightness);
        plan.walls.cast(scene, art, lens);
        plan.flats.find(art, lens, &plan.walls, self.options.surfaces);
        plan.layers.collect(input, player, lens, &plan.walls);
    }

    fn draw_window(&mut self, input: &FrameInput, player: usize, lens: &Lens, zoom: f64, pixels: &mut [u32]) {
        self.make_plan(input, player, lens);
        let (&FrameInput { art, scene, .. }, plan) = (input, &self.plan);
        let threads = self.options.threads.min(pixels.len() / PIXELS_PER_THREAD).max(1);
        if self.workers.len() < threads {
            self.workers.resize_with(threads, Worker::default);
        }
        worker::draw_all(&mut self.workers[..threads], plan, art, lens.width, pixels);

        effects::draw_blood(scene, art, lens, plan, zoom, pixels);
        if art.indexed.is_none() {
            effects::pixelate(scene.cameras[player].pixelation, zoom, lens.width, pixels);
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
