//! Sprites and see-through walls, drawn from the farthest to the nearest (`drawshapes`).

use std::ops::Range;

use super::columns::{Depths, Strip, stray_carry};
use super::eye::Eye;
use super::raster::Raster;
use super::stencil::Stencil;
use super::{Engine, Frame, Strays, WIDTH};
use crate::art::{Art, Image, ImageId, SpriteId};
use crate::machine::tables::{DARKNESS, MAX_DEPTH};
use crate::machine::{Fixed, Word, divide_or_keep};
use crate::render::gun::Shape;
use crate::scene::{Style, Thing};

/// More than a strip of every wall in every column.
const MAX_ITEMS: u32 = 1 << 19;
pub const DECAL_SCALE: i16 = 0x200;

pub struct Queue {
    items: Vec<Item>,
    /// Each item's [`sort_key`].
    order: Vec<u32>,
    stencil: Stencil,
}

#[derive(Clone, Copy)]
enum Item {
    Sprite(Picture, Billboard),
    Strip(usize, Strip),
}

#[derive(Clone, Copy)]
pub(super) enum Picture {
    Image(ImageId),
    /// The number of an image that the sprite lacks.
    Phantom(SpriteId, usize),
}

/// A sprite in view space.
#[derive(Clone, Copy)]
pub(super) struct Billboard {
    right: Word,
    down: Word,
    pub depth: u16,
    scale: Word,
    pub style: Style,
}

/// A sprite's extent on one axis of the screen, with the texel position of the first pixel and the step.
pub(super) struct Extent {
    pub pixels: Range<usize>,
    pub start: u32,
    pub step: u32,
}

/// Farthest first. At one depth strips go first, the latest first, and then sprites as they came: `place` is
/// the place in the queue, with its bits flipped for a strip.
fn sort_key(depth: u16, place: i32) -> u32 {
    (MAX_DEPTH as u32 - 1 - u32::from(depth)) * 2 * MAX_ITEMS + MAX_ITEMS.wrapping_add_signed(place)
}

impl Default for Queue {
    fn default() -> Self {
        const ROOM: usize = 8 * WIDTH;
        Self { items: Vec::with_capacity(ROOM), order: Vec::with_capacity(ROOM), stencil: Stencil::default() }
    }
}

impl Queue {
    /// Starts a frame with the objects and decals in front of the camera (`calcscene`).
    pub fn collect<E>(&mut self, frame: &Frame<E>, player: usize) {
        self.items.clear();
        self.order.clear();
        for thing in frame.scene.objects.iter().filter(|thing| thing.player != Some(player as u8)) {
            let image = || Picture::of(frame, thing);
            self.add_sprite(frame, [thing.x, thing.y, thing.z], image, thing.scale, thing.style);
        }
        for decal in &frame.scene.decals {
            self.add_sprite(
                frame,
                [decal.x, Fixed::ZERO, decal.z],
                || Picture::Image(decal.image),
                DECAL_SCALE,
                Style::Solid,
            );
        }
    }

    fn add_sprite<E>(
        &mut self,
        frame: &Frame<E>,
        place: [Fixed; 3],
        image: impl Fn() -> Picture,
        scale: i16,
        style: Style,
    ) {
        if let Some(sprite) = Billboard::new(&frame.eye, place, scale, style) {
            self.order.push(sort_key(sprite.depth, self.items.len() as i32));
            self.items.push(Item::Sprite(image(), sprite));
        }
    }

    pub fn add_strip(&mut self, x: usize, strip: Strip) {
        self.order.push(sort_key(strip.depth, !(self.items.len() as i32)));
        self.items.push(Item::Strip(x, strip));
    }

    pub fn draw<E: Engine>(&mut self, frame: &Frame<E>, depths: &Depths, raster: &mut Raster) {
        self.order.sort_unstable();
        for &key in &self.order {
            let place = (key % (2 * MAX_ITEMS)).cast_signed() - MAX_ITEMS.cast_signed();
            match self.items[place.max(!place) as usize] {
                Item::Sprite(picture, sprite) => {
                    if let Some(image) = picture.image(frame.art) {
                        sprite.draw(frame, (image, sprite.depth), depths, &mut self.stencil, raster);
                    }
                }
                Item::Strip(x, strip) => strip.draw_see_through(frame, raster.column(x)),
            }
        }
    }

    /// Draws a part of the gun, which is lit and hidden as if it were at the nearest depth (`drawgunshape`).
    pub fn draw_held<E: Engine>(
        &mut self,
        frame: &Frame<E>,
        shape: &Shape,
        depths: &Depths,
        raster: &mut Raster,
    ) {
        let &Shape { image, right, down, depth, scale, style } = shape;
        Billboard { right, down, depth, scale, style }.draw(
            frame,
            (image, 1),
            depths,
            &mut self.stencil,
            raster,
        );
    }
}

impl Picture {
    #[inline(always)]
    pub(super) fn of<E>(frame: &Frame<E>, thing: &Thing) -> Self {
        let (sprite, number) = (&frame.art[thing.sprite], thing.image_number(frame.eye.camera));
        if frame.eye.lens.shows_phantoms && !sprite.has_image(number) {
            return Self::Phantom(thing.sprite, number);
        }
        Self::Image(sprite.image(number))
    }

    #[inline(always)]
    pub(super) fn image(self, art: &Art) -> Option<&Image> {
        match self {
            Self::Image(image) => Some(&art[image]),
            Self::Phantom(sprite, number) => art[sprite].phantom(number),
        }
    }
}

impl Billboard {
    /// `None` unless it is in front of the camera, and in sight.
    #[inline(always)]
    pub(super) fn new(eye: &Eye, [x, y, z]: [Fixed; 3], scale: i16, style: Style) -> Option<Self> {
        let [right, depth] = eye.view([x, z]).map(Fixed::whole);
        let (down, scale) = (eye.below(y).whole(), scale.into());
        (1..MAX_DEPTH).contains(&depth.index()).then_some(Self {
            right,
            down,
            depth: depth.unsigned(),
            scale,
            style,
        })
    }

    /// Across and down.
    #[inline(always)]
    pub(super) fn extents<E: Engine>(&self, frame: &Frame<E>, image: &Image) -> Option<[Extent; 2]> {
        let (eye, strays) = (&frame.eye, frame.eye.lens.strays);
        let (across, down) =
            ([self.right, image.handle_x, image.width], [self.down, image.handle_y, image.height]);
        Some([
            self.extent(frame, across, eye.half_width, strays != Strays::Flash)?,
            self.extent(frame, down, eye.half_height, strays == Strays::Skip)?,
        ])
    }

    /// `None` if none of it is on the screen. An overflow goes unnoticed unless the axis is `guarded`.
    fn extent<E: Engine>(
        &self,
        frame: &Frame<E>,
        [offset, handle, texels]: [Word; 3],
        half: i32,
        guarded: bool,
    ) -> Option<Extent> {
        let (eye, depth) = (&frame.eye, i32::from(self.depth));
        let corner = i32::from(offset.get()) - ((handle * self.scale).get() >> 8);
        let first =
            i32::from(if guarded { eye.try_project(corner, depth)? } else { eye.project(corner, depth) });
        let size = i32::from(divide_or_keep(E::magnify_sprite(eye, texels * self.scale), depth));
        if first >= half || size <= 0 || first + size <= -half {
            return None;
        }
        let (first, step) = (first + half, (u32::from(texels.unsigned()) << 16) / size.cast_unsigned());
        let start = if first < 0 { step * first.unsigned_abs() } else { step / 2 };
        Some(Extent { pixels: first.max(0) as usize..(first + size).min(2 * half) as usize, start, step })
    }

    /// `distance` is the depth that shades it, and that walls hide it by.
    fn draw<E: Engine>(
        &self,
        frame: &Frame<E>,
        (image, distance): (&Image, u16),
        depths: &Depths,
        stencil: &mut Stencil,
        raster: &mut Raster,
    ) -> Option<()> {
        let (eye, engine) = (&frame.eye, &frame.engine);
        let (texels, [across, down]) = (&image.texels[..], self.extents(frame, image)?);
        let shade = &frame.shades[usize::from(DARKNESS[usize::from(distance)])];
        let carry = if E::has_stray_carry(self.style) { stray_carry(down.start, down.step) } else { 0 };
        let shows_hidden = eye.camera.thermo && self.style == Style::Solid;

        let mut cut = None;
        for (count, x) in (0..).zip(across.pixels) {
            let hidden = distance >= depths.of_walls[x];
            if hidden && !shows_hidden {
                continue;
            }
            let source = ((across.start + count * across.step) >> 16) as usize;
            if cut.is_none() {
                stencil.start(shade, down.pixels.clone(), down.start + carry, down.step);
            }
            if cut.replace(source) != Some(source) {
                stencil.cut(&texels[source * image.height.index()..][..image.height.index()]);
            }
            let column = &mut raster.columns()[x];
            match self.style {
                Style::Solid if hidden => stencil.paint(column, |_, colours| engine.thermal(colours)),
                Style::Solid => stencil.paint(column, |_, colours| colours),
                Style::Translucent => stencil.paint(column, |old, colours| engine.blend(old, colours)),
                Style::Shadow => stencil.paint(column, |old, _| engine.darken(old)),
            }
        }
        Some(())
    }
}
