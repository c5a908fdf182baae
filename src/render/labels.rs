//! What each pixel of a frame shows, and how far away that is.
//!
//! Each software renderer fills these in a pass of its own, with its own arithmetic, so that they agree with its
//! picture and cost a frame nothing.

use std::ops::Range;

use super::Window;
use crate::scene::MAX_OBJECTS;

pub const NOTHING: u16 = 0;
pub const FLOOR: u16 = 1;
pub const CEILING: u16 = 2;
pub const DECAL: u16 = 3;
/// The scene's objects follow in their order, and then its zones.
pub const FIRST_OBJECT: u16 = 16;
pub const FIRST_WALL: u16 = FIRST_OBJECT + MAX_OBJECTS as u16;
/// The depth of [`NOTHING`].
pub const FAR: u16 = u16::MAX;

/// Row by row, from the top left.
pub struct Labels {
    pub width: usize,
    pub labels: Vec<u16>,
    pub depths: Vec<u16>,
    /// Each player's view, from the top.
    pub windows: Vec<Window>,
}

/// One window's part of them, in its own pixels.
pub struct Pane<'a> {
    frame: &'a mut Labels,
    window: Window,
    /// The side of each of those pixels.
    zoom: usize,
}

impl Labels {
    pub fn new([width, height]: [usize; 2]) -> Self {
        let pixels = width * height;
        Self { width, labels: vec![NOTHING; pixels], depths: vec![FAR; pixels], windows: Vec::new() }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.labels.len() / self.width]
    }

    /// Starts the next window.
    pub fn pane(&mut self, window: Window, zoom: usize) -> Pane<'_> {
        self.windows.push(window);
        Pane { frame: self, window, zoom }
    }
}

impl Pane<'_> {
    #[inline]
    pub fn fill(&mut self, columns: Range<usize>, y: usize, label: u16, depth: u16) {
        let (Window { left, top, .. }, zoom) = (self.window, self.zoom);
        for row in top + y * zoom..top + (y + 1) * zoom {
            let start = row * self.frame.width + left;
            let pixels = start + columns.start * zoom..start + columns.end * zoom;
            self.frame.labels[pixels.clone()].fill(label);
            self.frame.depths[pixels].fill(depth);
        }
    }

    #[inline]
    pub fn put(&mut self, x: usize, y: usize, label: u16, depth: u16) {
        if self.zoom > 1 {
            return self.fill(x..x + 1, y, label, depth);
        }
        let pixel = (self.window.top + y) * self.frame.width + self.window.left + x;
        (self.frame.labels[pixel], self.frame.depths[pixel]) = (label, depth);
    }
}
