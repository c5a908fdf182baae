//! A still of a level from any place, with everything that its events will bring.

use crate::data::{DataError, Files, GameData};
use crate::formats::map::{Action, Map, Pose};
use crate::machine::{Fixed, Mem};
use crate::render::scalable::Scalable;
use crate::render::{FrameInput, Renderer, Target};
use crate::scene::{Precision, Scene};
use crate::world::{MAX_OBJECTS, Setup, World};

/// A level that stands still.
pub struct Preview {
    world: World,
    scene: Scene,
    renderer: Scalable,
    pixels: Vec<u32>,
}

impl Preview {
    /// Loads a map, which need not have a start, with the floor and ceiling of a tile.
    pub fn new(data: &GameData, map: &Map, tile: &str) -> Result<Self, DataError> {
        let others = map.events.iter().flatten().filter(|action| matches!(action, Action::Spawn(2.., _)));
        let mut still = Map { events: Default::default(), ..map.clone() };
        still.events[0].push(Action::Spawn(0, Pose::default()));
        still.events[0].extend(others.take(MAX_OBJECTS - 1).cloned());

        let (edition, map, tile) = (data.edition(), "preview".to_owned(), tile.to_owned());
        let setup = Setup { edition, map, tile, ..Setup::default() };
        let file = still.to_bytes().map_err(|fault| DataError::unusable("the level", fault))?;
        let mut data = data.clone();
        data.insert(&setup.map_file(), &file);
        let mut world = World::load(Mem::new(), &data, &setup)?;
        // Pick-ups rise to their height in the first tick.
        world.tick(Default::default());
        let scene = Scene::new(&world, Precision::Fine);
        Ok(Self { world, scene, renderer: Scalable::default(), pixels: Vec::new() })
    }

    /// What a player who stood there would see, as RGBA pixels, row by row.
    pub fn draw(&mut self, pose: Pose, [width, height]: [usize; 2]) -> &[u32] {
        let camera = &mut self.scene.cameras[0];
        [camera.x, camera.z, camera.heading] = [pose.x, pose.z, pose.heading & 255].map(Fixed::from_whole);
        (camera.tint, camera.pixelation) = Default::default();
        self.pixels.resize(width * height, 0);
        let target = Target { width, height, surface: &mut self.pixels[..] };
        self.renderer.draw(&FrameInput::new(&self.scene, &self.world.art), target);
        &self.pixels
    }
}
