//! The demo that the title plays when it is left alone.
//!
//! It takes the place of the title's picture and of nothing else: the screen is still the title, so the game has no
//! level to save, count or tell its host about, and the keys and the main menu work as they do over the picture.

use std::time::Duration;

use super::Game;
use super::flow::Screen;
use super::host::Demonstrating;
use super::level_screen::{Driver, LevelScreen, WatchedReplay};
use super::page::Page;
use crate::replay::Replay;
use crate::ui::canvas::Ink;
use crate::ui::settings::Setting;
use crate::ui::subtitles::shade_middle;

/// How long the title is left alone before a demo starts.
const PATIENCE: Duration = Duration::from_secs(20);
/// Below the HUD.
const LABEL_TOP: i32 = 26;
/// Below the main menu.
const LABEL_BOTTOM: i32 = 34;

impl Game {
    fn is_demo_due(&self) -> bool {
        self.alone_for >= PATIENCE
            && matches!((self.flow.screen(), self.menus.page()), (Screen::Title(_), None | Some(Page::Main)))
            && self.settings.is_on(Setting::Demo)
            && !self.flow.is_linked()
            && !self.is_showing_demo()
    }

    /// The replay at its start, if it has been played through and has come out as it was recorded.
    fn load_demo(&mut self, text: &str) -> Option<LevelScreen> {
        let replay = Replay::parse(text).ok().filter(|replay| replay.edition() == self.assets.edition)?;
        self.check_data(&replay).ok()?;
        let (mut timeline, reproduces) =
            self.flow.load_level_to_end(&self.assets.data, replay.recordings.first()?).ok()?;
        timeline.seek(0);
        reproduces
            .then(|| LevelScreen::new(timeline, Driver::Replay(WatchedReplay::new(replay)), &self.settings))
    }

    pub(super) fn advance_demo(&mut self, elapsed: Duration) {
        if self.is_showing_demo()
            && let Some(demo) = self.flow.shown_level_mut()
            && demo.advance_replay(elapsed, &mut self.sound, None, *self.clock).is_level_over
        {
            self.stop_demo();
        }
    }

    pub(super) fn draw_demo_label(&mut self) {
        if !self.is_showing_demo() {
            return;
        }
        let (canvas, face) = (&mut self.painter.canvas, &self.assets.big);
        let top = if self.menus.is_open() { canvas.height as i32 - LABEL_BOTTOM } else { LABEL_TOP };
        let label = self.assets.words.get("DEMO");
        let left = canvas.centred(face, label) - face.width;
        shade_middle(canvas, left, top - 3..top + face.height + 2);
        canvas.centre(face, label, top, Ink::Gold);
    }
}

impl Demonstrating for Game {
    fn leave_alone(&mut self, elapsed: Duration) -> bool {
        self.alone_for += elapsed;
        self.is_demo_due()
    }

    fn start_demo(&mut self, replay: &str) -> bool {
        let Some(demo) = self.is_demo_due().then(|| self.load_demo(replay)).flatten() else { return false };
        self.flow.start_demo(demo);
        self.controls.start_level(false);
        self.painter.start_level();
        true
    }

    fn stop_demo(&mut self) {
        self.alone_for = Duration::ZERO;
        if self.is_showing_demo() {
            self.flow.end_demo();
            self.sound.silence();
        }
    }

    fn is_showing_demo(&self) -> bool {
        self.flow.has_demo()
    }
}
