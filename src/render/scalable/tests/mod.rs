mod effects;
mod geometry;
mod tours;

use super::*;
use crate::scene::{Precision, Scene};
use crate::testing::builtin_world;
use crate::world::Mode;

/// No renderer leaves this value in a pixel.
const UNDRAWN: u32 = 1;

/// The start of the built-in game, to be changed by hand.
struct Stage {
    renderer: Scalable,
    scene: Scene,
    art: Art,
}

impl Stage {
    fn new(mode: Mode) -> Self {
        let world = builtin_world(mode);
        Self { renderer: Scalable::default(), scene: Scene::new(&world, Precision::Fine), art: world.art }
    }

    fn draw(&mut self, size: [usize; 2]) -> Vec<u32> {
        draw(&mut self.renderer, &self.scene, &self.art, size)
    }
}

fn draw(renderer: &mut dyn Renderer, scene: &Scene, art: &Art, [width, height]: [usize; 2]) -> Vec<u32> {
    let mut pixels = vec![UNDRAWN; width * height];
    renderer.draw(&FrameInput::new(scene, art), Target { width, height, surface: &mut pixels[..] });
    pixels
}

/// The part of two pictures' pixels that differ.
fn part_changed(pixels: &[u32], others: &[u32]) -> f64 {
    assert_eq!(pixels.len(), others.len());
    pixels.iter().zip(others).filter(|(pixel, other)| pixel != other).count() as f64 / pixels.len() as f64
}
