//! Classic at any size: a view by the scalable renderer, with the canvas over it as a second layer.

mod compose;
mod layout;

pub use layout::{Display, Layout};

use super::canvas::Canvas;
use super::render_options;
use super::settings::Settings;
use crate::art::rgba;
use crate::deferred;
use crate::render::indexed::PANEL_HEIGHT;
use crate::render::labels::Labels;
use crate::render::scalable::Scalable;
use crate::render::{FrameInput, Renderer, Target};

/// What the view's pixels hold of the present frame.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Contents {
    #[default]
    Nothing,
    Level,
    /// The canvas has been laid over them.
    WholeFrame,
}

#[derive(Default)]
pub struct SharpView {
    renderer: Scalable,
    /// Of the present frame; `None` while another renderer has the picture.
    layout: Option<Layout>,
    pixels: Vec<u32>,
    contents: Contents,
    /// Counted on first use, as the system is slow to say.
    threads: Option<usize>,
}

impl SharpView {
    pub fn start_frame(&mut self, layout: Option<Layout>) {
        (self.layout, self.contents) = (layout, Contents::Nothing);
    }

    /// Draws a level, if this frame is a sharp one.
    pub fn draw(&mut self, input: &FrameInput, settings: &Settings) {
        let Some(layout) = self.layout else { return };
        let ([width, height], overlay) = (layout.view.into(), layout.overlay());
        let has_panel = input.art.indexed.is_some() && !settings.hides_hud;
        let panel_top = overlay[1] - if has_panel { PANEL_HEIGHT } else { 0 };
        let panel_rows = height - layout.axes(overlay)[1].to_view(panel_top);
        let threads =
            *self.threads.get_or_insert_with(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.renderer.options = render_options::scalable(settings, panel_rows, threads);
        self.make_room(layout);
        deferred::with(|| self.renderer.draw(input, Target { width, height, surface: &mut self.pixels[..] }));
        self.contents = Contents::Level;
    }

    /// Labels the level that was drawn last. False if that frame was not a sharp one.
    pub fn label(&mut self, input: &FrameInput, labels: &mut Labels) -> bool {
        self.layout.map(|_| self.renderer.label(input, labels)).is_some()
    }

    /// The level under the canvas, if this frame has one.
    pub fn level(&self) -> Option<(&[u32], Layout)> {
        Some((&self.pixels[..], self.layout?)).filter(|_| self.contents == Contents::Level)
    }

    /// The whole frame. Outside a level the canvas lies on black.
    pub fn under<'a>(&'a mut self, canvas: &'a Canvas) -> &'a [u32] {
        let Some(layout) = self.layout else { return &canvas.pixels };
        if self.contents == Contents::Nothing {
            self.make_room(layout);
            self.pixels.fill(rgba(0));
        }
        if std::mem::replace(&mut self.contents, Contents::WholeFrame) != Contents::WholeFrame {
            deferred::with(|| compose::lay_over(&mut self.pixels, canvas, layout));
        }
        &self.pixels
    }

    fn make_room(&mut self, layout: Layout) {
        let length = layout.view.pixels();
        if self.pixels.capacity() < length {
            // Growing in place would double it, and copy pixels that are about to be drawn over.
            self.pixels = Vec::new();
            self.pixels.reserve_exact(length);
        }
        self.pixels.resize(length, 0);
    }
}
