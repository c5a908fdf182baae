//! The guide's pictures, from the game's own files.

use super::{Basic, Gauge, Topic};
use crate::art::{Image, Loader, PANEL_BACKGROUND, Tint, rgba};
use crate::edition::{Edition, Figure, Message};
use crate::formats::map::{Action, Map};
use crate::formats::texture::{TEXTURE_SIDE, TEXTURES_PER_FILE};
use crate::render::Window;
use crate::render::amiga::WIDTH;
use crate::render::indexed::{PANEL_HEIGHT, lay_out_panel};
use crate::scene::HudState;
use crate::textures::{self, Original};
use crate::ui::assets::Assets;
use crate::ui::campaign::CampaignLevel;
use crate::ui::canvas::Canvas;
use crate::ui::hud::Hud;
use crate::world::Placed;

/// The rows that the HUD or the panel is shown in, with room to mark a part of it.
const STRIP_HEIGHT: usize = 32;
const STRIP_TOP: usize = 4;
const WALL_GAP: usize = 8;
const MARK: u32 = rgba(0xfd3);

/// A topic's picture, on a clear canvas of its own size. `None` if its file cannot be read.
pub fn picture(topic: Topic, assets: &Assets, edition: &Edition) -> Option<Canvas> {
    let placed = match topic {
        Topic::Gauge(gauge) => return strip(gauge, assets, edition),
        Topic::Basic(Basic::Goal | Basic::Map | Basic::Dying) => Placed::Figure(Figure::Player),
        Topic::Basic(Basic::Doors) => return door_and_switch(assets),
        Topic::Basic(Basic::Fighting) => Placed::Figure(Figure::Marine),
        Topic::Weapon(number) => Placed::Weapon(number),
        Topic::Boost | Topic::Mega => Placed::Weapon(0),
        Topic::Health => Placed::Health,
        Topic::Thermo => Placed::Thermo,
        Topic::Invisibility => Placed::Invisibility,
        Topic::Hyper => Placed::Hyper,
        Topic::Bounce => Placed::Bounce,
        Topic::Monster(figure) => Placed::Figure(figure),
    };
    let mut loader = Loader::new(&assets.data);
    let image = placed.load_image(&mut loader, edition).ok()?;
    let copies = match topic {
        Topic::Boost => 2,
        Topic::Mega => 6,
        _ => 1,
    };
    let width = image.width.index().max(1);
    let mut canvas = clear(copies * width, image.height.index().max(1));
    for copy in 0..copies {
        put(&mut canvas, &image, &loader.shades()[Tint::Normal as usize][0], [copy * width, 0]);
    }
    Some(canvas)
}

fn clear(width: usize, height: usize) -> Canvas {
    let mut canvas = Canvas::new(width, height);
    canvas.pixels.fill(0);
    canvas
}

fn put(canvas: &mut Canvas, image: &Image, colours: &[u16; 256], [left, top]: [usize; 2]) {
    for (x, column) in (left..canvas.width).zip(image.texels.chunks(image.height.index().max(1))) {
        for (y, &texel) in (top..canvas.height).zip(column).filter(|&(_, &texel)| texel != 0) {
            canvas.pixels[y * canvas.width + x] = rgba(colours[usize::from(texel)]);
        }
    }
}

/// The walls that the campaign's first door and first switch have.
fn door_and_switch(assets: &Assets) -> Option<Canvas> {
    let files = &assets.edition.files;
    let load = |level: &CampaignLevel| assets.data.load(&files.map_file(&level.map), Map::parse).ok();
    let first = |is_switch: bool| {
        assets.campaign.levels.iter().filter_map(load).find_map(|map| {
            let wall = map.events[1..].iter().flatten().find_map(|action| match *action {
                Action::OpenDoor(wall) if !is_switch => Some(wall),
                Action::ChangeTexture(wall, _) if is_switch => Some(wall),
                _ => None,
            })?;
            let number = usize::from(map.zones.get(usize::from(wall))?.textures[0]);
            let file = files.texture_file(map.texture_files.get(number / TEXTURES_PER_FILE)?);
            textures::originals(&assets.data, &file).ok()?.into_iter().nth(number % TEXTURES_PER_FILE)
        })
    };
    let walls: Vec<Original> = [false, true].into_iter().filter_map(first).collect();
    let pitch = TEXTURE_SIDE + WALL_GAP;
    let mut canvas = clear((walls.len() * pitch).checked_sub(WALL_GAP)?, TEXTURE_SIDE);
    for (place, wall) in walls.iter().enumerate() {
        for (row, bytes) in canvas.pixels.chunks_mut(canvas.width).zip(wall.pixels.chunks(4 * TEXTURE_SIDE)) {
            bytemuck::cast_slice_mut(&mut row[place * pitch..][..TEXTURE_SIDE]).copy_from_slice(bytes);
        }
    }
    Some(canvas)
}

/// The HUD or the panel in the middle of a game, with a box round one part.
fn strip(gauge: Gauge, assets: &Assets, edition: &Edition) -> Option<Canvas> {
    let mut canvas = clear(WIDTH, STRIP_HEIGHT);
    let mut state = HudState { health: 20, lives: 3, weapon: 1, reload: 3, ..HudState::default() };
    let (columns, rows) = if let Some(files) = &edition.drawing.indexed {
        let mut loader = Loader::new(&assets.data);
        let shapes = loader.images(files.panel).ok()?;
        let colours = &loader.shades()[Tint::Normal as usize][0];
        state.message = Some((Message::Health, (edition.texts.message)(Message::Health)));
        (state.mega, state.message_timer) = (1000, 15);
        let mut put_shape = |shape: usize, x: i32, y: i32| {
            if let Some(image) = shapes.get(shape) {
                put(&mut canvas, image, colours, [x as usize, STRIP_TOP + y as usize]);
            }
        };
        put_shape(PANEL_BACKGROUND, 0, 0);
        lay_out_panel(&state, &assets.words, put_shape);
        let columns = match gauge {
            Gauge::Mega => 0..54,
            Gauge::Weapon => 53..111,
            Gauge::Messages => 109..216,
            Gauge::Lives => 214..266,
            Gauge::Health => 264..WIDTH,
        };
        (columns, STRIP_TOP - 2..STRIP_TOP + PANEL_HEIGHT + 2)
    } else {
        let window = Window { left: 0, top: STRIP_TOP, width: WIDTH, height: STRIP_HEIGHT - STRIP_TOP };
        Hud::new(0).draw(&mut canvas, &assets.small, &assets.words, window, &state);
        match gauge {
            Gauge::Health => (0..98, STRIP_TOP..STRIP_TOP + 12),
            Gauge::Weapon => (0..98, STRIP_TOP + 11..STRIP_TOP + 24),
            _ => (WIDTH - 28..WIDTH, STRIP_TOP..STRIP_TOP + 12),
        }
    };
    for y in rows.clone() {
        for x in columns.clone() {
            if [rows.start, rows.end - 1].contains(&y) || [columns.start, columns.end - 1].contains(&x) {
                canvas.pixels[y * WIDTH + x] = MARK;
            }
        }
    }
    Some(canvas)
}
