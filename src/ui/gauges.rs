//! What the port adds to every game's HUD: a crosshair, and the time left on power-ups.

use super::assets::Assets;
use super::canvas::{Canvas, Ink};
use crate::art::rgba;
use crate::render::Window;
use crate::replay::TICKS_PER_SECOND;
use crate::scene::HudState;

/// How far from the middle each of the crosshair's arms starts and ends.
const ARM: [usize; 2] = [3, 7];
const MARGIN: i32 = 2;
/// A power-up with this many seconds left, or fewer, is shown in gold.
const LAST_SECONDS: u32 = 5;

/// Marks where shots go. Each arm has a black outline, so that it shows on any wall.
pub fn draw_crosshair(canvas: &mut Canvas, window: Window) {
    let row = canvas.width;
    let middle = (window.top + window.height / 2) * row + window.left + window.width / 2;
    let arms =
        (ARM[0]..ARM[1]).flat_map(|reach| [reach, reach * row]).flat_map(|way| [middle - way, middle + way]);
    for place in arms.clone().flat_map(|place| [place - 1, place + 1, place - row, place + row]) {
        canvas.pixels[place] = rgba(0x000);
    }
    for place in arms {
        canvas.pixels[place] = rgba(0xfff);
    }
}

/// Lists the running power-ups with their seconds, from `top` rows below the window's top left corner.
pub fn draw_timers(canvas: &mut Canvas, assets: &Assets, window: Window, top: i32, player: &HudState) {
    let (face, words) = (&assets.small, &assets.words);
    let powers = [
        ("MEGA", player.mega),
        ("THERMO", player.thermo),
        ("INVISIBLE", player.invisible),
        ("HYPER", player.giant),
    ];
    let (left, top) = (window.left as i32 + MARGIN, window.top as i32 + top + MARGIN);
    for (line, (name, ticks)) in (0..).zip(powers.into_iter().filter(|&(_, ticks)| ticks > 0)) {
        let seconds = u32::from(ticks).div_ceil(TICKS_PER_SECOND);
        let digits = (0..=seconds.ilog10())
            .rev()
            .filter_map(|place| char::from_digit(seconds / 10_u32.pow(place) % 10, 10));
        let ink = if seconds <= LAST_SECONDS { Ink::Gold } else { Ink::White };
        canvas.text(
            face,
            words.get(name).chars().chain([' ']).chain(digits),
            left,
            top + line * face.height,
            ink,
        );
    }
}
