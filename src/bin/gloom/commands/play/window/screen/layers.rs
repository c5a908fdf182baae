//! Where the picture's layers lie in the window.

use gloom::Game;
use gloom::host::{Drawing, Hosting, Setting};

/// A whole multiple that would shrink the picture to less than this part of its room is not worth it.
const LEAST_FILL: f64 = 0.85;
/// Scales that differ by less than this part differ only by the rounding of a size.
const ROUNDING: f64 = 0.003;
/// From 4:3 to 32:9.
const OVERLAY_WIDTHS: [usize; 2] = [Game::WIDTH, 854];

/// Part of the window, in its pixels from the top left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rectangle {
    pub corner: [i32; 2],
    pub size: [i32; 2],
}

/// RGBA pixels, which are stretched over a place.
pub struct Layer<'a> {
    pub pixels: &'a [u32],
    pub width: usize,
    pub place: Rectangle,
}

pub struct Picture<'a> {
    /// The window's.
    pub size: [u32; 2],
    /// From the bottom: the sharp view, the canvas and the words.
    pub layers: [Option<Layer<'a>>; 3],
    pub places: &'a Places,
}

#[derive(Debug, Default, PartialEq)]
pub struct Places {
    /// What is not black. Rebirth and the sharp view fill it, and nothing shows outside it.
    pub picture: Rectangle,
    pub canvas: Rectangle,
    canvas_size: [usize; 2],
    /// How many lines the picture has, if it is to look like a television's.
    pub scanlines: Option<f32>,
}

/// The width of the HUD over Rebirth. An even one keeps its middle on a whole pixel.
pub fn overlay_width([width, height]: [u32; 2]) -> usize {
    let halves = Game::HEIGHT as f64 * f64::from(width) / f64::from(height) / 2.0;
    (2 * halves.round() as usize).clamp(OVERLAY_WIDTHS[0], OVERLAY_WIDTHS[1])
}

/// How many of the window's pixels each of a picture's gets.
fn scale_in(room: [u32; 2], picture: [usize; 2], prefers_whole: bool) -> f64 {
    let [across, down] = [0, 1].map(|axis| f64::from(room[axis]) / picture[axis] as f64);
    let (fit, whole) = (across.min(down), (across.min(down) + ROUNDING).floor());
    if whole >= 1.0 && (fit - whole < ROUNDING || (prefers_whole && whole >= LEAST_FILL * fit)) {
        whole
    } else {
        fit
    }
}

fn centred(room: [u32; 2], size: [usize; 2], scale: f64) -> Rectangle {
    let size = size.map(|length| ((length as f64 * scale).round() as i32).max(1));
    Rectangle { corner: [0, 1].map(|axis| (room[axis] as i32 - size[axis]) / 2), size }
}

impl Places {
    /// For the layers that the game has last drawn.
    pub fn of(game: &Game, room: [u32; 2]) -> Self {
        let (canvas, width) = game.canvas();
        let canvas_size = [width, canvas.len() / width];
        if super::shows_rebirth(game) {
            return Self::over_rebirth(room, canvas_size);
        }
        let sharp = game.sharp_view().map(|(_, layout)| (layout.picture.into(), layout.zoom()));
        Self::of_classic(room, canvas_size, sharp, game.settings().get(Setting::Scaling))
    }

    fn over_rebirth(room: [u32; 2], canvas_size: [usize; 2]) -> Self {
        let scale = scale_in(room, canvas_size, false);
        let fitted = centred(room, canvas_size, scale);
        let fills = fitted.corner.iter().all(|&margin| f64::from(margin) <= scale);
        let picture = if fills { centred(room, room.map(|length| length as usize), 1.0) } else { fitted };
        Self { picture, canvas: picture, canvas_size, scanlines: None }
    }

    /// `sharp` is the size of the sharp picture, and how many of its pixels lie along one of the canvas's.
    fn of_classic(
        room: [u32; 2],
        canvas_size: [usize; 2],
        sharp: Option<([usize; 2], usize)>,
        scaling: &str,
    ) -> Self {
        let (size, zoom) = sharp.unwrap_or((canvas_size, 1));
        let shape = f64::from(room[0]) * size[1] as f64 / (f64::from(room[1]) * size[0] as f64);
        let has_its_shape = sharp.is_some() && (shape - 1.0).abs() < ROUNDING;
        let scale = scale_in(room, size, scaling == "sharp" && !has_its_shape);
        Self {
            picture: centred(room, size, scale),
            canvas: centred(room, canvas_size, scale * zoom as f64),
            canvas_size,
            scanlines: (scaling == "crt").then_some(size[1] as f32 / zoom as f32),
        }
    }

    pub fn canvas_pixel(&self, point: [f64; 2]) -> [i32; 2] {
        let Rectangle { corner, size } = self.canvas;
        let part = |axis: usize| (point[axis] - f64::from(corner[axis])) / f64::from(size[axis].max(1));
        [0, 1].map(|axis| (part(axis) * self.canvas_size[axis] as f64).floor().clamp(-1.0, 1e4) as i32)
    }

    /// A level's menus leave the top of the picture free, below the HUD, and the others its foot.
    pub fn for_words(&self, words: [usize; 2], is_in_level: bool) -> Rectangle {
        let Rectangle { corner, size: room } = self.picture;
        let zoom = scale_in(room.map(|length| length as u32), [Game::WIDTH, Game::HEIGHT], true);
        let size = words.map(|length| ((length as f64 * zoom) as i32).max(1));
        let top = if is_in_level { room[1] / 8 } else { room[1] - size[1] };
        Rectangle { corner: [corner[0] + (room[0] - size[0]) / 2, corner[1] + top], size }
    }

    /// How dark the gaps between a tube's lines are, from 0 to 1. Under two rows to a line there is no room for them.
    pub fn gap_depth(&self) -> f32 {
        self.scanlines.map_or(0.0, |lines| 0.59 * (self.picture.size[1] as f32 / lines - 1.5).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CANVAS: [usize; 2] = [320, 240];

    #[test]
    fn sharp_scaling_is_whole_unless_that_wastes_the_window() {
        let picture = |room, scaling| Places::of_classic(room, CANVAS, None, scaling).picture;
        assert_eq!(picture([1920, 1080], "sharp"), Rectangle { corner: [320, 60], size: [1280, 960] });
        assert_eq!(picture([1920, 1080], "fill"), Rectangle { corner: [240, 0], size: [1440, 1080] });
        assert_eq!(picture([600, 450], "sharp").size, [600, 450]);
        assert_eq!(picture([160, 500], "sharp").size, [160, 120]);
    }

    #[test]
    fn a_point_of_the_window_is_a_pixel_of_the_canvas() {
        let places = Places::of_classic([1920, 1080], [480, 270], Some(([1920, 1080], 4)), "sharp");
        assert_eq!(places.canvas_pixel([963.0, 540.0]), [240, 135]);
        let places = Places::of_classic([1920, 1080], CANVAS, None, "sharp");
        assert_eq!(
            [[320.0, 60.0], [319.0, 1019.0]].map(|point| places.canvas_pixel(point)),
            [[0, 0], [-1, 239]]
        );
    }

    #[test]
    fn rebirth_fills_any_window_from_4_by_3_up() {
        let picture = |room| Places::over_rebirth(room, [overlay_width(room), 240]).picture.size;
        assert_eq!(
            [[1920, 1080], [1001, 613], [640, 900]].map(picture),
            [[1920, 1080], [1001, 613], [640, 480]]
        );
    }
}
