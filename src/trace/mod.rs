//! Plays a replay and reports each tick in the format of the original executables' traces.

pub mod games;
#[cfg(any(feature = "bench", not(target_arch = "wasm32")))]
pub(crate) mod likeness;

use std::fmt::Write;

use strum::VariantArray;

use crate::data::{DataError, GameData};
use crate::machine::{Mem, digest};
use crate::render::amiga::{Classic, HEIGHT, WIDTH};
use crate::render::indexed::{Indexed, PANEL_HEIGHT};
use crate::render::{FrameInput, Renderer, Target};
use crate::replay::{Framing, Picture, Replay, Timeline};
use crate::scene::{Precision, Scene};
use crate::world::{Part, layout};

/// Traces one level of a replay.
pub struct Tracer {
    timeline: Timeline,
    picture: Picture,
    scene: Scene,
    classic: Classic,
    indexed: Indexed,
    screen: Vec<u32>,
}

impl Tracer {
    /// One tracer for each of the replay's levels.
    pub fn each_level(data: &GameData, replay: &Replay) -> impl Iterator<Item = Result<Self, DataError>> {
        replay.recordings.iter().map(|recording| {
            let mut timeline = Timeline::new(Mem::new(), data, recording.clone())?;
            timeline.set_ticks_per_frame(replay.picture.every);
            let scene = Scene::new(timeline.world(), Precision::Original);
            let (picture, screen) = (replay.picture, vec![0; WIDTH * HEIGHT]);
            let mut classic = Classic::default();
            (classic.options.view, classic.options.surfaces) = (picture.view, picture.surfaces);
            let mut indexed = Indexed::default();
            indexed.options.surfaces = picture.surfaces;
            Ok(Self { timeline, picture, scene, classic, indexed, screen })
        })
    }

    /// The whole trace of a replay.
    pub fn trace(data: &GameData, replay: &Replay) -> Result<Vec<String>, DataError> {
        let mut lines = Vec::new();
        for tracer in Self::each_level(data, replay) {
            let mut tracer = tracer?;
            lines.extend(std::iter::from_fn(|| tracer.next_line()));
            lines.push(tracer.end_line());
        }
        Ok(lines)
    }

    /// Ticks run so far.
    pub fn tick(&self) -> u32 {
        self.timeline.tick()
    }

    /// Runs a tick, and returns `TICK RANDOM OBJECTS GORE ZONES FRAME SOUNDS`.
    pub fn next_line(&mut self) -> Option<String> {
        self.next_line_with(Self::draw)
    }

    /// The same, with any drawing done by `draw`, which can time it.
    pub fn next_line_with(&mut self, draw: impl FnOnce(&mut Self)) -> Option<String> {
        if self.timeline.world().state.finished.is_some() || !self.timeline.step() {
            return None;
        }
        let frame = self.tick().is_multiple_of(self.picture.every).then(|| {
            draw(self);
            format!("{:08x}", digest::of(&self.frame_bytes()))
        });
        let world = self.timeline.world();
        let [random, objects, gore, zones] =
            std::array::from_fn(|part| world.digest(&[Part::VARIANTS[part]]));
        let sounds = world
            .sounds
            .iter()
            .map(|call| format!("{}:{}:{}", <&str>::from(call.sound), call.volume, call.priority));
        let sounds = sounds.reduce(|all, sound| all + "," + &sound);
        let [frame, sounds] = [frame, sounds].map(|column| column.unwrap_or_else(|| "-".to_owned()));
        Some(format!("{} {random:08x} {objects:08x} {gore:08x} {zones:08x} {frame} {sounds}", self.tick()))
    }

    /// What a trace digests of a frame: [`Self::view`] as big-endian `0RGB` words, or for the later engine as
    /// places in its palette.
    pub fn frame_bytes(&self) -> Vec<u8> {
        let world = self.timeline.world();
        if world.art.indexed.is_some() {
            return self.indexed.indices(world.players().len(), self.picture.framing == Framing::Panel);
        }
        let mut words = Vec::with_capacity(WIDTH * HEIGHT);
        words.extend(self.view().1.into_iter().map(|pixel| to_word(pixel).to_be_bytes()));
        words.into_flattened()
    }

    /// The level, for a benchmark to seek in or to turn the player in.
    #[cfg(any(feature = "bench", not(target_arch = "wasm32")))]
    pub(crate) fn timeline(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    /// `end FINISHED`.
    pub fn end_line(&self) -> String {
        format!("end {}", self.timeline.world().state.finished.map_or(0, |outcome| outcome as u8))
    }

    /// Draws the windows onto the RGBA screen, by the same calls as the game.
    pub fn draw(&mut self) {
        let world = self.timeline.world();
        self.scene.capture(world, Precision::Original);
        let target = Target { width: WIDTH, height: HEIGHT, surface: &mut self.screen[..] };
        let renderer: &mut dyn Renderer =
            if world.art.indexed.is_some() { &mut self.indexed } else { &mut self.classic };
        renderer.draw(&FrameInput::new(&self.scene, &world.art), target);
    }

    /// The width and the RGBA pixels of the windows last drawn, read back off the screen.
    pub fn view(&self) -> (usize, Vec<u32>) {
        let windows = self.timeline.world().players().len();
        if self.timeline.world().art.indexed.is_some() {
            let panel = if self.picture.framing == Framing::Panel { PANEL_HEIGHT } else { 0 };
            let views = (0..windows).map(|number| self.indexed.window(number, windows, [WIDTH, HEIGHT]));
            let rows =
                views.flat_map(|view| &self.screen[view.top * WIDTH..][..(view.height + panel) * WIDTH]);
            return (WIDTH, rows.copied().collect());
        }
        let (lens, at) = self.classic.options.layout(0, windows, [WIDTH, HEIGHT]);
        let rows = self.screen.chunks(WIDTH).skip(at.top).step_by(at.zoom).take(lens.height * windows);
        let mut pixels = Vec::with_capacity(WIDTH * HEIGHT);
        for row in rows {
            pixels.extend((0..lens.width).map(|x| row[at.left + x * at.zoom]));
        }
        (lens.width, pixels)
    }

    /// Every digested record, as the oracle's `--dump` prints it.
    pub fn dump(&self) -> String {
        let mut out = String::new();
        for &part in Part::VARIANTS {
            let mut number = 0;
            self.timeline.world().visit(part, |record| {
                _ = write!(out, "# {} {number}", <&str>::from(part));
                for (offset, &word) in (0..).step_by(2).zip(record.as_chunks().0) {
                    let word = u16::from_be_bytes(word);
                    _ = match layout::DIGESTED.iter().rfind(|field| field.1 == offset) {
                        _ if part != Part::Objects => write!(out, " {word:04x}"),
                        _ if word == 0 => Ok(()),
                        Some((name, _)) => write!(out, " {name}={word:04x}"),
                        None => write!(out, " +{offset}={word:04x}"),
                    };
                }
                out.push('\n');
                number += 1;
            });
        }
        out
    }
}

/// Back to `0RGB`. A pixel that no such word gives becomes one that the original never has.
fn to_word(pixel: u32) -> u16 {
    let [red, green, blue, _] = pixel.to_ne_bytes();
    let word = u16::from_be_bytes([red >> 4, green & 0xf0 | blue >> 4]);
    if crate::art::rgba(word) == pixel { word } else { u16::MAX }
}

#[cfg(test)]
mod proof;
