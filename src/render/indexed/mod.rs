//! Classic under the later rules: the rasteriser of Gloom Deluxe's engine, pixel for pixel.
//!
//! Its screen is places in one palette of 256 colours. Each player has a view with a gun in it, and a panel below.

mod engine;
mod flats;
mod panel;

pub use panel::{PANEL_HEIGHT, lay_out_panel};

use super::gun::{self, FOCAL_LENGTH, Guns};
use super::labels::Labels;
use super::software::eye::Eye;
use super::software::lanes::{LANES, each_lane};
use super::software::raster::Raster;
use super::software::{self, HEIGHT, Lens, Strays, WIDTH, blood, columns, labelling, sprites, walls};
use super::{FrameInput, Renderer, Target, Window};
use crate::art::{IndexedArt, ScreenPalette, rgba};
use crate::view::Surface;
use crate::words::Words;
use engine::Later;
use panel::Panels;

type Frame<'a> = software::Frame<'a, Later<'a>>;

/// With the two switches off, the picture is that of the traces. With either on, a figure whose file lacks a frame
/// shows another and does not blink.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// The floor and the ceiling. This engine has no shaded ones, and textures those too.
    pub surfaces: [Surface; 2],
    /// No sprite ever flashes over the view, and the gun has no flash.
    pub fewer_flashes: bool,
    /// The scenes lie between ticks, where sprites would stray more often and the gun would tremble.
    pub smooth_frames: bool,
    /// The view takes the panel's rows too.
    pub hides_panel: bool,
}

/// The renderer. It does not scale: a target must be at least 320 × 240, and a larger one gets a black border.
/// A level that was loaded without [`IndexedArt`] is all black.
#[derive(Default)]
pub struct Indexed {
    /// They apply from the next frame.
    pub options: Options,
    /// For the panel's messages.
    pub words: Words,
    /// One for each window, never cleared: a wall too near to be drawn shows the last frame, as in the original.
    rasters: [Raster; 2],
    panels: Panels,
    walls: walls::Walls,
    depths: columns::Depths,
    sprites: sprites::Queue,
    splashed: blood::Splashed,
    guns: Guns,
}

impl Renderer for Indexed {
    fn draw(&mut self, input: &FrameInput, mut target: Target) {
        let (count, size) = (input.seats.len(), [target.width, target.height]);
        if size != [WIDTH, HEIGHT] || input.art.indexed.is_none() {
            target.surface.fill(rgba(0));
        }
        let Some(art) = &input.art.indexed else { return };
        for (number, player) in input.seats.clone().enumerate() {
            self.draw_scene(input, art, number, player);
            self.panels.draw(number, art, &input.scene.huds[player], &self.words);
        }
        for (number, player) in input.seats.clone().enumerate() {
            let view = self.window(number, count, size);
            let colours = art.palette.pixels(input.scene.cameras[player].tint);
            present_view(&self.rasters[number], colours, &mut target, view);
            if !self.options.hides_panel {
                present_panel(self.panels.get(number), colours, &mut target, view);
            }
        }
    }

    /// The view alone. Its panel is just below it.
    fn window(&self, number: usize, count: usize, [width, height]: [usize; 2]) -> Window {
        let band = Window::band(number, count, [WIDTH, HEIGHT]);
        let view = if self.options.hides_panel { band } else { above_panel(band) };
        Window { left: (width - WIDTH) / 2, top: band.top + (height - HEIGHT) / 2, ..view }
    }
}

/// What a panel at the bottom of a window leaves of it.
pub fn above_panel(window: Window) -> Window {
    Window { height: window.height - PANEL_HEIGHT, ..window }
}

impl Indexed {
    fn lens(&self, Window { width, height, .. }: Window) -> Lens {
        let Options { surfaces: [floor, ceiling], fewer_flashes, smooth_frames, .. } = self.options;
        let is_as_traced = !fewer_flashes && !smooth_frames;
        let strays = if is_as_traced { Strays::SkipSideways } else { Strays::Skip };
        // Gloom 3's brawler has no frame for its punch, and the original reads past the end of its list.
        let shows_phantoms = is_as_traced;
        Lens { width, height, focal_length: FOCAL_LENGTH, floor, ceiling, strays, shows_phantoms }
    }

    /// Labels the frame that [`Renderer::draw`] draws.
    pub fn label(&self, input: &FrameInput, indexed: &IndexedArt, labels: &mut Labels) {
        for (number, player) in input.seats.clone().enumerate() {
            let (camera, view) =
                (&input.scene.cameras[player], self.window(number, input.seats.len(), labels.size()));
            let (eye, shades) = (Eye::new(camera, self.lens(view)), indexed.shades(camera.tint));
            let engine = Later { palette: &indexed.palette };
            let frame = Frame { art: input.art, scene: input.scene, eye, shades, engine };
            labelling::label(&frame, player, &mut labels.pane(view, 1));
        }
    }

    /// Draws what a player sees into a window's raster (`drawscene`).
    fn draw_scene(&mut self, input: &FrameInput, indexed: &IndexedArt, number: usize, player: usize) {
        let Options { fewer_flashes, smooth_frames, .. } = self.options;
        let lens = self.lens(self.window(number, input.seats.len(), [WIDTH, HEIGHT]));
        let (&FrameInput { art, scene, .. }, palette) = (input, &indexed.palette);
        let (camera, raster) = (&scene.cameras[player], &mut self.rasters[number]);
        let (eye, shades) = (Eye::new(camera, lens), indexed.shades(camera.tint));
        let frame = Frame { art, scene, eye, shades, engine: Later { palette } };

        raster.resize(lens);
        self.sprites.collect(&frame, player);
        columns::draw(&frame, self.walls.nearest_first(&frame), raster, &mut self.depths, &mut self.sprites);
        flats::draw(&frame, &self.depths.edges[..lens.width], raster);
        self.sprites.draw(&frame, &self.depths, raster);
        self.splashed
            .plot_drops(scene, &frame.eye, |x, y, colour| raster.column(x)[y] = palette.nearest(colour));
        if camera.pixelation != 0 {
            fade(raster, palette, camera.pixelation);
        }
        let options = gun::Options { is_steady: smooth_frames, fewer_flashes };
        for shape in self.guns.shapes(&indexed.gun, (player, scene.tick), camera, options).iter().flatten() {
            self.sprites.draw_held(&frame, shape, &self.depths, raster);
        }
    }

    /// Draws only a player's panel, in the middle below a view that another renderer draws.
    pub fn draw_panel(&mut self, input: &FrameInput, player: usize, target: &mut Target, view: Window) {
        let Some(art) = &input.art.indexed else { return };
        self.panels.draw(0, art, &input.scene.huds[player], &self.words);
        present_panel(self.panels.get(0), art.palette.pixels(input.scene.cameras[player].tint), target, view);
    }

    /// The last frame's `count` views as places in the palette, row by row, each with its panel if asked.
    pub fn indices(&self, count: usize, with_panels: bool) -> Vec<u8> {
        let mut indices = Vec::with_capacity(WIDTH * HEIGHT);
        for (number, raster) in self.rasters[..count].iter().enumerate() {
            for y in 0..self.window(number, count, [WIDTH, HEIGHT]).height {
                indices.extend(raster.all_columns().iter().map(|column| column[y] as u8));
            }
            if with_panels {
                indices.extend_from_slice(self.panels.get(number));
            }
        }
        indices
    }

    /// Forgets which drops have hit the view, as a level starts.
    pub fn forget_splashes(&mut self) {
        self.splashed = blood::Splashed::default();
    }
}

/// What each pixel becomes as a teleport or the exit washes the view out to blue (`fade`).
pub fn faded(palette: &ScreenPalette, amount: i16) -> [u16; 256] {
    const BLUE: u16 = 4;
    std::array::from_fn(|pixel| {
        let colour = palette.colour(pixel as u16);
        let channel =
            |shift: u16| (((colour >> shift & 15) + amount.cast_unsigned() / 2).min(15) / 2) << shift;
        palette.nearest(channel(8) + channel(4) + channel(0) + BLUE)
    })
}

fn fade(raster: &mut Raster, palette: &ScreenPalette, amount: i16) {
    let faded = faded(palette, amount);
    for pixel in raster.columns().as_flattened_mut() {
        *pixel = faded[usize::from(*pixel as u8)];
    }
}

fn present_view(raster: &Raster, colours: &[u32; 256], target: &mut Target, view: Window) {
    let rows = target.surface[view.top * target.width..].chunks_exact_mut(target.width);
    for (y, row) in (0..view.height.min(HEIGHT)).zip(rows) {
        let eights = row[view.left..][..WIDTH].as_chunks_mut::<LANES>().0;
        for (pixels, columns) in eights.iter_mut().zip(raster.all_columns().as_chunks::<LANES>().0) {
            each_lane!(|x| pixels[x] = colours[usize::from(columns[x][y] as u8)]);
        }
    }
}

fn present_panel(panel: &[u8], colours: &[u32; 256], target: &mut Target, view: Window) {
    let left = view.left + (view.width - WIDTH) / 2;
    for (y, indices) in (view.top + view.height..).zip(panel.chunks(WIDTH)) {
        for (pixel, &index) in target.surface[y * target.width + left..].iter_mut().zip(indices) {
            *pixel = colours[usize::from(index)];
        }
    }
}
