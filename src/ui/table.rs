//! Figures in rows and columns, as the results show them.

use super::canvas::{Canvas, Ink, Typeface};
use crate::formats::font::Glyph;
use crate::formats::letters;

/// No font has a per cent sign.
const PER_CENT: [u8; 7] = [0b1100011, 0b1100110, 0b0001100, 0b0011000, 0b0110000, 0b1100110, 0b1000110];
/// Between two columns, in letters, if there is room.
const GAP: i32 = 3;

/// The first row names the columns, and the first column the rows.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub rows: Vec<Vec<String>>,
    /// The row and the column of each figure that stands out.
    pub marks: Vec<(usize, usize)>,
}

impl Table {
    pub fn height(&self, face: &Typeface) -> i32 {
        self.rows.len() as i32 * (face.height + 3)
    }

    /// A line for each row, such as "TIME 0:41.20, BEST 0:39.04".
    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in self.rows.iter().skip(1) {
            text += "\n";
            text += &row[0];
            let mut separator = " ";
            for (name, cell) in self.rows[0].iter().zip(row).skip(1).filter(|(_, cell)| !cell.is_empty()) {
                text.extend([separator, name, if name.is_empty() { "" } else { " " }, cell]);
                separator = ", ";
            }
        }
        text
    }

    pub fn draw(&self, canvas: &mut Canvas, face: &Typeface, top: i32) {
        let Some(columns) = self.rows.first().map(Vec::len) else { return };
        let width_of = |column: usize| {
            self.rows.iter().fold(0, |most, row| letters::count(&row[column]).max(most)) as i32
        };
        let (letters, gaps) = ((0..columns).map(width_of).sum::<i32>(), columns as i32 - 1);
        let gap = ((canvas.width as i32 / face.width - 1 - letters) / gaps).clamp(1, GAP);
        let mut left = (canvas.width as i32 - (letters + gaps * gap) * face.width) / 2;
        for column in 0..columns {
            let right = left + width_of(column) * face.width;
            for (row, cell) in self.rows.iter().map(|row| &row[column]).enumerate() {
                let ink = match (row, column) {
                    (0, _) | (_, 0) => face.subdued,
                    place if self.marks.contains(&place) => face.highlight,
                    _ => Ink::Plain,
                };
                let x = if column == 0 { left } else { right - letters::count(cell) as i32 * face.width };
                let y = top + row as i32 * (face.height + 3);
                canvas.text(face, cell.chars(), x, y, ink);
                if cell.ends_with('%') {
                    canvas.glyph(Some(&per_cent_sign(face)), right - face.width + 1, y + 1, i32::MAX, ink);
                }
            }
            left = right + gap * face.width;
        }
    }
}

/// In the brightest colour of the font's figures.
fn per_cent_sign(face: &Typeface) -> Glyph {
    let colour = face.brightest_colour();
    let pixel = |place: usize| colour.filter(|_| PER_CENT[place / 7] >> (6 - place % 7) & 1 != 0);
    Glyph { width: 7, pixels: (0..7 * PER_CENT.len()).map(pixel).collect() }
}
