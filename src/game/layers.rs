//! The frame's size, and which layers make it up.

use super::Game;
use super::host::Hosting;
use crate::deferred;
use crate::ui::sharp::Layout;
use crate::view::Size;

/// An overlay on Rebirth is no wider than 32:9.
const WIDEST_OVER_REBIRTH: usize = 854;

impl Game {
    /// Chooses the size of [`Self::frame`]. It changes nothing in the game itself.
    ///
    /// The exact renderers draw the default, 320×240. At any other size the scalable one draws the level, on all the
    /// machine's cores, and the HUD, the menus and the story are enlarged by a whole number.
    pub fn set_size(&mut self, size: Size) {
        self.settings.size = Some(size);
    }

    /// The size of [`Self::frame`].
    pub fn size(&self) -> Size {
        self.layout().map_or(Size::ORIGINAL, |layout| layout.view)
    }

    fn shows_rebirth(&self) -> bool {
        self.is_rebirth() && !self.abilities.rebirth_is_late
    }

    /// `None` unless the picture is the sharp one.
    pub(super) fn layout(&self) -> Option<Layout> {
        Layout::choose(&self.settings, self.abilities.display)
            .filter(|_| !self.shows_rebirth() && deferred::ask())
    }

    /// The size of the canvas in a level, if it is a clear layer over the view.
    pub(super) fn overlay_size(&self) -> Option<[usize; 2]> {
        let over_rebirth =
            [self.abilities.overlay_width.clamp(Self::WIDTH, WIDEST_OVER_REBIRTH), Self::HEIGHT];
        if self.shows_rebirth() { Some(over_rebirth) } else { self.layout().map(Layout::overlay) }
    }

    /// The canvas's pixel under a host's pointer. This screen may not have been drawn yet, so it sizes the canvas.
    pub(super) fn aim(&mut self, x: i32, y: i32) -> [i32; 2] {
        let size = self.flow.shown_level().and(self.overlay_size()).unwrap_or(Size::ORIGINAL.into());
        self.painter.canvas.resize(size);
        match self.layout().filter(|_| self.abilities.display.is_none()) {
            Some(layout) => {
                let [across, down] = layout.axes(size);
                [across.to_canvas(x), down.to_canvas(y)]
            }
            None => [x, y],
        }
    }
}
