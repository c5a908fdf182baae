//! What the automap's colours mean.

use super::MARGIN;
use super::chart::{Chart, colour};
use crate::formats::letters;
use crate::route::Vec2;
use crate::ui::canvas::{Ink, Typeface};
use crate::ui::pen::Pen;
use crate::ui::way;
use crate::words::Words;
use crate::world::Mode;

/// The room for a sample of a colour, and between entries.
const SAMPLE_WIDTH: i32 = 8;
const GAP: i32 = 6;

/// Draws it along the bottom of the pen's window.
pub fn draw(pen: &mut Pen, face: &Typeface, words: &Words, chart: &Chart) {
    let mode = chart.world.mode;
    let entries = [
        ("DOOR", colour::DOOR, true),
        ("TELEPORT", colour::TELEPORT, true),
        ("EXIT", colour::EXIT, mode != Mode::Combat),
        ("WAY", way::COLOUR, chart.route.is_some()),
        ("PARTNER", colour::OTHER_PLAYER, mode == Mode::Coop),
        ("RIVAL", colour::OTHER_PLAYER, mode == Mode::Combat),
        ("GHOST", colour::GHOST, chart.ghost.is_some()),
    ];
    let entries = entries.iter().filter(|(.., applies)| *applies);
    let width_of = |name: &str| SAMPLE_WIDTH + letters::count(words.get(name)) as i32 * face.width + GAP;
    let width: i32 = entries.clone().map(|(name, ..)| width_of(name)).sum();
    let mut left = pen.window.left as i32 + (pen.window.width as i32 - width + GAP) / 2;
    let top = (pen.window.top + pen.window.height - MARGIN) as i32 - face.height;
    for &(name, colour, _) in entries {
        pen.diamond(Vec2::new((left + 3) as f32, (top + face.height / 2 - 1) as f32), 2.0, colour);
        pen.canvas.text(face, words.get(name).chars(), left + SAMPLE_WIDTH, top, Ink::White);
        left += width_of(name);
    }
}
