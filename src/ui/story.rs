//! Runs the script from one level to the next (`execscript`).

use std::time::Duration;

use super::assets::{Assets, Backdrop};
use super::canvas::{Canvas, Ink};
use crate::formats::letters;
use crate::formats::script::Step;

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

    /// Runs until there is something to wait for. A picture that cannot be shown is reported and left black.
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
                    let picture =
                        name.map(|name| assets.picture(&[assets.edition.art.pictures, name].concat()));
                    self.picture =
                        picture.and_then(|picture| picture.map_err(|error| report(error.to_string())).ok());
                    self.dark = false;
                    self.text.clear();
                    self.spelled.clear();
                }
                Step::Show => self.shown = true,
                Step::Hide => self.shown = false,
                Step::Text(text) => {
                    self.spelled = letters::spell(text.chars()).collect();
                    (self.text, self.typed, self.waiting) = (text.clone(), 0, Waiting::ForTyping)
                }
                Step::Wait => self.waiting = Waiting::ForFire,
                Step::Dark => (self.dark, self.waiting) = (true, Waiting::ForDark),
                Step::Picture(_) | Step::Tile(_) | Step::Checkpoint(_) => {}
            }
            self.at += 1;
        }
        Some(Destination::End)
    }

    /// The original types on eight rows below the picture. Here the text covers the picture's last rows.
    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets) {
        canvas.show(self.picture.as_deref().filter(|_| self.shown));
        if !self.shown {
            return;
        }
        let face = &assets.small;
        let lines: Vec<&str> = canvas.wrap(face, &self.spelled).take(8).collect();
        let top = canvas.height - lines.len() * face.height as usize;
        canvas.shade(top - usize::from(!lines.is_empty())..canvas.height, 256);
        let mut letters = self.typed;
        for (y, line) in (top as i32..).step_by(face.height as usize).zip(lines) {
            canvas.text(face, line.chars().take(letters), canvas.centred(face, line), y, Ink::Plain);
            letters = letters.saturating_sub(line.len());
        }
        if self.dark {
            canvas.shade(0..canvas.height, 128);
        }
    }
}
