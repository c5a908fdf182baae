//! Goes over a window as the exact rasterisers draw it, and notes what each pixel shows.

use std::cmp::Reverse;

use super::columns::{Cast, Strip, cast, stray_carry};
use super::sprites::{Billboard, DECAL_SCALE, Picture};
use super::walls::Walls;
use super::{Engine, Frame, HEIGHT, WIDTH};
use crate::art::Image;
use crate::machine::Fixed;
use crate::render::labels::{CEILING, DECAL, FAR, FIRST_OBJECT, FIRST_WALL, FLOOR, Pane};
use crate::scene::Style;

/// What is laid over the solid walls and the flats.
enum Layer<'a> {
    /// In that column.
    SeeThrough(usize, Strip),
    Sprite(Billboard, &'a Image),
}

pub fn label<E: Engine>(frame: &Frame<E>, player: usize, pane: &mut Pane) {
    for (label, y) in [(FLOOR, 0), (CEILING, -255)] {
        for (row, depth) in frame.eye.flat_rows(y) {
            pane.fill(0..frame.eye.lens.width, row, label, depth);
        }
    }
    let mut layers = Vec::new();
    let wall_depths = label_solid_walls(frame, pane, &mut layers);
    // The order of `sprites::sort_key`: at one depth the latest strip goes first, and the latest sprite last.
    layers.reverse();
    layers.extend(sprites(frame, player));
    let mut order: Vec<_> =
        (0_u32..).zip(&layers).map(|(place, (_, layer))| (Reverse(layer.depth()), place)).collect();
    order.sort_unstable();
    for (label, layer) in order.into_iter().map(|(_, place)| &layers[place as usize]) {
        match *layer {
            Layer::SeeThrough(x, strip) => label_strip(frame, x, strip, *label, pane),
            Layer::Sprite(sprite, image) => {
                _ = label_sprite(frame, sprite, image, &wall_depths, *label, pane)
            }
        }
    }
}

impl Layer<'_> {
    fn depth(&self) -> u16 {
        match self {
            Self::SeeThrough(_, strip) => strip.depth,
            Self::Sprite(sprite, _) => sprite.depth,
        }
    }
}

/// Returns each column's depth, and adds the see-through walls in front of it to `layers`.
fn label_solid_walls<E: Engine>(
    frame: &Frame<E>,
    pane: &mut Pane,
    layers: &mut Vec<(u16, Layer)>,
) -> [u16; WIDTH] {
    let (mut walls, mut depths, lens) = (Walls::default(), [FAR; WIDTH], frame.eye.lens);
    let walls = walls.nearest_first(frame);
    for (x, &ray) in E::rays(lens)[..lens.width].iter().enumerate() {
        let from_middle = x as i32 - frame.eye.half_width;
        for wall in walls.iter().filter(|wall| (wall.first.into()..=wall.last.into()).contains(&from_middle))
        {
            let (strip, label) = match cast::<E>(wall, ray) {
                Cast::Miss => continue,
                Cast::TooFar => break,
                Cast::Hit(along, eighths) => {
                    (Strip::new(frame, wall, along, eighths), FIRST_WALL + wall.zone)
                }
            };
            if strip.is_see_through(frame.art) {
                layers.push((label, Layer::SeeThrough(x, strip)));
                continue;
            }
            label_strip(frame, x, strip, label, pane);
            depths[x] = strip.depth;
            break;
        }
    }
    depths
}

fn label_strip<E: Engine>(frame: &Frame<E>, x: usize, strip: Strip, label: u16, pane: &mut Pane) {
    // Of a column that holds its rows' numbers, the span is the rows that the strip covers.
    let mut column: [u16; HEIGHT] = std::array::from_fn(|y| y as u16);
    let Some((rows, start, step)) = strip.span::<E>(&frame.eye, &mut column[..frame.eye.lens.height]) else {
        return;
    };
    let (mut sampler, is_solid) = (strip.sampler(frame, start, step), !strip.is_see_through(frame.art));
    for &mut y in rows {
        if is_solid || sampler.next().0 != 0 {
            pane.put(x, y.into(), label, strip.depth);
        }
    }
}

fn sprites<'a, E>(frame: &Frame<'a, E>, player: usize) -> impl Iterator<Item = (u16, Layer<'a>)> {
    let things = (FIRST_OBJECT..).zip(&frame.scene.objects);
    let things =
        things.filter(move |(_, thing)| thing.player != Some(player as u8)).filter_map(|(label, thing)| {
            let sprite = Billboard::new(&frame.eye, [thing.x, thing.y, thing.z], thing.scale, thing.style)?;
            Some((label, Layer::Sprite(sprite, Picture::of(frame, thing).image(frame.art)?)))
        });
    let decals = frame.scene.decals.iter().filter_map(|decal| {
        let sprite = Billboard::new(&frame.eye, [decal.x, Fixed::ZERO, decal.z], DECAL_SCALE, Style::Solid)?;
        Some((DECAL, Layer::Sprite(sprite, &frame.art[decal.image])))
    });
    things.chain(decals)
}

fn label_sprite<E: Engine>(
    frame: &Frame<E>,
    sprite: Billboard,
    image: &Image,
    wall_depths: &[u16],
    label: u16,
    pane: &mut Pane,
) -> Option<()> {
    let [across, down] = sprite.extents(frame, image)?;
    let carry = if E::has_stray_carry(sprite.style) { stray_carry(down.start, down.step) } else { 0 };
    let shows_hidden = frame.eye.camera.thermo && sprite.style == Style::Solid;
    for (count, x) in (0..).zip(across.pixels).filter(|&(_, x)| shows_hidden || sprite.depth < wall_depths[x])
    {
        let source = ((across.start + count * across.step) >> 16) as usize;
        let texels = image.texels.chunks(image.height.index()).nth(source)?;
        for (count, y) in (0..).zip(down.pixels.clone()) {
            let row = (down.start + carry + count * down.step) >> 16;
            if texels.get(row as usize).is_some_and(|&texel| texel != 0) {
                pane.put(x, y, label, sprite.depth);
            }
        }
    }
    Some(())
}
