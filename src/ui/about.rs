//! What Gloom was, who made it, and what this port changes. Then the game's own credits.

use super::assets::Assets;
use super::canvas::{Canvas, Ink};

const GLOOM: (&str, &str) = (
    "WHAT GLOOM WAS",
    "Black Magic Software made Gloom for the Amiga in 1995. It is a first person shooter in the manner of Doom for one or \
     two players. It was written in assembly language.",
);
const MAKERS: (&str, &str) = (
    "WHO MADE IT",
    "Mark Sibly programmed it. The Butler Brothers drew the graphics and Kev Stannard wrote the music.",
);
const PORT: (&str, &str) = (
    "WHAT THIS PORT CHANGES",
    "The rules are the original's and are checked against it step by step. The port adds smooth frames and a lit 3D view. \
     It adds saves and rewind and replays. It adds mouse and touch and internet play. It adds a map and a guide and \
     easier settings.\nFor the original's behaviour choose As in 1995 in the options.",
);

/// As many as fit, with the headings.
#[cfg(all(test, not(target_arch = "wasm32")))]
pub const MAX_LINES: usize = 22;

/// What the game in hand is, by its title, unless it is Gloom.
fn relation(assets: &Assets) -> Option<&'static str> {
    Some(match assets.id.name.as_str() {
        _ if assets.is_named() => "This game is not Gloom. It only plays by Gloom's rules.",
        "Gloom Deluxe" => "Gloom Deluxe is Gloom on a later engine with 256 colours and a gun in view.",
        "Gloom 3" => "Gloom 3 is Gareth Murfin's zombie game on a later version of Gloom's engine.",
        "Zombie Massacre" => "Zombie Massacre is Alpha Software's game on a later version of Gloom's engine.",
        _ => return None,
    })
}

/// Each with its heading.
fn sections(assets: &Assets) -> impl Iterator<Item = (&str, &str)> {
    let english = relation(assets).map(|text| ("THIS GAME", text)).into_iter().chain([GLOOM, MAKERS, PORT]);
    english.map(|(heading, text)| (assets.words.get(heading), assets.words.get(text)))
}

/// The two pages of About, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AboutPage {
    History,
    /// The game's own about screen.
    Credits,
}

impl AboutPage {
    pub fn text(self, assets: &Assets) -> String {
        if self == Self::History { history(assets) } else { assets.credits().join("\n") }
    }

    /// Draws over the title picture.
    pub fn draw(self, canvas: &mut Canvas, assets: &Assets) {
        if self == Self::History {
            return draw_history(canvas, assets);
        }
        for (line, text) in (0..).zip(assets.credits()) {
            let top = assets.edition.art.style.credits_top + line * assets.big.height;
            canvas.centre(&assets.big, text, top, Ink::Plain);
        }
    }
}

fn history(assets: &Assets) -> String {
    sections(assets).flat_map(|(heading, text)| [heading, text]).collect::<Vec<_>>().join("\n")
}

fn draw_history(canvas: &mut Canvas, assets: &Assets) {
    let (big, small) = (&assets.big, &assets.small);
    canvas.shade(0..canvas.height, 215);
    let mut top = if relation(assets).is_some() { 4 } else { 20 };
    for (heading, text) in sections(assets) {
        canvas.centre(big, heading, top, big.subdued);
        top += big.height + 2;
        for line in super::card::lines(canvas, small, text) {
            canvas.centre(small, line, top, Ink::Plain);
            top += small.height + 1;
        }
        top += 6;
    }
}
