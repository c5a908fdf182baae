//! Health, weapon, lives, messages and splats, over a player's window (`showstats`).

use super::canvas::{Canvas, Ink, Typeface};
use crate::machine::Random;
use crate::render::Window;
use crate::scene::HudState;
use crate::words::Words;

/// The small font's shapes.
mod shape {
    pub const HEALTH_LABEL: usize = 39;
    pub const HEALTH_FULL: usize = 40;
    pub const HEALTH_EMPTY: usize = 41;
    pub const LIFE: usize = 43;
    pub const WEAPON_LABEL: usize = 44;
    /// The other weapons count down from here.
    pub const FIRST_WEAPON: usize = 49;
    pub const NO_BOOST: usize = 50;
    pub const FIRST_SPLAT: usize = 51;
}

/// The rows at the top of a window that the bars take.
pub const BARS_HEIGHT: i32 = 20;
const BARS_LEFT: i32 = 44;
const HEALTH_POINTS: i32 = 25;
const MAX_SPLATS: usize = 64;

pub struct Hud {
    random: Random,
    /// A shape, and a place in 65536ths of the window. They stay until the game is paused.
    splats: Vec<(usize, [u16; 2])>,
}

impl Hud {
    pub fn new(seed: u16) -> Self {
        Self { random: Random::new(seed), splats: Vec::with_capacity(MAX_SPLATS) }
    }

    pub fn splat(&mut self) {
        if self.splats.len() == MAX_SPLATS {
            self.splats.remove(0);
        }
        let shape = shape::FIRST_SPLAT + (self.random.word() & 3).index();
        let [y, x] = [(); 2].map(|()| self.random.word().unsigned());
        self.splats.push((shape, [x, y]));
    }

    pub fn wipe(&mut self) {
        self.splats.clear();
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        face: &Typeface,
        words: &Words,
        window: Window,
        player: &HudState,
    ) {
        let [left, top, width, height] =
            [window.left, window.top, window.width, window.height].map(|length| length as i32);
        let mut put =
            |shape, x, y| canvas.glyph(face.font.glyph(shape), left + x, top + y, top + height, Ink::Plain);
        for &(shape, [x, y]) in &self.splats {
            put(shape, (i32::from(x) * (width - 8)) >> 16, (i32::from(y) * (height - 8)) >> 16);
        }
        put(shape::HEALTH_LABEL, 2, 2);
        put(shape::WEAPON_LABEL, 2, 12);
        for point in 0..HEALTH_POINTS {
            let full = point < player.health.into();
            put(if full { shape::HEALTH_FULL } else { shape::HEALTH_EMPTY }, BARS_LEFT + 2 * point, 2);
        }
        for life in 1..=i32::from(player.lives).min(width / 8) {
            put(shape::LIFE, width - 8 * life, 2);
        }
        for slot in 1..=5 {
            let weapon = shape::FIRST_WEAPON - player.weapon.min(4);
            put(
                if slot < player.reload { shape::NO_BOOST } else { weapon },
                BARS_LEFT + 10 * i32::from(slot - 1),
                12,
            );
        }
        if let Some((_, text)) = player.message {
            canvas.centre(face, words.get(text), top + height / 4, Ink::Plain);
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::art::rgba;
    use crate::formats::font::Font;

    #[test]
    fn no_splat_runs_into_the_window_below() {
        let font = crate::testing::builtin_data().load("misc/smallfont.bin", Font::parse).unwrap();
        let (face, mut canvas) = (
            Typeface { font, width: 6, height: 8, highlight: Ink::Gold, subdued: Ink::Grey },
            Canvas::default(),
        );
        let mut hud = Hud::new(1);
        hud.splats.extend((0..4).map(|kind| (shape::FIRST_SPLAT + kind, [0x8000, u16::MAX])));
        let window = Window::band(0, 2, canvas.size());
        let state = HudState { health: 1, lives: 1, weapon: 0, reload: 5, ..HudState::default() };
        hud.draw(&mut canvas, &face, &Words::default(), window, &state);
        let is_black = |row: &[u32]| row.iter().all(|&pixel| pixel == rgba(0));
        let (upper, lower) = canvas.pixels.split_at(window.height * canvas.width);
        assert!(!is_black(&upper[upper.len() - canvas.width..]));
        assert!(is_black(lower));
    }
}
