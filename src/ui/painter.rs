//! The drawing state that lasts from frame to frame and from level to level.

use super::assets::Assets;
use super::canvas::Canvas;
use super::flash::FlashLimit;
use super::gauges;
use super::hud::{BARS_HEIGHT, Hud};
use super::render_options;
use super::settings::{Setting, Settings};
use super::sharp::SharpView;
use crate::art::{LentGun, Tint};
use crate::data::GameData;
use crate::deferred;
use crate::render::amiga::Classic;
use crate::render::gun::Guns;
use crate::render::indexed::{Indexed, above_panel};
use crate::render::labels::Labels;
use crate::render::{FrameInput, Renderer, Window};

#[derive(Default)]
pub struct Painter {
    pub canvas: Canvas,
    classic: Classic,
    /// Draws in Classic's place under the later rules.
    indexed: Indexed,
    /// Draws in the place of both at any other size.
    pub sharp: SharpView,
    /// For a gun that is laid over a view.
    guns: Guns,
    /// The gun that a player can ask for under the 1995 rules.
    lent_gun: Option<LentGun>,
    pub(super) flash_limit: FlashLimit,
    levels_loaded: u32,
}

impl Painter {
    /// A gun that cannot be read is left out, since the 1995 game does not need one.
    pub fn new(data: &GameData) -> Self {
        Self { lent_gun: data.gun_file().and_then(|file| LentGun::load(data, file).ok()), ..Self::default() }
    }

    /// Call this whenever a level has been loaded.
    pub fn start_level(&mut self) {
        self.levels_loaded += 1;
        self.classic.forget_splashes();
        self.indexed.forget_splashes();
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
        assets: &Assets,
        settings: &Settings,
    ) {
        self.canvas.reset_size();
        if input.art.indexed.is_some() {
            self.indexed.options = render_options::indexed(settings);
            self.indexed.words = assets.words.clone();
            deferred::with(|| self.indexed.draw(input, self.canvas.target()));
            render_options::brightness(settings).adjust(&mut self.canvas.pixels);
            for (number, player) in input.seats.clone().enumerate() {
                let window = self.indexed.window(number, input.seats.len(), self.canvas.size());
                self.draw_gauges(input, player, assets, window, settings);
            }
            return;
        }
        self.classic.options = render_options::classic(settings);
        self.classic.draw(input, self.canvas.target());
        render_options::brightness(settings).adjust(&mut self.canvas.pixels);
        for (number, player) in input.seats.clone().enumerate() {
            let window = self.classic.window(number, input.seats.len(), self.canvas.size());
            self.draw_gun(input, player, window, settings);
            if !settings.hides_hud {
                self.draw_hud(input, player, &mut huds[player], assets, window);
            }
            self.draw_gauges(input, player, assets, window, settings);
        }
    }

    /// Labels the level that was drawn last. Under Rebirth, they are the labels of Classic's frame.
    pub fn label(&mut self, input: &FrameInput, settings: &Settings, labels: &mut Labels) {
        if self.sharp.label(input, labels) {
            return;
        }
        if let Some(art) = &input.art.indexed {
            self.indexed.options = render_options::indexed(settings);
            self.indexed.label(input, art, labels);
        } else {
            self.classic.options = render_options::classic(settings);
            self.classic.label(input, labels);
        }
    }

    /// Draws only the guns, and the HUDs or panels, on a clear canvas of this size.
    pub(super) fn draw_overlay(
        &mut self,
        input: &FrameInput,
        huds: &mut [Hud; 2],
        assets: &Assets,
        settings: &Settings,
        size: [usize; 2],
    ) {
        self.canvas.resize(size);
        self.canvas.pixels.fill(0);
        self.classic.find_splashes(input);
        for (number, player) in input.seats.clone().enumerate() {
            let window = Window::band(number, input.seats.len(), self.canvas.size());
            if settings.hides_hud {
                self.draw_gun(input, player, foot_of(window), settings);
            } else if input.art.indexed.is_some() {
                let view = above_panel(window);
                self.indexed.words = assets.words.clone();
                self.draw_gun(input, player, foot_of(view), settings);
                deferred::with(|| self.indexed.draw_panel(input, player, &mut self.canvas.target(), view));
                self.draw_gauges(input, player, assets, view, settings);
            } else {
                self.draw_gun(input, player, foot_of(window), settings);
                self.draw_hud(input, player, &mut huds[player], assets, window);
                self.draw_gauges(input, player, assets, window, settings);
            }
        }
    }

    /// Lays the level's own gun over a window, or else the lent one if the player has asked for it.
    fn draw_gun(&mut self, input: &FrameInput, player: usize, window: Window, settings: &Settings) {
        let camera = &input.scene.cameras[player];
        let (images, shades) = match (&input.art.indexed, &self.lent_gun) {
            (Some(art), _) => (&art.gun, input.art.shades(camera.tint)),
            (None, Some(gun)) if settings.is_on(Setting::Gun) => (&gun.images, gun.shades(camera.tint)),
            _ => return,
        };
        deferred::with(|| {
            let shapes =
                self.guns.shapes(images, (player, input.scene.tick), camera, render_options::gun(settings));
            for shape in shapes.iter().flatten() {
                shape.overlay(&mut self.canvas.target(), window, &shades[0]);
            }
        });
    }

    /// A player who is dead, or behind a menu, has no use for them.
    fn draw_gauges(
        &mut self,
        input: &FrameInput,
        player: usize,
        assets: &Assets,
        window: Window,
        settings: &Settings,
    ) {
        let state = &input.scene.huds[player];
        if settings.hides_hud || state.health <= 0 || input.scene.cameras[player].tint == Tint::Grey {
            return;
        }
        if settings.is_on(Setting::Crosshair) {
            gauges::draw_crosshair(&mut self.canvas, window);
        }
        if settings.is_on(Setting::PowerUpTimers) {
            let top = if input.art.indexed.is_some() { 0 } else { BARS_HEIGHT };
            gauges::draw_timers(&mut self.canvas, assets, window, top, state);
        }
    }

    fn draw_hud(
        &mut self,
        input: &FrameInput,
        player: usize,
        hud: &mut Hud,
        assets: &Assets,
        window: Window,
    ) {
        if self.classic.was_splashed(player) {
            hud.splat();
        }
        let is_behind_menu = input.scene.cameras[player].tint == Tint::Grey;
        if !is_behind_menu {
            hud.draw(&mut self.canvas, &assets.small, &assets.words, window, &input.scene.huds[player]);
        }
    }
}

/// The bottom of a window that is taller than 4:3. A gun that was scaled to all of it would hide the view.
fn foot_of(window: Window) -> Window {
    let height = window.height.min(window.width * 3 / 4);
    Window { top: window.top + window.height - height, height, ..window }
}
