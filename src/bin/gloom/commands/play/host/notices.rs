//! Lines that show over the picture for a while.

use std::time::{Duration, Instant};

use crate::commands::terminal::say;

/// Time to notice a line, and then to read each letter.
const TO_NOTICE: Duration = Duration::from_millis(2500);
const PER_LETTER: Duration = Duration::from_millis(50);
const MOST: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// Oldest first, each with the time at which it goes.
    lines: Vec<(String, Instant)>,
}

impl Notices {
    /// Returns false if it was showing already.
    pub fn show(&mut self, message: String) -> bool {
        let before = self.lines.len();
        self.lines.retain(|(line, _)| *line != message);
        let is_new = self.lines.len() == before;
        if self.lines.len() == MOST {
            self.lines.remove(0);
        }
        let end = Instant::now() + TO_NOTICE + PER_LETTER * message.len().min(200) as u32;
        self.lines.push((message, end));
        is_new
    }

    /// Also says it on stderr, where it lasts and has all its punctuation.
    pub fn warn(&mut self, message: String) {
        if self.show(message.clone()) {
            say(message);
        }
    }

    /// The lines that are showing.
    pub fn text(&mut self, now: Instant) -> String {
        self.lines.retain(|(_, end)| now < *end);
        self.lines.iter().flat_map(|(line, _)| [line, "\n"]).collect()
    }
}
