//! The drawing state that lasts from frame to frame and from level to level.

use super::canvas::{Canvas, Typeface};
use super::flash::FlashLimit;
use super::hud::Hud;
use super::render_options;
use super::settings::Settings;
use crate::art::Tint;
use crate::render::amiga::Classic;
use crate::render::{FrameInput, Renderer, Window};

#[derive(Default)]
pub struct Painter {
    pub canvas: Canvas,
    classic: Classic,
    pub(super) flash_limit: FlashLimit,
    levels_loaded: u32,
}

impl Painter {
    /// Call this whenever a level has been loaded.
    pub fn start_level(&mut self) {
        self.levels_loaded += 1;
        self.classic.forget_splashes();
    }

    /// How many levels have been loaded, by which a renderer knows a new one.
    pub fn levels_loaded(&self) -> u32 {
        self.levels_loaded
    }

    /// Draws the level on the canvas, and the HUDs over it.
    pub(super) fn draw_classic(
        &mut self,
        input: &FrameInput,
        huds: &mut [Hud; 2],
        face: &Typeface,
        settings: &Settings,
    ) {
        self.canvas.reset_width();
        self.classic.options = render_options::classic(settings);
        self.classic.draw(input, self.canvas.target());
        for (number, player) in input.seats.clone().enumerate() {
            let window = self.classic.window(number, input.seats.len(), self.canvas.size());
            self.draw_hud(input, player, &mut huds[player], face, window);
        }
    }

    /// Draws only the HUDs, on a clear canvas of this width.
    pub(super) fn draw_overlay(
        &mut self,
        input: &FrameInput,
        huds: &mut [Hud; 2],
        face: &Typeface,
        width: usize,
    ) {
        self.canvas.set_width(width);
        self.canvas.pixels.fill(0);
        self.classic.find_splashes(input);
        for (number, player) in input.seats.clone().enumerate() {
            let window = Window::band(number, input.seats.len(), self.canvas.size());
            self.draw_hud(input, player, &mut huds[player], face, window);
        }
    }

    fn draw_hud(
        &mut self,
        input: &FrameInput,
        player: usize,
        hud: &mut Hud,
        face: &Typeface,
        window: Window,
    ) {
        if self.classic.was_splashed(player) {
            hud.splat();
        }
        let is_behind_menu = input.scene.cameras[player].tint == Tint::Grey;
        if !is_behind_menu {
            hud.draw(&mut self.canvas, face, window, &input.scene.huds[player]);
        }
    }
}
