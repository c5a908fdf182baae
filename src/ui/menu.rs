//! A list of choices in the game's font: where each one is, and how it looks.

use std::ops::Range;

use super::canvas::{Canvas, Ink, Typeface};
use super::card;
use super::table::Table;
use crate::formats::letters;
use crate::words::Words;

const TALLEST_ROW: i32 = 16;
const MARGIN: i32 = 6;
/// From the middle to the outer edges of an option's name and its value, in letters.
const HALF_COLUMNS: i32 = 17;

pub struct Menu<Action> {
    /// Lines above the items, in the big font.
    pub heading: Vec<String>,
    /// Figures between the heading and the items.
    pub table: Table,
    pub items: Vec<Item<Action>>,
    /// Lines below them, in the small font.
    pub hint: String,
    /// It keeps above this row, if not merely above the bottom of the canvas.
    pub bottom: Option<i32>,
    /// Whether the first item lies in the middle of the screen, where a click that is not aimed is likeliest.
    pub starts_in_middle: bool,
    /// Whether its heading and hint are those of a [`card`], which is drawn apart and has the items at its foot.
    pub is_card: bool,
}

pub struct Item<Action> {
    pub label: String,
    /// What an option is set to.
    pub value: Option<String>,
    /// What it does. It is shown below the hint while the item is chosen.
    pub help: String,
    pub action: Action,
}

struct Layout {
    heading_top: i32,
    items_top: i32,
    row: i32,
    /// The items that fit, around the chosen one.
    shown: Range<usize>,
}

impl<Action> Menu<Action> {
    pub fn new(heading: &str) -> Self {
        let heading = heading.lines().map(str::to_owned).collect();
        Self {
            heading,
            table: Table::default(),
            items: Vec::new(),
            hint: String::new(),
            bottom: None,
            starts_in_middle: false,
            is_card: false,
        }
    }

    pub fn add(&mut self, label: impl Into<String>, action: Action) {
        self.items.push(Item { label: label.into(), value: None, help: String::new(), action });
    }

    pub fn add_option(&mut self, label: impl Into<String>, value: impl Into<String>, action: Action) {
        self.items.push(Item { label: label.into(), value: Some(value.into()), help: String::new(), action });
    }

    /// Says what the item that was added last does.
    pub fn explain(&mut self, help: &str) {
        if let Some(item) = self.items.last_mut() {
            item.help = help.to_owned();
        }
    }

    /// Translates each whole text. One that is put together from parts was translated as that was done.
    pub fn translate(&mut self, words: &Words) {
        words.replace(&mut self.hint);
        for line in &mut self.heading {
            words.replace(line);
        }
        for Item { label, value, help, .. } in &mut self.items {
            words.replace(label);
            words.replace(help);
            if let Some(value) = value {
                words.replace(value);
            }
        }
    }

    /// There is room for the longest help, so that the items stay where they are as the choice moves.
    fn lines_below(&self, canvas: &Canvas, small: &Typeface) -> usize {
        let help = self.items.iter().map(|item| canvas.wrap(small, &item.help).count()).max();
        self.hint_lines(canvas, small).len() + help.unwrap_or(0)
    }

    fn hint_lines<'a>(&'a self, canvas: &Canvas, small: &Typeface) -> Vec<&'a str> {
        self.hint.lines().flat_map(|line| canvas.wrap(small, line)).take(12).collect()
    }

    /// Rows are as tall as there is room for.
    fn layout(&self, canvas: &Canvas, [big, small]: [&Typeface; 2], chosen: usize) -> Layout {
        if self.is_card {
            let top = card::foot(canvas);
            return Layout { heading_top: top, items_top: top, row: TALLEST_ROW, shown: 0..self.items.len() };
        }
        let block = |lines: usize, height: i32| if lines == 0 { 0 } else { lines as i32 * height + MARGIN };
        let (heading, hint) = (
            block(self.heading.len(), big.height + 2)
                + block(self.table.rows.len().min(1), self.table.height(big)),
            block(self.lines_below(canvas, small), small.height + 1),
        );
        let height = canvas.height as i32;
        let top = if self.starts_in_middle { (height - TALLEST_ROW) / 2 - heading } else { MARGIN };
        let room = self.bottom.unwrap_or(height) - MARGIN - top - heading - hint;
        // With only half of the screen, they may be as close as the original's.
        let lowest_row = big.height + if self.starts_in_middle { 0 } else { 2 };
        let row = (room / self.items.len().max(1) as i32).clamp(lowest_row, TALLEST_ROW);
        let count = self.items.len().min((room / row).max(1) as usize);
        // It scrolls a page at a time, so that an item stays under the pointer that chose it.
        let page = count.saturating_sub(1).max(1);
        let first = (chosen / page * page).min(self.items.len() - count);
        let heading_top = if self.starts_in_middle { top } else { top + (room - count as i32 * row) / 2 };
        Layout { heading_top, items_top: heading_top + heading, row, shown: first..first + count }
    }

    /// The item on a row of the screen.
    pub fn item_at(&self, canvas: &Canvas, faces: [&Typeface; 2], chosen: usize, y: i32) -> Option<usize> {
        let Layout { items_top, row, mut shown, .. } = self.layout(canvas, faces, chosen);
        shown.nth(usize::try_from((y - items_top).div_euclid(row)).ok()?)
    }

    /// The first item that does not fit, if a row of the screen is below those that do.
    pub fn more_at(&self, canvas: &Canvas, faces: [&Typeface; 2], chosen: usize, y: i32) -> Option<usize> {
        let Layout { items_top, row, shown, .. } = self.layout(canvas, faces, chosen);
        (shown.end < self.items.len() && y >= items_top + shown.len() as i32 * row).then_some(shown.end)
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        faces @ [big, small]: [&Typeface; 2],
        words: &Words,
        chosen: usize,
    ) {
        let Layout { heading_top, items_top, row, shown } = self.layout(canvas, faces, chosen);
        for (line, text) in (0..).zip(&self.heading).filter(|_| !self.is_card) {
            canvas.centre(big, text, heading_top + line * (big.height + 2), big.subdued);
        }
        self.table.draw(canvas, big, items_top - MARGIN - self.table.height(big));
        let (middle, mut top) = (canvas.width as i32 / 2, items_top);
        let has_more = shown.end < self.items.len();
        for number in shown {
            let Item { label, value, .. } = &self.items[number];
            let (ink, y) =
                (if number == chosen { big.highlight } else { Ink::Plain }, top + (row - big.height + 1) / 2);
            if number == chosen {
                canvas.shade(top as usize..(top + row) as usize, 150);
            }
            match value {
                None => canvas.centre(big, label, y, ink),
                Some(value) => {
                    canvas.text(big, label.chars(), middle - HALF_COLUMNS * big.width, y, ink);
                    let left = middle + (HALF_COLUMNS - letters::count(value) as i32) * big.width;
                    canvas.text(
                        big,
                        value.chars(),
                        left,
                        y,
                        if number == chosen { ink } else { big.subdued },
                    );
                }
            }
            top += row;
        }
        if has_more {
            canvas.centre(small, words.get("MORE..."), top + 1, Ink::Plain);
            top += small.height + 1 - MARGIN / 2;
        }
        let mut lines = self.hint_lines(canvas, small);
        let hint_lines = lines.len();
        lines.extend(canvas.wrap(small, &self.items[chosen].help));
        if lines.len() > hint_lines {
            // Small letters are lost on a bright wall.
            let row_of =
                |line: usize| ((top + MARGIN + line as i32 * (small.height + 1)) as usize).min(canvas.height);
            canvas.shade(row_of(hint_lines).saturating_sub(2)..row_of(lines.len()), 190);
        }
        for (line, text) in (0..).zip(lines).filter(|_| !self.is_card) {
            canvas.centre(small, text, top + MARGIN + line * (small.height + 1), Ink::Plain);
        }
    }
}
