//! Puts the present screen on the canvas.

use super::Game;
use super::flow::Screen;
use super::host::{Demonstrating, Drawing, Hosting, Layout, Looks};
use super::situation::Situation;
use crate::render::FrameInput;
use crate::scene::WHOLE;
use crate::ui::canvas::Ink;
use crate::ui::card;
use crate::ui::level::Moment;
use crate::view::Size;

/// Over how many rows the shade thins out, behind a menu that leaves the game's name in view.
const FADE_ROWS: usize = 42;
/// Between the HUD and its messages.
const REWINDING_TOP: usize = 34;
const BANNER_MARGIN: usize = 3;

impl Game {
    /// The picture as it is now: the pixels of [`Self::size`], by default [`Self::WIDTH`] × [`Self::HEIGHT`], in
    /// red, green, blue and alpha.
    pub fn frame(&mut self) -> &[u8] {
        self.draw();
        bytemuck::cast_slice(self.painter.sharp.under(&self.painter.canvas))
    }

    /// The exact renderers' frame with no menu or map over it, for a save's thumbnail.
    pub(super) fn bare_frame(&mut self) -> Vec<u8> {
        let covers = (std::mem::take(&mut *self.menus), std::mem::take(&mut self.abilities.rebirth));
        let size = self.settings.size.replace(Size::ORIGINAL);
        let automap = std::mem::take(&mut *self.automap);
        let frame = self.frame().to_vec();
        *self.automap = automap;
        self.settings.size = size;
        (*self.menus, self.abilities.rebirth) = covers;
        frame
    }

    /// Whether anything that the picture is drawn from may have changed since the last call.
    fn take_changes(&mut self) -> bool {
        // Only a running level shows the clock, and the turning that no tick has taken yet.
        let is_running = self.flow.shown_level().is_some() && !self.is_paused();
        // Every field is named, so that a new one does not compile until it is accounted for here.
        let Self {
            clock,
            settings,
            abilities,
            flow,
            menus,
            unlocked,
            automap,
            controls,
            alone_for: _,
            assets: _,
            painter: _,
            sound: _,
            autosaves: _,
            outbox: _,
            play_events: _,
        } = self;
        let changes = [
            clock.take_change() && is_running,
            settings.take_change(),
            abilities.take_change(),
            flow.take_change(),
            menus.take_change(),
            unlocked.take_change(),
            automap.take_change(),
            controls.take_label_change(),
        ];
        changes.contains(&true)
    }

    fn draw_level(&mut self) {
        let (overlay, paused) = (self.overlay_size(), self.is_paused());
        let is_demo = self.is_showing_demo();
        let Some(screen) = self.flow.shown_level_mut() else { return };
        let moment = Moment {
            part: if paused { WHOLE } else { screen.part_of_tick() },
            turns: screen.by_player(self.controls.pending_turns()),
            grey: !is_demo && self.menus.page().is_some_and(|page| !page.shows_level_in_colour()),
            seats: screen.seats(),
            now: *self.clock,
        };
        screen.level.compose(&self.settings, &moment, &mut self.painter);
        let seats = screen.seats();
        if let Some(size) = overlay {
            screen.level.draw_overlay(&mut self.painter, &self.assets, &self.settings, seats, size);
        } else {
            screen.level.draw_classic(&mut self.painter, &self.assets, &self.settings, seats);
        }
        if self.settings.hides_hud {
            return;
        }
        if !self.menus.is_open() {
            self.draw_navigation();
            self.draw_timer();
        }
        self.draw_subtitles();
        self.draw_situation();
    }

    fn draw_situation(&mut self) {
        let (Some(situation), Some(screen)) = (self.situation(), self.flow.level()) else { return };
        let height = self.painter.canvas.height;
        let mut banner = |top: usize| {
            let face = &self.assets.big;
            self.painter.canvas.shade(top - BANNER_MARGIN..top + face.height as usize + BANNER_MARGIN, 150);
            self.painter.canvas.centre(face, self.assets.words.get(situation.text()), top as i32, Ink::Gold);
        };
        match situation {
            Situation::Rewinding => banner(REWINDING_TOP),
            Situation::WaitingForFire(_) => {
                let window_height = height / screen.seats().len();
                for (window, seat) in screen.seats().enumerate() {
                    if screen.is_waiting_for_fire(seat) {
                        banner(window * window_height + window_height * 2 / 5);
                    }
                }
            }
            Situation::GameOver => {}
        }
    }

    fn draw_menu(&mut self) {
        let Some((menu, chosen)) = self.open_menu() else { return };
        let opacity = match self.flow.shown_level() {
            _ if menu.is_card => 215,
            _ if !menu.table.rows.is_empty() => 225,
            Some(_) if self.is_showing_demo() => 130,
            Some(_) => 90,
            None => 190,
        };
        let height = self.painter.canvas.height;
        let solid = menu.bottom.map_or(height, |bottom| bottom as usize - FADE_ROWS / 3);
        self.painter.canvas.shade(0..solid, opacity);
        for (row, left) in (solid..height).zip((0..FADE_ROWS as u16).rev()) {
            self.painter.canvas.shade(row..row + 1, opacity * left / FADE_ROWS as u16);
        }
        if self.abilities.shows_menus || (self.abilities.shows_looks() && self.is_choosing_look()) {
            return;
        }
        if menu.is_card {
            let (picture, name) = (self.card_picture(), menu.heading.concat());
            card::draw(&mut self.painter.canvas, &self.assets, &name, picture.as_ref(), &menu.hint);
        }
        menu.draw(
            &mut self.painter.canvas,
            [&self.assets.big, &self.assets.small],
            &self.assets.words,
            chosen,
        );
    }
}

impl Drawing for Game {
    fn draw(&mut self) -> bool {
        if !self.take_changes() {
            return false;
        }
        self.painter.sharp.start_frame(self.layout());
        let (canvas, assets) = (&mut self.painter.canvas, &self.assets);
        match self.flow.screen() {
            Screen::Logo(picture, _) => canvas.show(Some(picture)),
            Screen::Title(_) if self.flow.has_demo() => self.draw_level(),
            Screen::Title(picture) | Screen::Arena(picture, None) => canvas.show(picture.as_deref()),
            Screen::About(picture, page) => {
                canvas.show(picture.as_deref());
                page.draw(canvas, assets);
            }
            Screen::Story(screen) => screen.story.draw(canvas, assets),
            Screen::Arena(picture, Some((recording, _))) => {
                canvas.show(picture.as_deref());
                canvas.shade(canvas.height - 30..canvas.height, 200);
                for (line, (player, kit)) in
                    (0..).zip(["PLAYER ONE", "PLAYER TWO"].iter().zip(recording.setup.kits))
                {
                    let text = if kit.lives == 1 { "{player}: 1 LIFE" } else { "{player}: {lives} LIVES" };
                    let text = assets.words.fill(text, &[&assets.words.get(player), &kit.lives]);
                    canvas.centre(&assets.big, &text, canvas.height as i32 - 26 + 12 * line, Ink::Gold);
                }
            }
            Screen::Level(_) => self.draw_level(),
        }
        self.draw_menu();
        self.draw_demo_label();
        // Drawing a level borrows it mutably, which is no reason to draw it again.
        self.take_changes();
        true
    }

    fn canvas(&self) -> (&[u32], usize) {
        (&self.painter.canvas.pixels, self.painter.canvas.width)
    }

    fn sharp_view(&self) -> Option<(&[u32], Layout)> {
        self.painter.sharp.level()
    }

    fn shown(&self) -> Option<FrameInput<'_>> {
        let screen = self.flow.shown_level()?;
        let pitch = screen.by_player(self.controls.pitches());
        Some(FrameInput {
            art: &screen.world().art,
            scene: &screen.level.shown,
            seats: screen.seats(),
            pitch,
            level: self.painter.levels_loaded(),
        })
    }

    #[cfg(any(feature = "window", all(feature = "web", target_arch = "wasm32")))]
    fn rebirth_options(&self) -> crate::render::rebirth::Options {
        crate::ui::render_options::rebirth(self.settings())
    }
}
