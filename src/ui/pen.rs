//! Lines and arrows in one part of the canvas.

use super::canvas::Canvas;
use crate::art::rgba;
use crate::machine::tables::Matrix;
use crate::render::Window;
use crate::route::{Line, Vec2, place};
use crate::scene::Camera;

const BLACK: u16 = 0x000;

/// Places are in the canvas's pixels, and colours are `0RGB`. Nothing is drawn outside the window.
pub struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    pub window: Window,
}

/// Where a camera is on the map.
pub fn place_of(camera: &Camera) -> Vec2 {
    Vec2::new(camera.x.to_f32(), camera.z.to_f32())
}

/// The direction on the map of a heading in 256ths of a turn.
pub fn direction(heading: f32) -> Vec2 {
    let turn = Matrix::of_turns(f64::from(heading) / 256.0);
    place(-turn.minus_sin().get(), turn.cos().get()) / 32766.0
}

/// An offset on the map as one on the screen, when `up` is the direction that points up it.
pub fn turned(offset: Vec2, up: Vec2) -> Vec2 {
    Vec2::new(offset.perp_dot(up), -offset.dot(up))
}

impl Pen<'_> {
    /// The window's first pixel and its last.
    pub fn corners(&self) -> [Vec2; 2] {
        let Window { left, top, width, height } = self.window;
        [[left, top], [left + width - 1, top + height - 1]].map(|[x, y]| Vec2::new(x as f32, y as f32))
    }

    fn dot(&mut self, at: Vec2, colour: u16) {
        let [first, last] = self.corners();
        if at.cmpge(first).all() && at.cmplt(last + 1.0).all() {
            self.canvas.pixels[at.y as usize * self.canvas.width + at.x as usize] = rgba(colour);
        }
    }

    /// Darkens the window by this much, out of 256, and draws its edge.
    pub fn panel(&mut self, opacity: u16, edge: u16) {
        self.canvas.shade_window(self.window, opacity);
        let [first, last] = self.corners();
        for corner in [first.with_x(last.x), first.with_y(last.y)] {
            for end in [first, last] {
                self.line(Line { start: corner, end }, edge, 1);
            }
        }
    }

    /// Draws every `spacing`th pixel of a line, counting from its end.
    pub fn line(&mut self, line: Line, colour: u16, spacing: usize) {
        let [first, last] = self.corners();
        if line.start.max(line.end).cmplt(first).any() || line.start.min(line.end).cmpgt(last + 1.0).any() {
            return;
        }
        let (start, end) = (line.start.floor() + 0.5, line.end.floor() + 0.5);
        let steps = (end - start).abs().max_element().max(1.0);
        for step in (0..=steps as usize).step_by(spacing) {
            self.dot(end.lerp(start, step as f32 / steps), colour);
        }
    }

    /// Fills a diamond with a black rim.
    pub fn diamond(&mut self, middle: Vec2, radius: f32, colour: u16) {
        self.fill(middle, radius, colour, &|at| at.abs().element_sum() <= radius);
    }

    /// Fills an arrowhead with a black rim. `tip` leads from its middle to its point.
    pub fn arrow(&mut self, middle: Vec2, tip: Vec2, colour: u16) {
        self.fill(middle, 1.3 * tip.length(), colour, &|at| {
            let [ahead, aside] =
                [at.dot(tip), at.perp_dot(tip).abs()].map(|part| part / tip.length_squared());
            ahead <= 1.0 - 2.4 * aside && ahead >= -0.45 - 0.7 * aside
        });
    }

    fn fill(&mut self, middle: Vec2, reach: f32, colour: u16, covers: &dyn Fn(Vec2) -> bool) {
        let reach = reach as i16 + 1;
        for y in -reach..=reach {
            for at in (-reach..=reach).map(|x| place(x, y)) {
                if covers(at) {
                    self.dot(middle + at, colour);
                } else if [Vec2::X, Vec2::Y].iter().any(|&step| covers(at + step) || covers(at - step)) {
                    self.dot(middle + at, BLACK);
                }
            }
        }
    }
}
