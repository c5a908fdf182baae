//! What the picture shows, as data.

use serde::Serialize;

use super::Game;
use super::host::Drawing;
use crate::machine::Fixed;
use crate::render::labels::{self, FIRST_OBJECT, FIRST_WALL, Labels};
use crate::render::{FrameInput, Window};
use crate::scene::{Scene, Thing};
use crate::view::Size;
use crate::world::{ObjectKind, Role, World};

/// What a level's frame shows, pixel for pixel.
///
/// It describes the view itself. What is laid over that is left out: the HUD, the gun, drops of blood, a teleport's
/// blocks, the map and the menus.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// That of the frame, and of the two buffers.
    pub size: Size,
    /// For each pixel from the top left, how far ahead of the eye it is, in world units, or [`Self::FAR`].
    pub depths: Vec<u16>,
    /// For each pixel, what it shows: one of the constants here, or the [`Patch::label`] of an object or a wall.
    pub labels: Vec<u16>,
    /// The monsters in view. Each list has the nearest first, and for two players the upper window's first.
    pub monsters: Vec<SeenObject>,
    /// The other objects in view, such as pick-ups and bullets.
    pub others: Vec<SeenObject>,
    /// The walls in view.
    pub walls: Vec<SeenWall>,
}

/// An object that at least one pixel shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SeenObject {
    /// The same for all its life. It comes round again after 65,536 new objects and drops of blood.
    pub id: u16,
    /// What it is.
    pub kind: ObjectKind,
    /// East, in world units.
    pub x: i16,
    /// North.
    pub z: i16,
    /// In 256ths of a turn, clockwise from north. It means something only for a monster or a player.
    pub heading: u8,
    /// That of a monster or a player, and otherwise 0.
    pub health: i16,
    /// Where it is in the frame.
    pub patch: Patch,
}

/// A wall that at least one pixel shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SeenWall {
    /// Its number in the map.
    pub wall: u16,
    /// The `[x, z]` of its left end.
    pub left: [i16; 2],
    /// That of its right end.
    pub right: [i16; 2],
    /// Where it is in the frame.
    pub patch: Patch,
}

/// The pixels of one player's window that show one thing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Patch {
    /// Whose window it is, counting from 0.
    pub player: u8,
    /// What [`Sight::labels`] has for them. It holds for this frame only.
    pub label: u16,
    /// How many there are.
    pub pixels: u32,
    /// The least of their depths.
    pub depth: u16,
    /// The frame's first column that has any.
    pub left: u16,
    /// Its first row that has any.
    pub top: u16,
    /// The column after the last.
    pub right: u16,
    /// The row after the last.
    pub bottom: u16,
}

impl Sight {
    /// The label of what is too far away to be drawn, or outside every view.
    pub const NOTHING: u16 = labels::NOTHING;
    /// The label of the floor.
    pub const FLOOR: u16 = labels::FLOOR;
    /// The label of the ceiling.
    pub const CEILING: u16 = labels::CEILING;
    /// The label of every piece of a monster that has come to lie on the floor.
    pub const REMAINS: u16 = labels::DECAL;
    /// The depth of [`Self::NOTHING`].
    pub const FAR: u16 = labels::FAR;

    /// The object that a pixel shows.
    pub fn object_at(&self, x: usize, y: usize) -> Option<&SeenObject> {
        let label = *self.labels.chunks(self.size.width()).nth(y)?.get(x)?;
        let shows =
            |patch: Patch| patch.label == label && (patch.top.into()..patch.bottom.into()).contains(&y);
        self.monsters.iter().chain(&self.others).find(|object| shows(object.patch))
    }

    fn add(&mut self, patch: Patch, scene: &Scene, world: &World) {
        if let Some(wall) = patch.label.checked_sub(FIRST_WALL) {
            let zone = &scene.zones[usize::from(wall)];
            let [left, right] = [zone.left, zone.right].map(|end| end.map(whole));
            return self.walls.push(SeenWall { wall, left, right, patch });
        }
        let &Thing { id, role, x, z, heading, .. } = &scene.objects[usize::from(patch.label - FIRST_OBJECT)];
        let mut objects = world.objects.iter(&world.mem).map(|at| &world.mem[at]);
        // A ghost is in the scene alone.
        let object = objects.find(|object| object.id() == id && object.role.get() == role);
        let kind = object.map_or(ObjectKind::Player, |object| world.kind_of(object));
        let living = object.filter(|_| matches!(role, Role::Monster | Role::Player));
        let health = living.map_or(0, |object| object.health.get());
        let list = if role == Role::Monster { &mut self.monsters } else { &mut self.others };
        list.push(SeenObject { id, kind, x: whole(x), z: whole(z), heading, health, patch });
    }
}

fn whole(length: Fixed) -> i16 {
    length.whole().get()
}

/// Those of the objects and walls in a window, nearest first.
fn patches(frame: &Labels, window: Window, player: u8, zones: usize) -> impl Iterator<Item = Patch> + use<> {
    let blank =
        |label| Patch { player, label, depth: u16::MAX, left: u16::MAX, top: u16::MAX, ..Patch::default() };
    let mut patches: Vec<Patch> = (0..FIRST_WALL + zones as u16).map(blank).collect();
    for y in window.top..window.top + window.height {
        let (row, mut x) = (y * frame.width, window.left);
        for run in frame.labels[row + x..][..window.width].chunk_by(|label, next| label == next) {
            let (patch, depths) = (&mut patches[usize::from(run[0])], &frame.depths[row + x..][..run.len()]);
            patch.pixels += run.len() as u32;
            patch.depth = depths.iter().copied().fold(patch.depth, u16::min);
            (patch.left, patch.top) = (patch.left.min(x as u16), patch.top.min(y as u16));
            x += run.len();
            (patch.right, patch.bottom) = (patch.right.max(x as u16), y as u16 + 1);
        }
    }
    let shown = patches[FIRST_OBJECT.into()..].iter().filter(|patch| patch.pixels > 0);
    let mut order: Vec<u32> =
        shown.map(|patch| u32::from(patch.depth) << 16 | u32::from(patch.label)).collect();
    order.sort_unstable();
    order.into_iter().map(move |key| patches[usize::from(key as u16)])
}

impl Game {
    /// What [`Self::frame`] shows of a level. `None` on any other screen.
    ///
    /// ```
    /// use gloom::{Game, GameData, Mode, Sight};
    ///
    /// let mut game = Game::new(GameData::builtin())?;
    /// game.start_level("map1_1", Mode::Single)?;
    /// let sight = game.sight().expect("a level is on");
    /// assert_eq!(sight.labels.last(), Some(&Sight::FLOOR));
    /// println!("The nearest wall is {} units away.", sight.walls[0].patch.depth);
    /// # Ok::<(), gloom::Error>(())
    /// ```
    pub fn sight(&mut self) -> Option<Sight> {
        self.draw();
        let (screen, size) = (self.flow.level()?, self.size());
        let (scene, world) = (&screen.level.shown, screen.world());
        let input = FrameInput { seats: screen.seats(), ..FrameInput::new(scene, &world.art) };
        let mut frame = Labels::new(size.into());
        self.painter.label(&input, &self.settings, &mut frame);

        let (monsters, others, walls) = Default::default();
        let mut sight = Sight { size, depths: Vec::new(), labels: Vec::new(), monsters, others, walls };
        for (&window, player) in frame.windows.iter().zip(input.seats) {
            patches(&frame, window, player as u8, scene.zones.len())
                .for_each(|patch| sight.add(patch, scene, world));
        }
        Some(Sight { depths: frame.depths, labels: frame.labels, ..sight })
    }
}
