//! Runs the script from one level to the next (`execscript`).

use std::time::Duration;

use super::assets::Assets;
use super::canvas::Canvas;
use super::caption;
use super::pictures::Backdrop;
use crate::formats::letters;
use crate::formats::script::{LINE_BREAK, Step};

const LETTER_TIME: Duration = Duration::from_millis(50);
/// The original dims the picture while the level loads, which is instant here, so this stands for it.
const DARK_TIME: Duration = Duration::from_millis(300);

/// Where the story has led.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Level(usize),
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Waiting {
    No,
    ForTyping,
    ForFire,
    ForDark,
}

pub struct Story {
    /// The next step.
    at: usize,
    waiting: Waiting,
    /// Since it began to wait.
    time: Duration,
    picture: Option<Backdrop>,
    shown: bool,
    dark: bool,
    text: String,
    /// The text as the font can spell it.
    spelled: String,
    typed: usize,
}

impl Story {
    /// Starts just after a level, or at the beginning.
    pub fn after(assets: &Assets, level: Option<usize>) -> Self {
        let at = level.map_or(0, |level| assets.campaign.levels[level].step + 1);
        let (waiting, time, text) = (Waiting::No, Duration::ZERO, String::new());
        Self {
            at,
            waiting,
            time,
            picture: None,
            shown: false,
            dark: false,
            text,
            spelled: String::new(),
            typed: 0,
        }
    }

    /// The level that it will lead to, if the script runs straight on.
    pub fn next_level(&self, assets: &Assets) -> Option<usize> {
        assets.campaign.levels.iter().position(|level| level.step >= self.at)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_idle(&self) -> bool {
        self.waiting == Waiting::ForFire
    }

    /// Finishes the typing, or goes on.
    pub fn skip(&mut self) {
        self.typed = self.spelled.len();
        self.waiting = Waiting::No;
    }

    /// Runs until there is something to wait for. A picture that cannot be shown is reported.
    pub fn advance(
        &mut self,
        assets: &Assets,
        elapsed: Duration,
        mut report: impl FnMut(String),
    ) -> Option<Destination> {
        self.time += elapsed;
        match self.waiting {
            Waiting::ForTyping => {
                self.typed = (self.time.as_millis() / LETTER_TIME.as_millis()) as usize;
                if self.typed >= self.spelled.len() {
                    self.skip();
                }
            }
            Waiting::ForDark if self.time >= DARK_TIME => self.skip(),
            _ => {}
        }
        let steps = &assets.campaign.steps;
        // More steps than the script has can only be a loop with nothing in it.
        for _ in 0..=steps.len() {
            if self.waiting != Waiting::No {
                return None;
            }
            self.time = Duration::ZERO;
            match steps.get(self.at).unwrap_or(&Step::Done) {
                Step::Play(_) => return self.next_level(assets).map(Destination::Level),
                Step::Done => break,
                Step::Loop => {
                    self.at = 0;
                    continue;
                }
                Step::Draw => {
                    let name = steps[..self.at]
                        .iter()
                        .rev()
                        .find_map(|step| if let Step::Picture(name) = step { Some(name) } else { None });
                    self.picture = load_picture(assets, name, &mut report);
                    self.dark = false;
                    self.text.clear();
                    self.spelled.clear();
                }
                Step::Show => self.shown = true,
                Step::Hide => self.shown = false,
                Step::Text(text) => {
                    self.spelled = letters::spell(text.chars()).collect();
                    (self.text, self.typed, self.waiting) =
                        (text.replace(LINE_BREAK, " "), 0, Waiting::ForTyping)
                }
                Step::Wait => self.waiting = Waiting::ForFire,
                Step::Dark => (self.dark, self.waiting) = (true, Waiting::ForDark),
                Step::Picture(_) | Step::Tile(_) | Step::Checkpoint(_) => {}
            }
            self.at += 1;
        }
        Some(Destination::End)
    }

    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets) {
        canvas.show(self.picture.as_deref().filter(|_| self.shown));
        if !self.shown {
            return;
        }
        caption::draw(canvas, assets, &self.spelled, self.typed);
        if self.dark {
            canvas.shade(0..canvas.height, 128);
        }
    }
}

/// What `draw_` shows after a `pict_` with this name, or after none.
fn load_picture(assets: &Assets, name: Option<&String>, mut report: impl FnMut(String)) -> Option<Backdrop> {
    let art = &assets.edition.art;
    let named = name.map(|name| assets.picture_for_text(&[art.pictures, name].concat()));
    let named = named.and_then(|picture| picture.map_err(|error| report(error.to_string())).ok());
    if named.is_none() && art.style.title_replaces_missing_picture {
        return assets.picture_for_text(art.title).ok();
    }
    named
}
