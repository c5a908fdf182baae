//! The automap: whose is open, how far it is zoomed, and where it goes in a player's window.

mod chart;
mod legend;

pub use chart::Chart;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use chart::colour;

use super::assets::Assets;
use super::canvas::{Canvas, Ink};
use super::controls::Action;
use super::pen::{Pen, place_of};
use super::settings::{Setting, Settings};
use crate::render::Window;

/// World units to a pixel of the full map, from near to far. At the last a whole map fits the screen.
const ZOOMS: [f32; 6] = [6.0, 10.0, 16.0, 24.0, 36.0, 64.0];
const FIRST_ZOOM: usize = 2;
/// The corner map is drawn at a smaller scale.
const CORNER_ZOOM: f32 = 1.5;
/// The rows that the 1995 HUD takes on the left, and on the right.
const HUD_ROWS: [usize; 2] = [22, 12];
const MARGIN: usize = 2;
const EDGE: u16 = 0x555;

/// It lasts from level to level. Each array has an entry for each window, from the top.
#[derive(Clone, Copy)]
pub struct Automap {
    is_open: [bool; 2],
    zooms: [usize; 2],
}

impl Default for Automap {
    fn default() -> Self {
        Self { is_open: [false; 2], zooms: [FIRST_ZOOM; 2] }
    }
}

impl Automap {
    pub fn is_open(&self, window: usize) -> bool {
        self.is_open[window]
    }

    /// Whether it covers a window's view.
    pub fn fills(&self, window: usize, settings: &Settings) -> bool {
        self.is_open[window] && !settings.is_on(Setting::MapSize)
    }

    /// Opens, closes or zooms the maps of these windows together.
    pub fn control(&mut self, action: Action, windows: std::ops::Range<usize>) {
        let opens = !self.is_open[windows.clone()].contains(&true);
        for window in windows {
            let (is_open, zoom) = (&mut self.is_open[window], &mut self.zooms[window]);
            match action {
                Action::Map => *is_open = opens,
                Action::ZoomIn if *is_open => *zoom = zoom.saturating_sub(1),
                Action::ZoomOut if *is_open => *zoom = (*zoom + 1).min(ZOOMS.len() - 1),
                _ => {}
            }
        }
    }

    /// Draws the map of the window with this number.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        Assets { small: face, words, .. }: &Assets,
        settings: &Settings,
        (number, view): (usize, Window),
        chart: &Chart,
    ) {
        let [left_rows, right_rows] = if chart.world.art.indexed.is_some() { [0, MARGIN] } else { HUD_ROWS };
        let (zoom, turns) = (ZOOMS[self.zooms[number]], settings.is_on(Setting::MapTurns));
        if !self.fills(number, settings) {
            let side = (view.height * 3 / 5).min(view.width / 4).min(canvas.height / 3);
            let left = view.left + view.width - side - MARGIN;
            let mut pen = Pen {
                canvas,
                window: Window { left, top: view.top + right_rows, width: side, height: side },
            };
            pen.panel(190, EDGE);
            return chart.draw(&mut pen, zoom * CORNER_ZOOM, turns);
        }
        let window = Window { top: view.top + left_rows, height: view.height - left_rows, ..view };
        let mut pen = Pen { canvas, window };
        pen.panel(220, EDGE);
        legend::draw(&mut pen, face, words, chart);
        pen.window.height -= face.height as usize + 2 * MARGIN;
        chart.draw(&mut pen, zoom, turns);
        if let Some(route) = chart.route {
            let words = words.get(route.words(chart.world, place_of(&chart.scene.cameras[chart.player])));
            pen.canvas.centre(
                face,
                words,
                (pen.window.top + pen.window.height) as i32 - face.height,
                Ink::White,
            );
        }
    }
}
