//! Puts the present screen on the canvas.

use std::ops::Range;

use super::situation::Situation;
use super::{Driver, Game, Play, Screen};
use crate::game::host::{Drawing, Hosting};
use crate::render::FrameInput;
use crate::scene::WHOLE;
use crate::ui::canvas::Ink;
use crate::ui::level::Moment;

/// Where the original's taller screen puts the first line.
const CREDITS_TOP: i32 = 54;
/// Over how many rows the shade thins out, behind a menu that leaves the game's name in view.
const FADE_ROWS: usize = 42;
/// Between the HUD and its messages.
const REWINDING_TOP: usize = 34;
const BANNER_MARGIN: usize = 3;

impl Play {
    /// The players who have a window.
    pub(super) fn seats(&self) -> Range<usize> {
        match &self.driver {
            Driver::Link(linked) => linked.seat..linked.seat + 1,
            _ => 0..self.level.timeline.world().players().len(),
        }
    }

    /// Goes from the hands at this screen to the players whom they steer.
    fn by_player<T: Default>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.seats().start == 0 { [first, second] } else { [T::default(), first] }
    }
}

impl Game {
    /// The picture as it is now: [`Self::WIDTH`] × [`Self::HEIGHT`] pixels of red, green, blue and alpha.
    pub fn frame(&mut self) -> &[u8] {
        self.draw();
        bytemuck::cast_slice(&self.painter.canvas.pixels)
    }

    /// The frame in Classic with no menu over it, for a save's thumbnail.
    pub(super) fn bare_frame(&mut self) -> Vec<u8> {
        let covers = (std::mem::take(&mut self.menus), std::mem::take(&mut self.abilities.rebirth));
        self.stale = true;
        let frame = self.frame().to_vec();
        (self.menus, self.abilities.rebirth) = covers;
        self.stale = true;
        frame
    }

    fn draw_level(&mut self) {
        let (rebirth, paused) = (self.is_rebirth(), self.is_paused());
        let Screen::Level(play) = &mut self.screen else { return };
        let moment = Moment {
            part: if paused {
                WHOLE
            } else {
                (play.lag.as_micros() as u64 * u64::from(WHOLE) / Self::TICK.as_micros() as u64) as u32
            },
            turns: play.by_player(self.controls.hands.each_ref().map(|hands| hands.pending_turn())),
            grey: self.menus.last().is_some_and(|(page, _)| !page.shows_level_in_colour()),
            seats: play.seats(),
            now: self.clock,
        };
        play.level.compose(&self.settings, &moment, &mut self.painter);
        let seats = play.seats();
        if rebirth {
            play.level.draw_overlay(&mut self.painter, &self.assets, seats, self.abilities.overlay_width);
        } else {
            play.level.draw_classic(&mut self.painter, &self.assets, &self.settings, seats);
        }
        self.draw_situation();
    }

    fn draw_situation(&mut self) {
        let (Some(situation), Screen::Level(play)) = (self.situation(), &self.screen) else { return };
        let height = self.painter.canvas.height;
        let mut banner = |top: usize| {
            let face = &self.assets.big;
            self.painter.canvas.shade(top - BANNER_MARGIN..top + face.height as usize + BANNER_MARGIN, 150);
            self.painter.canvas.centre(face, situation.text(), top as i32, Ink::Gold);
        };
        match situation {
            Situation::Rewinding => banner(REWINDING_TOP),
            Situation::WaitingForFire(_) => {
                let window_height = height / play.seats().len();
                for (window, seat) in play.seats().enumerate() {
                    if play.is_waiting_for_fire(seat) {
                        banner(window * window_height + window_height * 2 / 5);
                    }
                }
            }
            Situation::GameOver => {}
        }
    }

    fn draw_menu(&mut self) {
        let Some((page, chosen)) = self.menus.last() else { return };
        let menu = self.menu(page);
        let opacity = if matches!(self.screen, Screen::Level(_)) { 90 } else { 190 };
        let height = self.painter.canvas.height;
        let solid = menu.bottom.map_or(height, |bottom| bottom as usize - FADE_ROWS / 3);
        self.painter.canvas.shade(0..solid, opacity);
        for (row, left) in (solid..height).zip((0..FADE_ROWS as u16).rev()) {
            self.painter.canvas.shade(row..row + 1, opacity * left / FADE_ROWS as u16);
        }
        if self.abilities.shows_menus {
            return;
        }
        menu.draw(
            &mut self.painter.canvas,
            [&self.assets.big, &self.assets.small],
            (*chosen).min(menu.items.len() - 1),
        );
    }
}

impl Drawing for Game {
    fn draw(&mut self) -> bool {
        if !std::mem::take(&mut self.stale) {
            return false;
        }
        let (canvas, assets) = (&mut self.painter.canvas, &self.assets);
        match &self.screen {
            Screen::Logo(picture, _) => canvas.show(Some(picture)),
            Screen::Title(picture) | Screen::Arena(picture, None) => canvas.show(picture.as_deref()),
            Screen::About(picture) => {
                canvas.show(picture.as_deref());
                for (line, text) in (0..).zip(assets.credits()) {
                    canvas.centre(&assets.big, text, CREDITS_TOP + line * assets.big.height, Ink::Plain);
                }
            }
            Screen::Story(tale) => tale.story.draw(canvas, assets),
            Screen::Arena(picture, Some((recording, _))) => {
                canvas.show(picture.as_deref());
                canvas.shade(canvas.height - 30..canvas.height, 200);
                for (line, (player, kit)) in (0..).zip(["ONE", "TWO"].iter().zip(recording.setup.kits)) {
                    let text = format!(
                        "PLAYER {player}: {} {}",
                        kit.lives,
                        if kit.lives == 1 { "LIFE" } else { "LIVES" }
                    );
                    canvas.centre(&assets.big, &text, canvas.height as i32 - 26 + 12 * line, Ink::Gold);
                }
            }
            Screen::Level(_) => self.draw_level(),
        }
        self.draw_menu();
        true
    }

    fn canvas(&self) -> (&[u32], usize) {
        (&self.painter.canvas.pixels, self.painter.canvas.width)
    }

    fn shown(&self) -> Option<FrameInput<'_>> {
        let play = self.play()?;
        let pitch = play.by_player(self.controls.hands.each_ref().map(|hands| hands.pitch));
        Some(FrameInput {
            art: &play.level.timeline.world().art,
            scene: &play.level.shown,
            seats: play.seats(),
            pitch,
            level: self.painter.levels_loaded(),
        })
    }

    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    fn rebirth_options(&self) -> crate::render::rebirth::Options {
        crate::ui::render_options::rebirth(self.settings())
    }
}
