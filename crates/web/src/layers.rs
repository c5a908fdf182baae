//! The picture's size, and the sharp view that lies under the canvas.

use gloom::Size;
use gloom::host::{Display, Drawing, Hosting, Layout, Setting};
use wasm_bindgen::prelude::*;

use crate::game::Game;

impl Game {
    fn layout(&self) -> Layout {
        let original = Layout { picture: Size::ORIGINAL, view: Size::ORIGINAL };
        self.inner.sharp_view().map_or(original, |(_, layout)| layout)
    }
}

#[wasm_bindgen]
impl Game {
    /// Fixes the size for this visit, from text such as `1920x1080`.
    #[wasm_bindgen(js_name = setSize)]
    pub fn set_size(&mut self, text: &str) -> Result<(), JsError> {
        self.inner.set_size(text.parse()?);
        Ok(())
    }

    /// Says how many of the screen's pixels the picture may fill, and the percentage that Automatic is to draw at.
    #[wasm_bindgen(js_name = offerDisplay)]
    pub fn offer_display(&mut self, width: usize, height: usize, automatic_scale: u8) {
        self.inner.abilities_mut().display = Some(Display { room: [width, height], automatic_scale });
    }

    /// Whether that percentage counts.
    #[wasm_bindgen(js_name = isResolutionAutomatic)]
    pub fn is_resolution_automatic(&self) -> bool {
        let settings = self.inner.settings();
        settings.size.is_none() && settings.get(Setting::Resolution) == "auto"
    }

    /// The address of the sharp view's RGBA bytes as they were last drawn, or 0 if the frame has no such layer.
    #[wasm_bindgen(js_name = viewAddress)]
    pub fn view_address(&self) -> *const u32 {
        self.inner.sharp_view().map_or(std::ptr::null(), |(pixels, _)| pixels.as_ptr())
    }

    /// The width of what the page is to fit on the stage: 320, except over the sharp view.
    #[wasm_bindgen(js_name = pictureWidth)]
    pub fn picture_width(&self) -> usize {
        self.layout().picture.width()
    }

    #[wasm_bindgen(js_name = pictureHeight)]
    pub fn picture_height(&self) -> usize {
        self.layout().picture.height()
    }

    /// How many of the picture's pixels lie along one of the canvas's.
    #[wasm_bindgen(js_name = frameZoom)]
    pub fn frame_zoom(&self) -> usize {
        self.layout().zoom()
    }

    /// Draws, lays the canvas over the sharp view if there is one, and returns the address of the RGBA bytes.
    #[wasm_bindgen(js_name = composeFrame)]
    pub fn compose_frame(&mut self) -> *const u8 {
        let address = self.inner.frame().as_ptr();
        // The view no longer shows the level alone, so the next `draw` must not pass it over.
        self.inner.abilities_mut();
        address
    }

    /// The width of the sharp view, and of [`Self::compose_frame`].
    #[wasm_bindgen(js_name = composedWidth)]
    pub fn composed_width(&self) -> usize {
        self.inner.size().width()
    }

    #[wasm_bindgen(js_name = composedHeight)]
    pub fn composed_height(&self) -> usize {
        self.inner.size().height()
    }
}
