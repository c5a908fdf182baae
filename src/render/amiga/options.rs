//! Classic's options, and the window that they give each player.

use super::{HEIGHT, Lens, Placement, Strays, WIDTH};
use crate::view::{Surface, View};

/// With the two switches off, the picture is that of the traces.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub view: View,
    /// The floor and the ceiling.
    pub surfaces: [Surface; 2],
    /// No sprite ever flashes over the view.
    pub fewer_flashes: bool,
    /// The scenes lie between ticks, where sprites stray more often. Only the 1995 windows then show them.
    pub smooth_frames: bool,
}

impl Options {
    /// One of `count` windows, from the top. Together they lie in the middle of a target of this size.
    pub fn layout(
        &self,
        number: usize,
        count: usize,
        [target_width, target_height]: [usize; 2],
    ) -> (Lens, Placement) {
        let small = matches!(self.view, View::Amiga | View::AmigaFull);
        let (width, height, zoom) = match self.view {
            View::Deluxe | View::Wide => (WIDTH, HEIGHT / count, 1),
            _ if count > 1 => (66, 60, 2),
            View::Amiga => (90, 90, 2),
            View::AmigaFull => (106, 80, 3),
        };
        let [floor, ceiling] = if small && count > 1 { [Surface::Off; 2] } else { self.surfaces };
        let focal_length = if self.view == View::Deluxe { 128 } else { 64 };
        let strays = match small {
            _ if self.fewer_flashes => Strays::Skip,
            true => Strays::Flash,
            false if self.smooth_frames => Strays::Skip,
            false => Strays::SkipSideways,
        };
        let top = (target_height - count * height * zoom) / 2 + number * height * zoom;
        (
            Lens { width, height, focal_length, floor, ceiling, strays, shows_phantoms: false },
            Placement { left: (target_width - width * zoom) / 2, top, zoom },
        )
    }
}
