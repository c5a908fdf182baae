//! The title and the story's pictures: a hall of the game's own walls, figures in it, and lettering.
//!
//! sources/pictures.txt lists the statements.

use glam::{Vec3, vec2, vec3};

use super::ink::{Ink, channels};
use super::model::Models;
use super::solid::{Drawing, Form, Solid};
use super::surface::Surfaces;
use crate::data::{Files, GameData};
use crate::formats::picture;
use crate::formats::raster::{Raster, places};
use crate::mapkit::lettering::lettering;
use crate::mapkit::source::{Block, Result, Statement, blocks, fail};

const WIDTH: i32 = 320;
const HEIGHT: i32 = 240;
/// The rows of the title that `gloombrush` covers.
const BRUSH_ROWS: std::ops::Range<usize> = 168..234;
/// The game puts the font's colours below this number.
const FIRST_COLOUR: usize = 16;
const COLOURS: usize = 128;

const FOCAL_LENGTH: f32 = 170.0;
const HORIZON: f32 = 116.0;
const EYE_HEIGHT: f32 = 96.0;
/// A wall's height, and the width of one texture.
const WALL: f32 = 256.0;
/// Bloom is worked out at this fraction of the size.
const BLOOM_CELL: i32 = 4;

#[derive(Clone, Copy, Default)]
struct Pixel {
    colour: Vec3,
    /// The light that it spills on its neighbours.
    glow: Vec3,
}

impl Pixel {
    fn new(ink: Ink, light: Vec3) -> Self {
        let colour = ink.light();
        if ink.ramp.glows {
            Self { colour, glow: colour }
        } else {
            Self { colour: colour * light, glow: Vec3::ZERO }
        }
    }
}

/// What pictures are made of.
#[derive(Default)]
pub struct Props {
    pub surfaces: Surfaces,
    pub models: Models,
}

#[derive(Clone)]
struct Stage {
    pixels: Raster<Pixel>,
    /// Each lamp's place and colour.
    lamps: Vec<(Vec3, Vec3)>,
}

fn project(place: Vec3) -> (i32, i32) {
    let scale = FOCAL_LENGTH / place.z;
    (WIDTH / 2 + (place.x * scale) as i32, (HORIZON + (EYE_HEIGHT - place.y) * scale) as i32)
}

impl Stage {
    fn apply(&mut self, mut words: Statement, props: &Props) -> Result<()> {
        match words.word("a statement")? {
            "lamp" => {
                let (place, ink, power): (_, Ink, _) =
                    (words.numbers()?, words.parse("an ink")?, words.number()?);
                self.lamps.push((Vec3::from(place), ink.light() * power));
            }
            "hall" => {
                let [half_width, length] = words.numbers()?;
                let mut surfaces = Vec::new();
                while words.has_more() {
                    surfaces.push(words.read("a surface", |name| props.surfaces.get(name))?);
                }
                self.hall(half_width, length, &surfaces);
            }
            "stars" => self.stars(words.parse("an ink")?),
            "figure" => {
                let model = words.read("a model", |name| props.models.get(name))?;
                let [frame, yaw, size, x, y, z] = words.numbers()?;
                let scale = size * FOCAL_LENGTH / z;
                let drawing =
                    Drawing::of(&model.pose(frame as usize, yaw, scale), (scale * 0.6).max(1.0) as i32);
                self.shadow(project(vec3(x, 0.0, z)), 0.55 * drawing.inks.width as f32);
                self.paste(
                    &drawing,
                    project(vec3(x, y, z)),
                    (self.light(vec3(x, y + 90.0, z - 60.0)) + 0.45).min(Vec3::splat(1.25)),
                );
            }
            "neon" => {
                let ([top, scale], ink) = (words.numbers()?, words.parse("an ink")?);
                let tubes = neon(&lettering(&words.phrase()), scale, ink);
                self.paste(&Drawing::of(&tubes, 1), (WIDTH / 2, top as i32), Vec3::ONE);
            }
            "text" => {
                let ([middle, top], ink): (_, Ink) = (words.numbers()?, words.parse("an ink")?);
                let letters = lettering(&words.phrase());
                for (shift, colour) in [(1, Vec3::ZERO), (0, ink.light())] {
                    for (x, y) in letters.places().filter(|&place| letters[place]) {
                        self.pixels
                            [(middle as i32 - letters.width / 2 + x + shift, top as i32 + y + shift)] =
                            Pixel { colour, glow: Vec3::ZERO };
                    }
                }
            }
            "shade" => {
                let [top, rows] = words.numbers()?.map(|number| number as i32);
                for (x, y) in places(WIDTH, rows) {
                    let kept = 1.0 - 0.8 * ((y + 1).min(rows - y) as f32 / 8.0).min(1.0);
                    if let Some(pixel) = self.pixels.get_mut(x, top + y) {
                        *pixel = Pixel { colour: pixel.colour * kept, glow: pixel.glow * kept };
                    }
                }
            }
            verb => fail!(words.line, "`{verb}` is not a statement"),
        }
        Ok(())
    }

    fn light(&self, place: Vec3) -> Vec3 {
        let lamps =
            self.lamps.iter().map(|&(lamp, colour)| colour / (1.0 + lamp.distance_squared(place) / 30_000.0));
        lamps.sum::<Vec3>() + vec3(0.06, 0.08, 0.13)
    }

    /// `surfaces` are the floor, the ceiling, the far wall, and the side walls in turn.
    fn hall(&mut self, half_width: f32, length: f32, surfaces: &[&Raster<Option<Ink>>]) {
        let [floor, ceiling, end, sides @ ..] = surfaces else { return };
        for (x, y) in self.pixels.places() {
            let ray =
                vec3((x - WIDTH / 2) as f32 + 0.5, HORIZON - y as f32 - 0.5, FOCAL_LENGTH) / FOCAL_LENGTH;
            let to_flat = if ray.y < 0.0 { -EYE_HEIGHT } else { WALL - EYE_HEIGHT } / ray.y;
            let depth = to_flat.min(half_width / ray.x.abs()).min(length);
            let place = ray * depth + Vec3::Y * EYE_HEIGHT;
            let (surface, texel) = if depth == to_flat {
                (if ray.y < 0.0 { floor } else { ceiling }, vec2(place.x + 64.0, place.z))
            } else if depth == length {
                (end, vec2(place.x + WALL / 2.0, WALL - place.y) / 4.0)
            } else {
                (&sides[(place.z / WALL) as usize % sides.len()], vec2(place.z, WALL - place.y) / 4.0)
            };
            let Some(ink) = surface[(texel.x.floor() as i32, texel.y.floor() as i32)] else { continue };
            let (pixel, fog) = (Pixel::new(ink, self.light(place)), (1.25 - depth / 1400.0).clamp(0.0, 1.0));
            self.pixels[(x, y)] = Pixel { colour: pixel.colour * fog, glow: pixel.glow * fog * 0.6 };
        }
    }

    /// Motes of light, over a haze that rises from the bottom.
    fn stars(&mut self, ink: Ink) {
        let mut random = fastrand::Rng::with_seed(7);
        for (x, y) in self.pixels.places() {
            let haze =
                (1.0 - vec2((x - WIDTH / 2) as f32 / 260.0, (y - 215) as f32 / 190.0).length()).max(0.0);
            let pixel = &mut self.pixels[(x, y)];
            pixel.colour += Ink { tone: 0.1, ..ink }.light() * haze * haze * 0.7;
            if random.f32() < 0.001 + 0.008 * haze {
                *pixel = Pixel::new(ink.lighter(0.7 * random.f32() - 0.6), Vec3::ONE);
            }
        }
    }

    fn shadow(&mut self, (middle, ground): (i32, i32), radius: f32) {
        for (x, y) in self.pixels.places() {
            let out =
                vec2((x - middle) as f32, 5.0 * (y - ground) as f32).length_squared() / (radius * radius);
            self.pixels[(x, y)].colour *= (0.3 + 0.7 * out).min(1.0);
        }
    }

    fn paste(&mut self, drawing: &Drawing, (left, top): (i32, i32), light: Vec3) {
        for (x, y) in drawing.inks.places() {
            let pixel = self.pixels.get_mut(left + x - drawing.origin[0], top + y - drawing.origin[1]);
            if let (Some(pixel), Some(ink)) = (pixel, drawing.inks[(x, y)]) {
                *pixel = Pixel::new(ink, light);
            }
        }
    }

    /// The picture with its bloom, dithered to `0RGB` words.
    fn develop(&self) -> Vec<u16> {
        let mut bloom = Raster::from_fn(WIDTH / BLOOM_CELL, HEIGHT / BLOOM_CELL, |x, y| {
            let cell = places(BLOOM_CELL, BLOOM_CELL)
                .map(|(across, down)| self.pixels[(x * BLOOM_CELL + across, y * BLOOM_CELL + down)].glow);
            cell.sum::<Vec3>() / (BLOOM_CELL * BLOOM_CELL) as f32
        });
        for (across, down) in [(1, 0), (0, 1), (1, 0), (0, 1)] {
            let near = |x, y| {
                (-2..=2).filter_map(|step| bloom.get(x + step * across, y + step * down)).sum::<Vec3>()
            };
            bloom = Raster::from_fn(bloom.width, bloom.height, |x, y| near(x, y) / 5.0);
        }
        let develop = |(x, y): (i32, i32)| {
            let cell = |x: i32, y: i32| {
                bloom.get(x.div_euclid(BLOOM_CELL), y.div_euclid(BLOOM_CELL)).copied().unwrap_or_default()
            };
            let spill =
                (cell(x - 1, y - 1) + cell(x + 1, y - 1) + cell(x - 1, y + 1) + cell(x + 1, y + 1)) / 4.0;
            let Pixel { colour, glow } = self.pixels[(x, y)];
            let colour = if glow == Vec3::ZERO { colour + spill * 0.9 } else { colour };
            let threshold = [[0.125, 0.625], [0.875, 0.375]][y as usize % 2][x as usize % 2];
            (colour * 15.0 + threshold)
                .to_array()
                .iter()
                .fold(0, |word, &channel| word << 4 | (channel as u16).min(15))
        };
        self.pixels.places().map(develop).collect()
    }
}

/// Joins neighbouring dots of lettering with tubes, centred below the origin.
fn neon(letters: &Raster<bool>, scale: f32, ink: Ink) -> Vec<Solid> {
    let inked = |x, y| letters.get(x, y) == Some(&true);
    let mut tubes = Vec::new();
    for (x, y) in letters.places().filter(|&place| letters[place]) {
        for (across, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let cuts_a_corner = across * down != 0 && (inked(x + across, y) || inked(x, y + down));
            if inked(x + across, y + down) && !cuts_a_corner {
                let form = Form::Rod(vec3(across as f32, -down as f32, 0.0) * scale, [0.56 * scale; 2]);
                let centre = vec3(x as f32 - (letters.width - 1) as f32 / 2.0, -y as f32 - 0.5, 0.0) * scale;
                tubes.push(Solid { form, centre, ink: ink.lighter(0.12 - 0.05 * y as f32) });
            }
        }
    }
    tubes
}

/// Chooses a palette, each time adding the colour that is worst served, and numbers the pixels by it.
fn reduce(pixels: &[u16]) -> (Vec<u16>, Vec<u8>) {
    let mut counts = vec![0u32; 4096];
    for &colour in pixels {
        counts[usize::from(colour)] += 1;
    }
    let used: Vec<u16> = (0..4096).filter(|&colour| counts[usize::from(colour)] > 0).collect();
    // For each colour, how far away the nearest in the palette is, and its number.
    let mut nearest = vec![(f32::MAX, 0); 4096];
    let mut palette = vec![0; FIRST_COLOUR];
    let mut next = 0;
    while palette.len() < COLOURS {
        for &colour in &used {
            let (distance, known) =
                (channels(colour).distance_squared(channels(next)), &mut nearest[usize::from(colour)]);
            if distance < known.0 {
                *known = (distance, palette.len() as u8);
            }
        }
        palette.push(next);
        let harm = |colour: &&u16| nearest[usize::from(**colour)].0 * counts[usize::from(**colour)] as f32;
        next = used.iter().max_by(|a, b| harm(a).total_cmp(&harm(b))).copied().unwrap_or(0);
    }
    (palette, pixels.iter().map(|&colour| nearest[usize::from(colour)].1).collect())
}

/// Adds the pictures of a source. One named `title` needs a `gloombrush` after it, painted over it.
pub fn add(data: &mut GameData, source: &str, props: &Props) -> Result<()> {
    let width = WIDTH as usize;
    let empty = Stage { pixels: Raster::from_fn(WIDTH, HEIGHT, |_, _| Pixel::default()), lamps: Vec::new() };
    let mut title = empty.clone();
    for Block { mut head, body } in blocks(source) {
        let name = head.word("a file's name")?;
        let mut stage = if name == "gloombrush" { title.clone() } else { empty.clone() };
        for statement in body {
            stage.apply(statement, props)?;
        }
        match name {
            "title" => title = stage,
            "gloombrush" => {
                let brush = &stage.develop()[BRUSH_ROWS.start * width..BRUSH_ROWS.end * width];
                let (palette, numbers) = reduce(&[&title.develop(), brush].concat());
                let (title, brush) = numbers.split_at(width * HEIGHT as usize);
                data.insert("title", &picture::write(width, title));
                data.insert("title.pal", &picture::write_colours(&palette));
                data.insert(name, &picture::write(width, brush));
            }
            _ => {
                let (palette, numbers) = reduce(&stage.develop());
                data.insert(name, &picture::write(width, &numbers));
                data.insert(&format!("{name}.pal"), &picture::write_colours(&palette));
            }
        }
    }
    Ok(())
}
