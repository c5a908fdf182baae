//! Bullets and their sparks. A bullet is also its weapon's pick-up.

use std::f32::consts::TAU;

use super::ink::Ink;
use crate::data::{Files, GameData};
use crate::formats::raster::Raster;
use crate::formats::sprite::{self, Cel};
use crate::mapkit::source::{Result, statements};

const BULLET_FRAMES: i32 = 3;

/// One line of sources/shots.txt.
pub struct Weapon {
    pub ink: Ink,
    rays: f32,
    radius: i32,
    sparks: i32,
    spark_radius: i32,
}

pub fn weapons() -> Result<Vec<Weapon>> {
    let weapons = statements(include_str!("sources/shots.txt")).map(|mut words| {
        let (ink, rays) = (words.parse("an ink")?, words.number()?);
        let [radius, sparks, spark_radius] = words.numbers()?.map(|number| number as i32);
        Ok(Weapon { ink, rays, radius, sparks, spark_radius })
    });
    weapons.collect()
}

/// A white-hot ball `size` texels across, whose rays are `turn` of the way to their neighbours' places.
fn star(ink: Ink, size: i32, rays: f32, turn: f32) -> Cel {
    let image = Raster::from_fn(size, size, |x, y| {
        let [x, y] = [x, y].map(|place| (2 * place + 1 - size) as f32 / size as f32);
        let distance = (x * x + y * y).sqrt();
        let ray = 0.5 + 0.5 * libm::cosf(rays * (libm::atan2f(y, x) + 0.5 * distance) + TAU * turn);
        let heat = 1.0 - distance / (0.7 + 0.32 * ray * ray * ray);
        // Three shades and white: these also join the palettes of Gloom's own levels, which are nearly full.
        let tone = [0.2, 0.4, 0.6, 0.6, 1.0][((heat * 7.0) as usize).min(4)];
        (heat > 0.0).then(|| Ink { tone, ..ink }.colour())
    });
    (image, [size / 2; 2])
}

pub fn add(data: &mut GameData) -> Result<()> {
    for (number, Weapon { ink, rays, radius, sparks, spark_radius }) in (1..).zip(weapons()?) {
        let bullet: Vec<Cel> = (0..BULLET_FRAMES)
            .map(|frame| star(ink, 8 + radius / 2, rays, frame as f32 / BULLET_FRAMES as f32))
            .collect();
        data.insert(&format!("bullet{number}.bin"), &sprite::write(&bullet, 1, radius));
        let sparks: Vec<Cel> =
            (0..sparks).map(|spark| star(ink, (spark_radius - spark % 4 * 2).max(3) | 1, 4.0, 0.0)).collect();
        data.insert(&format!("sparks{number}.bin"), &sprite::write(&sparks, 1, spark_radius));
    }
    Ok(())
}
