//! A level on the screen: its timeline, the scenes of its last two ticks, and its HUD.

use std::ops::Range;
use std::time::Duration;

use super::assets::Assets;
use super::comfort;
use super::ghost::Ghost;
use super::hints::Hints;
use super::hud::Hud;
use super::painter::Painter;
use super::settings::{Setting, Settings};
use super::sound_captions::Captions;
use super::way::Way;
use crate::art::Tint;
use crate::machine::Fixed;
use crate::render::FrameInput;
use crate::replay::Timeline;
use crate::scene::{Precision, Scene, WHOLE};

pub struct Level {
    pub timeline: Timeline,
    before: Scene,
    after: Scene,
    precision: Precision,
    /// What the views draw.
    pub shown: Scene,
    pub huds: [Hud; 2],
    pub hints: [Hints; 2],
    pub captions: [Captions; 2],
    pub way: Way,
    pub ghost: Option<Ghost>,
}

/// How this display frame differs from the last tick.
pub struct Moment {
    /// How far the display is between the last two ticks, out of [`WHOLE`].
    pub part: u32,
    /// Each player's analogue turning that no tick has taken yet.
    pub turns: [i16; 2],
    /// The players who have a window.
    pub seats: Range<usize>,
    /// Whether a menu lies over it.
    pub grey: bool,
    /// The real time since the game started.
    pub now: Duration,
}

fn precision(settings: &Settings) -> Precision {
    if settings.is_on(Setting::SmoothFrames) { Precision::Fine } else { Precision::Original }
}

impl Level {
    pub fn new(timeline: Timeline, settings: &Settings) -> Self {
        let [before, after, shown] = [(); 3].map(|()| Scene::new(timeline.world(), precision(settings)));
        Self {
            way: Way::new(timeline.world()),
            ghost: None,
            timeline,
            before,
            after,
            precision: precision(settings),
            shown,
            huds: [0x1234, 0x4321].map(Hud::new),
            hints: Default::default(),
            captions: Default::default(),
        }
    }

    /// Captures a new tick. `turns` is the analogue turning in it that the display has shown already.
    pub fn capture(&mut self, turns: [i16; 2]) {
        std::mem::swap(&mut self.before, &mut self.after);
        self.recapture();
        for (camera, turn) in self.before.cameras.iter_mut().zip(turns) {
            camera.turn(turn.into());
        }
    }

    /// Notes the sounds of the tick that has just run, for their captions.
    pub fn hear(&mut self) {
        let world = self.timeline.world();
        for (seat, captions) in self.captions[..world.players().len()].iter_mut().enumerate() {
            captions.hear(world, seat);
        }
    }

    /// Captures the last tick again, after it has been corrected.
    pub fn recapture(&mut self) {
        self.after.capture(self.timeline.world(), self.precision);
    }

    /// Captures the world after a jump in time, so that nothing is blended across the jump.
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
        if let Some(ghost) = &mut self.ghost {
            let part = if self.precision == Precision::Fine { moment.part } else { WHOLE };
            ghost.haunt(&mut self.shown, world, part);
        }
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
        comfort::apply(&mut self.shown, settings);
    }

    /// Draws the windows of these players, with their HUDs.
    pub fn draw_classic(
        &mut self,
        painter: &mut Painter,
        assets: &Assets,
        settings: &Settings,
        seats: Range<usize>,
    ) {
        let input = FrameInput { seats, ..FrameInput::new(&self.shown, &self.timeline.world().art) };
        painter.draw_classic(&input, &mut self.huds, assets, settings);
    }

    /// Draws the guns and the HUDs on a clear canvas of this size, and the view under it unless the host draws that.
    pub fn draw_overlay(
        &mut self,
        painter: &mut Painter,
        assets: &Assets,
        settings: &Settings,
        seats: Range<usize>,
        size: [usize; 2],
    ) {
        let input = FrameInput { seats, ..FrameInput::new(&self.shown, &self.timeline.world().art) };
        painter.sharp.draw(&input, settings);
        painter.draw_overlay(&input, &mut self.huds, assets, settings, size);
    }
}
