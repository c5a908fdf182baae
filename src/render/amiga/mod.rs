//! Classic: the 1995 rasteriser, pixel for pixel.
//!
//! It works in the original's 12-bit colour words, which `Raster::present` turns into rows of RGBA.

mod engine;
mod flats;
mod options;
mod rays;

pub use options::Options;

use super::labels::Labels;
use super::software::eye::Eye;
pub use super::software::raster::Placement;
use super::software::raster::Raster;
use super::software::{self, blood, columns, labelling, sprites, walls};
pub use super::software::{HEIGHT, Lens, Strays, WIDTH};
use super::{FrameInput, Renderer, Target, Window};
use crate::art::rgba;
use engine::Of1995;

type Frame<'a> = software::Frame<'a, Of1995>;

/// The renderer. It does not scale: a target must be at least [`WIDTH`] × [`HEIGHT`], and a larger one gets a
/// black border.
#[derive(Default)]
pub struct Classic {
    /// They apply from the next frame.
    pub options: Options,
    raster: Raster,
    walls: walls::Walls,
    depths: columns::Depths,
    sprites: sprites::Queue,
    splashed: blood::Splashed,
    /// For each player, whether blood hit the view in the last frame.
    was_splashed: [bool; 2],
}

impl Renderer for Classic {
    fn draw(&mut self, input: &FrameInput, mut target: Target) {
        let (count, size) = (input.seats.len(), [target.width, target.height]);
        let first = self.window(0, count, size);
        let has_border = [first.width, first.height * count] != size;
        if has_border {
            target.surface.fill(rgba(0));
        }
        for (number, player) in input.seats.clone().enumerate() {
            let (lens, placement) = self.options.layout(number, count, size);
            self.draw_scene(input, player, lens);
            self.raster.present(&mut target, placement);
        }
    }

    fn window(&self, number: usize, count: usize, size: [usize; 2]) -> Window {
        let (lens, Placement { left, top, zoom }) = self.options.layout(number, count, size);
        Window { left, top, width: lens.width * zoom, height: lens.height * zoom }
    }
}

impl Classic {
    /// Draws what a player sees into the raster (`drawscene`).
    fn draw_scene(&mut self, &FrameInput { art, scene, .. }: &FrameInput, player: usize, lens: Lens) {
        let camera = &scene.cameras[player];
        let (eye, shades) = (Eye::new(camera, lens), art.shades(camera.tint));
        let frame = Frame { art, scene, eye, shades, engine: Of1995 };
        self.sprites.collect(&frame, player);
        flats::draw_backdrop(&frame, &mut self.raster);
        columns::draw(
            &frame,
            self.walls.nearest_first(&frame),
            &mut self.raster,
            &mut self.depths,
            &mut self.sprites,
        );
        flats::draw_textured(&frame, &mut self.raster);
        self.sprites.draw(&frame, &self.depths, &mut self.raster);
        self.was_splashed[player] =
            self.splashed.plot_drops(scene, &frame.eye, |x, y, colour| self.raster.column(x)[y] = colour);
        self.raster.pixelate(camera.pixelation);
    }

    /// Labels the frame that [`Renderer::draw`] draws.
    pub fn label(&self, input: &FrameInput, labels: &mut Labels) {
        let (&FrameInput { art, scene, .. }, count, size) = (input, input.seats.len(), labels.size());
        for (number, player) in input.seats.clone().enumerate() {
            let (camera, (lens, placement)) =
                (&scene.cameras[player], self.options.layout(number, count, size));
            let frame = Frame {
                art,
                scene,
                eye: Eye::new(camera, lens),
                shades: art.shades(camera.tint),
                engine: Of1995,
            };
            labelling::label(
                &frame,
                player,
                &mut labels.pane(self.window(number, count, size), placement.zoom),
            );
        }
    }

    /// Finds the blood that hits the views and draws nothing, for a frame that another renderer draws.
    pub fn find_splashes(&mut self, input: &FrameInput) {
        for (number, player) in input.seats.clone().enumerate() {
            let (lens, _) = Options::default().layout(number, input.seats.len(), [WIDTH, HEIGHT]);
            let eye = Eye::new(&input.scene.cameras[player], lens);
            self.was_splashed[player] = self.splashed.plot_drops(input.scene, &eye, |_, _, _| {});
        }
    }

    /// Whether blood hit a player's view in the last frame.
    pub fn was_splashed(&self, player: usize) -> bool {
        self.was_splashed[player]
    }

    /// Forgets which drops have hit the view, as a level starts.
    pub fn forget_splashes(&mut self) {
        self.splashed = blood::Splashed::default();
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
