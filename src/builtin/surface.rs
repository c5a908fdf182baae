//! Paints walls, floors and ceilings: shapes with an ink and a height, then light from the top left.
//!
//! sources/dock.txt lists the statements.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::ink::Ink;
use crate::data::{Files, GameData};
use crate::formats::raster::{Bitmap, Raster, places};
use crate::formats::texture::{self, FLAT_SIDE, TEXTURE_SIDE};
use crate::mapkit::lettering::lettering;
use crate::mapkit::source::{Block, Result, Statement, blocks, fail};

const SOURCES: [&str; 4] = [
    include_str!("sources/dock.txt"),
    include_str!("sources/works.txt"),
    include_str!("sources/vault.txt"),
    include_str!("sources/doors.txt"),
];
/// How far a lamp lights the surface round it.
const HALO: i32 = 7;

/// Finished surfaces by name, with holes where they are see-through.
pub type Surfaces = BTreeMap<&'static str, Raster<Option<Ink>>>;

#[derive(Clone, Copy, Default)]
struct Texel {
    ink: Option<Ink>,
    height: f32,
}

/// What a shape adds, at one texel, to the height and tone that its statement gives.
#[derive(Clone, Copy, Default)]
struct Relief {
    height: f32,
    tone: f32,
    /// From 0 at the shape's edge to 1 inside, where a lamp is hottest.
    core: f32,
}

#[derive(Clone)]
struct Canvas {
    texels: Raster<Texel>,
    /// The flag for columns with holes.
    tint: i8,
}

/// A number from −1 to 1 that depends only on a place.
fn speck(x: i32, y: i32, seed: i32) -> f32 {
    let mut random = fastrand::Rng::with_seed((x + (y << 10) + (seed << 20)) as u64);
    2.0 * random.f32() - 1.0
}

/// Smooth noise from −1 to 1, with `cells` bumps across each unit, after which it repeats.
fn noise(place: Vec2, cells: [i32; 2], seed: i32) -> f32 {
    let place = place * vec2(cells[0] as f32, cells[1] as f32);
    let (corner, part) = (place.floor().as_ivec2(), place - place.floor());
    let part = part * part * (3.0 - 2.0 * part);
    let at = |x: i32, y: i32| {
        speck((corner.x + x).rem_euclid(cells[0]), (corner.y + y).rem_euclid(cells[1]), seed)
    };
    let row = |y| at(0, y) + (at(1, y) - at(0, y)) * part.x;
    row(0) + (row(1) - row(0)) * part.y
}

fn clouds(place: Vec2, seed: i32) -> f32 {
    0.55 * noise(place, [4, 3], seed)
        + 0.35 * noise(place, [11, 7], seed)
        + 0.25 * noise(place, [29, 19], seed)
}

/// The cross-section of something round, `out` of the way from its middle to its edge.
fn rounded(out: f32, radius: f32) -> Option<Relief> {
    let core = (1.0 - out * out).max(0.0).sqrt();
    (out <= 1.0).then_some(Relief { height: 0.6 * radius * core, tone: 0.16 * (core - 0.7), core: 1.0 - out })
}

/// Irregular stones, `count` to a side.
fn stones(place: Vec2, count: i32) -> Relief {
    let place = place * count as f32;
    let mut centres: Vec<(f32, f32)> = places(3, 3)
        .map(|(x, y)| {
            let (x, y) = (place.x as i32 + x - 1, place.y as i32 + y - 1);
            let random = |seed| speck(x.rem_euclid(count), y.rem_euclid(count), seed);
            let centre = vec2(x as f32 + 0.5 + 0.36 * random(1), y as f32 + 0.5 + 0.36 * random(2));
            (centre.distance(place), random(3))
        })
        .collect();
    centres.sort_by(|a, b| a.0.total_cmp(&b.0));
    let core = (5.0 * (centres[1].0 - centres[0].0)).min(1.0);
    Relief { height: 2.0 * core, tone: 0.08 * centres[0].1 - if core < 0.3 { 0.25 } else { 0.0 }, core }
}

type Shape = Box<dyn Fn(Vec2) -> Option<Relief>>;

/// Reads a shape: its left, top, width and height, and its relief at each place from its top left.
fn shape(verb: &str, words: &mut Statement) -> Result<([f32; 4], Shape)> {
    let mut bounds = words.numbers()?;
    let size = vec2(bounds[2], bounds[3]);
    // From −1 to 1 across the shape.
    let unit = move |place: Vec2| 2.0 * place / size - 1.0;
    let level = move |place: Vec2| Relief {
        core: (place.min(size - place).min_element() / 2.5).min(1.0),
        ..Relief::default()
    };
    let shape: Shape = match verb {
        "box" => Box::new(move |place| Some(level(place))),
        "disc" => Box::new(move |place| rounded(unit(place).length(), 0.0)),
        "ball" => Box::new(move |place| rounded(unit(place).length(), size.min_element() / 2.0)),
        "gem" => Box::new(move |place| rounded(unit(place).abs().element_sum(), size.min_element() / 2.0)),
        "pipe" => {
            Box::new(move |place| rounded(unit(place)[size.min_position()].abs(), size.min_element() / 2.0))
        }
        "stripes" => Box::new(move |place| (place.element_sum() as i32 % 8 < 4).then(|| level(place))),
        "line" => {
            let (from, to, radius) = (vec2(bounds[0], bounds[1]), size, words.number()?);
            let (corner, extent) = ((from.min(to) - radius).floor(), (from - to).abs() + 2.0 * radius + 1.0);
            bounds = [corner.x, corner.y, extent.x, extent.y];
            Box::new(move |place| {
                let (place, run) = (place + corner - from, to - from);
                rounded(
                    place.distance(run * (place.dot(run) / run.length_squared()).clamp(0.0, 1.0)) / radius,
                    radius,
                )
            })
        }
        "bricks" => {
            let [width, height, stagger] = words.numbers()?.map(|number| number as i32);
            Box::new(move |place| {
                let y = place.y as i32;
                let x = (place.x as i32 + y / height * stagger) % size.x as i32;
                let mortar = f32::from(x % width == width - 1 || y % height == height - 1);
                Some(Relief {
                    height: -mortar,
                    tone: 0.07 * speck(x / width, y / height, width) - 0.14 * mortar,
                    core: 1.0,
                })
            })
        }
        "stones" => {
            let count = words.parse("a count")?;
            Box::new(move |place| Some(stones(place / size, count)))
        }
        "swirl" | "blades" => {
            let ([arms, phase], twist) = (words.numbers()?, if verb == "swirl" { 9.0 } else { 1.5 });
            let solid = verb == "swirl";
            Box::new(move |place| {
                let (place, out) = (unit(place), unit(place).length());
                let wave = libm::sinf(arms * libm::atan2f(place.y, place.x) + twist * out + TAU * phase);
                (out <= 1.0 && (solid || wave > -0.2)).then_some(Relief {
                    height: 0.0,
                    tone: 0.17 * wave,
                    core: 1.5 - 1.7 * out,
                })
            })
        }
        "flames" => {
            let phase = words.number()?;
            Box::new(move |place| {
                let place = place / size;
                let heat = 1.3 * place.y - 0.25 + 0.45 * noise(place + vec2(0.0, phase), [9, 3], 5);
                (heat > 0.0).then_some(Relief { core: 1.6 * heat - 0.6, ..Relief::default() })
            })
        }
        _ => fail!(words.line, "`{verb}` is not a shape"),
    };
    Ok((bounds, shape))
}

impl Canvas {
    fn apply(&mut self, mut words: Statement, shift: Vec2) -> Result<()> {
        let side = self.texels.width as f32;
        let unit = |(x, y)| vec2(x as f32, y as f32) / side;
        match words.word("a statement")? {
            "repeat" => {
                let [count, x, y] = words.numbers()?;
                for step in 0..count as i32 {
                    self.apply(words.clone(), shift + vec2(x, y) * step as f32)?;
                }
            }
            "tint" => self.tint = words.parse("a column flag")?,
            "grime" => {
                let depth = words.number()? / 100.0;
                for (place, ink) in self.matte_inks() {
                    ink.tone += depth * clouds(unit(place), 1);
                }
            }
            "stain" => {
                let (stain, cover): (Ink, _) = (words.parse("an ink")?, words.number()? / 100.0);
                for (_, ink) in
                    self.matte_inks().filter(|(place, _)| clouds(unit(*place), 2) > 0.6 - 1.2 * cover)
                {
                    *ink = stain.lighter(ink.tone - 0.5);
                }
            }
            "text" => {
                let ([middle, top], ink) = (words.numbers()?, words.parse("an ink")?);
                let letters = lettering(&words.phrase());
                for (x, y) in letters.places().filter(|&place| letters[place]) {
                    self.texels[(middle as i32 - letters.width / 2 + x, top as i32 + y)].ink = Some(ink);
                }
            }
            verb => {
                let ([left, top, width, height], shape) = shape(verb, &mut words)?;
                let ink = words.read("an ink", |word| {
                    if word == "hole" { Some(None) } else { word.parse().ok().map(Some) }
                })?;
                let base = words.number()?;
                for (x, y) in places(width as i32, height as i32) {
                    let Some(relief) = shape(vec2(x as f32, y as f32) + 0.5) else { continue };
                    let ink = ink.map(|ink: Ink| {
                        ink.lighter(relief.tone + if ink.ramp.glows { 0.4 * relief.core - 0.2 } else { 0.0 })
                    });
                    self.texels[((left + shift.x) as i32 + x, (top + shift.y) as i32 + y)] =
                        Texel { ink, height: base + relief.height };
                }
            }
        }
        Ok(())
    }

    fn matte_inks(&mut self) -> impl Iterator<Item = ((i32, i32), &mut Ink)> {
        let texels = self.texels.places().zip(&mut self.texels.items);
        texels.filter_map(|(place, texel)| Some((place, texel.ink.as_mut().filter(|ink| !ink.ramp.glows)?)))
    }

    /// Bevels, shadows, and each lamp's halo.
    fn lit(&self) -> Raster<Option<Ink>> {
        let texels = &self.texels;
        let mut halo = texels.map(|_| 0.0f32);
        for (x, y) in texels.places().filter(|&place| texels[place].ink.is_some_and(|ink| ink.ramp.glows)) {
            for (across, down) in places(2 * HALO + 1, 2 * HALO + 1).map(|(x, y)| (x - HALO, y - HALO)) {
                halo[(x + across, y + down)] +=
                    (HALO * HALO - across * across - down * down).max(0) as f32 / 6000.0;
            }
        }
        Raster::from_fn(texels.width, texels.height, |x, y| {
            let Texel { ink, height } = texels[(x, y)];
            let above = |across, down| (height - texels[(x + across, y + down)].height).clamp(0.0, 1.5);
            let below = |across, down| (texels[(x + across, y + down)].height - height).clamp(0.0, 1.5);
            let bevel = 0.13 * (above(0, -1) - above(0, 1)) + 0.08 * (above(-1, 0) - above(1, 0));
            let shadow = 0.07 * below(0, -1) + 0.04 * (below(-1, -2) + below(-1, 0));
            ink.map(
                |ink| if ink.ramp.glows { ink } else { ink.lighter(bevel - shadow + halo[(x, y)].min(0.2)) },
            )
        })
    }
}

/// Paints every surface, and adds the files that the sources ask for.
pub fn add(data: &mut GameData) -> Result<Surfaces> {
    let (mut canvases, mut surfaces) = (BTreeMap::<_, Canvas>::new(), Surfaces::new());
    let colours = |surface: &Raster<Option<Ink>>| -> Bitmap { surface.map(|ink| ink.map(Ink::colour)) };
    for Block { mut head, body } in SOURCES.into_iter().flat_map(blocks) {
        let (kind, name) = (head.word("a kind")?, head.word("a name")?);
        if kind == "file" {
            let mut textures = Vec::new();
            while head.has_more() {
                textures.push(
                    head.read("a wall", |wall| Some((colours(surfaces.get(wall)?), canvases[wall].tint)))?,
                );
            }
            data.insert(&format!("txts/{name}"), &texture::write_walls(&textures));
            continue;
        }
        let side = if kind == "flat" { FLAT_SIDE } else { TEXTURE_SIDE } as i32;
        let mut canvas = Canvas { texels: Raster::from_fn(side, side, |_, _| Texel::default()), tint: -1 };
        if head.has_more() {
            canvas = head.read("a wall to paint over", |base| canvases.get(base).cloned())?;
        }
        for statement in body {
            canvas.apply(statement, Vec2::ZERO)?;
        }
        surfaces.insert(name, canvas.lit());
        canvases.insert(name, canvas);
        if kind == "flat" {
            data.insert(&format!("txts/{name}"), &texture::write_flat(&colours(&surfaces[name])));
        }
    }
    Ok(surfaces)
}
