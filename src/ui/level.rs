//! A level on the screen: its timeline, the scenes of its last two ticks, and its HUD.

use std::ops::Range;
use std::time::Duration;

use super::assets::Assets;
use super::canvas::Canvas;
use super::hud::{Hud, Window};
use super::painter::Painter;
use super::settings::{Setting, Settings};
use crate::machine::Fixed;
use crate::render::amiga::{HEIGHT, Strays, View, WIDTH};
use crate::replay::Timeline;
use crate::scene::{Precision, Scene};
use crate::world::Tint;

pub struct Level {
    pub timeline: Timeline,
    before: Scene,
    after: Scene,
    precision: Precision,
    /// What the views draw.
    pub shown: Scene,
    pub huds: [Hud; 2],
}

/// How this display frame differs from the last tick.
pub struct Moment {
    /// How far the display is from the tick before it to the last, of [`crate::scene::WHOLE`].
    pub part: u32,
    /// Each player's analogue turning that no tick has taken yet.
    pub turns: [i16; 2],
    /// The players who have a window.
    pub seats: Range<usize>,
    /// Whether a menu lies over it.
    pub grey: bool,
    /// All the time that has passed at the screen.
    pub now: Duration,
}

fn precision(settings: &Settings) -> Precision {
    if settings.is_on(Setting::SmoothFrames) { Precision::Fine } else { Precision::Original }
}

impl Level {
    pub fn new(timeline: Timeline, settings: &Settings) -> Self {
        let [before, after, shown] = [(); 3].map(|()| {
            let mut scene = Scene::default();
            scene.prepare(timeline.world());
            scene.capture(timeline.world(), precision(settings));
            scene
        });
        Self {
            timeline,
            before,
            after,
            precision: precision(settings),
            shown,
            huds: [0x1234, 0x4321].map(Hud::new),
        }
    }

    /// Takes in a new tick. `turns` is the analogue turning in it that the display has shown already.
    pub fn capture(&mut self, turns: [i16; 2]) {
        std::mem::swap(&mut self.before, &mut self.after);
        self.recapture();
        self.before.cameras.iter_mut().zip(turns).for_each(|(camera, turn)| camera.turn(turn.into()));
    }

    /// Takes in a correction of the last tick.
    pub fn recapture(&mut self) {
        self.after.capture(self.timeline.world(), self.precision);
    }

    /// Takes in a jump, with nothing to blend from.
    pub fn cut(&mut self) {
        self.recapture();
        self.before.copy(&self.after);
    }

    /// Brings [`Self::shown`] up to date.
    pub fn compose(&mut self, settings: &Settings, moment: &Moment, painter: &mut Painter) {
        if std::mem::replace(&mut self.precision, precision(settings)) != self.precision {
            self.cut();
        }
        match self.precision {
            Precision::Fine => self.shown.blend(&self.before, &self.after, moment.part),
            Precision::Original => self.shown.copy(&self.after),
        }
        let world = self.timeline.world();
        for (player, (camera, turn)) in self.shown.cameras.iter_mut().zip(moment.turns).enumerate() {
            match self.precision {
                _ if turn == 0 || !world.can_turn(player) => {}
                Precision::Fine => camera.turn(turn.into()),
                Precision::Original => camera.heading = Fixed::from(world.heading_after(player, turn) & 255),
            }
            if moment.grey {
                camera.tint = Tint::Grey;
            }
        }
        let cameras = &mut self.shown.cameras[moment.seats.clone()];
        if settings.is_on(Setting::FlashLimit) {
            painter.flash_limit.apply(cameras, moment.now);
        }
        for camera in cameras {
            if camera.tint == Tint::Red && settings.is_on(Setting::FewerFlashes) {
                camera.tint = Tint::Blush;
            }
        }
    }

    /// Draws the windows of these players, with their HUDs.
    pub fn draw_classic(
        &mut self,
        painter: &mut Painter,
        assets: &Assets,
        settings: &Settings,
        seats: Range<usize>,
    ) {
        let Painter { canvas, rasteriser, .. } = painter;
        if matches!(settings.view(), View::Deluxe | View::Wide) {
            canvas.resize(WIDTH)
        } else {
            canvas.show(None)
        }
        for (number, player) in seats.clone().enumerate() {
            let (mut lens, at) = settings.view().window(number, seats.len(), settings.surfaces());
            let sideways_only = lens.strays == Strays::SkipSideways;
            if settings.is_on(Setting::FewerFlashes) || (self.precision == Precision::Fine && sideways_only) {
                lens.strays = Strays::Skip;
            }
            let splashed = rasteriser.draw(self.timeline.world(), &self.shown, player, lens);
            rasteriser.raster.present(&mut canvas.pixels, at);
            let [left, top, width, height] =
                [at.left, at.top, lens.width * at.zoom, lens.height * at.zoom].map(|length| length as i32);
            self.draw_hud(canvas, assets, player, Window { left, top, width, height }, splashed);
        }
    }

    /// Draws only the HUDs, on a clear canvas, to go over a view that the host draws.
    pub fn draw_overlay(
        &mut self,
        painter: &mut Painter,
        assets: &Assets,
        settings: &Settings,
        seats: Range<usize>,
        width: usize,
    ) {
        let Painter { canvas, rasteriser, .. } = painter;
        canvas.resize(width);
        canvas.pixels.fill(0);
        for (number, player) in seats.clone().enumerate() {
            let (lens, at) = View::Deluxe.window(number, seats.len(), settings.surfaces());
            let window = Window {
                left: 0,
                top: at.top as i32,
                width: canvas.width as i32,
                height: (HEIGHT / seats.len()) as i32,
            };
            let splashed = rasteriser.catch_blood(&self.shown, player, lens);
            self.draw_hud(canvas, assets, player, window, splashed);
        }
    }

    fn draw_hud(
        &mut self,
        canvas: &mut Canvas,
        assets: &Assets,
        player: usize,
        window: Window,
        splashed: bool,
    ) {
        if splashed {
            self.huds[player].splat();
        }
        let world = self.timeline.world();
        if self.shown.cameras[player].tint != Tint::Grey {
            self.huds[player].draw(canvas, &assets.small, window, &world.mem[world.players()[player]]);
        }
    }
}
