//! The rasteriser on scenes made by hand. The reference traces compare it with the executable's.

use std::ops::Range;

use strum::VariantArray;

use super::*;
use crate::art::Art;
use crate::machine::Fixed;
use crate::scene::{Drop, Precision, Scene, Style, Thing};
use crate::testing::builtin_world;
use crate::view::{Surface, View};
use crate::world::Mode;

const BLACK: u32 = rgba(0);
const SCREEN: [usize; 2] = [WIDTH, HEIGHT];
/// The camera's `x` and `z`. It looks north, from halfway up the walls.
const CAMERA: i16 = 4000;

fn draw(classic: &mut Classic, scene: &Scene, art: &Art, [width, height]: [usize; 2]) -> Vec<u32> {
    // No renderer leaves this value in a pixel.
    let mut pixels = vec![1; width * height];
    classic.draw(&FrameInput::new(scene, art), Target { width, height, surface: &mut pixels[..] });
    pixels
}

/// The columns and the rows in which the screen is not black.
fn extent(pixels: &[u32]) -> Option<[Range<usize>; 2]> {
    let lit = || (0..pixels.len()).filter(|&place| pixels[place] != BLACK);
    let columns = || lit().map(|place| place % WIDTH);
    Some([columns().min()?..columns().max()? + 1, lit().min()? / WIDTH..lit().max()? / WIDTH + 1])
}

fn ahead(right: i16, depth: i16) -> [Fixed; 2] {
    [CAMERA + right, CAMERA + depth].map(Fixed::from_whole)
}

/// A scene with nothing in it, drawn with no floor and no ceiling.
struct Stage {
    classic: Classic,
    scene: Scene,
    art: Art,
    /// The player's own, which is not in the scene.
    body: Thing,
}

impl Stage {
    fn new() -> Self {
        let world = builtin_world(Mode::Single);
        let mut scene = Scene::new(&world, Precision::Original);
        let body = scene.objects.drain(..).find(|thing| thing.player.is_some()).unwrap();
        for zone in &mut scene.zones {
            zone.visible = false;
        }
        let camera = &mut scene.cameras[0];
        [camera.x, camera.z] = ahead(0, 0);
        (camera.y, camera.heading) = (Fixed::from_whole(-128), Fixed::ZERO);
        let mut classic = Classic::default();
        classic.options.surfaces = [Surface::Off; 2];
        Self { classic, scene, art: world.art, body }
    }

    /// Adds a wall 256 units long across the view, all of one colour.
    fn add_wall(&mut self, depth: i16) {
        let texture = self.art.walls.origins()[0].id;
        for column in self.art.walls[texture].chunks_mut(crate::formats::texture::COLUMN_BYTES) {
            column.fill(self.art.plain_flat);
            column[0] = 0;
        }
        self.scene.textures[0] = texture;
        let wall = &mut self.scene.zones[0];
        (wall.left, wall.right) = (ahead(-128, depth), ahead(128, depth));
        (wall.visible, wall.open, wall.textures, wall.repeats) = (true, 0, [0; 8], 2);
        self.scene.moving.push(0);
    }

    fn add_figure(&mut self, depth: i16) {
        let mut figure = self.body;
        ([figure.x, figure.z], figure.player) = (ahead(0, depth), None);
        self.scene.objects.push(figure);
    }

    fn draw(&mut self) -> Vec<u32> {
        draw(&mut self.classic, &self.scene, &self.art, SCREEN)
    }
}

#[test]
fn a_walls_size_follows_its_depth_and_the_lens() {
    for (view, depth, side) in [(View::Deluxe, 256, 128), (View::Deluxe, 512, 64), (View::Wide, 256, 64)] {
        let mut stage = Stage::new();
        stage.classic.options.view = view;
        stage.add_wall(depth);
        let [columns, rows] = extent(&stage.draw()).unwrap();
        assert_eq!(rows, (HEIGHT - side) / 2..(HEIGHT + side) / 2, "{view:?} at {depth}");
        // A ray that grazes an end may fall on either side of it.
        let errors = [columns.start.abs_diff((WIDTH - side) / 2), columns.end.abs_diff((WIDTH + side) / 2)];
        assert!(errors.iter().all(|&error| error <= 1), "{view:?} at {depth}: {columns:?}");
    }
}

#[test]
fn a_wall_opens_from_its_left_and_is_unseen_from_behind() {
    let mut stage = Stage::new();
    stage.add_wall(256);
    let [shut, _] = extent(&stage.draw()).unwrap();
    stage.scene.zones[0].open = 0x4000;
    let [half_open, _] = extent(&stage.draw()).unwrap();
    assert!(half_open.start.abs_diff(WIDTH / 2) <= 1 && half_open.end == shut.end, "{half_open:?}");
    let wall = &mut stage.scene.zones[0];
    (wall.left, wall.right) = (wall.right, wall.left);
    assert_eq!(extent(&stage.draw()), None);
}

#[test]
fn a_wall_hides_a_sprite_except_from_thermal_vision() {
    let mut stage = Stage::new();
    stage.add_wall(256);
    let wall = stage.draw();
    stage.add_figure(300);
    assert!(stage.draw() == wall);

    stage.scene.cameras[0].thermo = true;
    let changed: Vec<u32> =
        stage.draw().into_iter().zip(&wall).filter(|(now, was)| now != *was).map(|(now, _)| now).collect();
    assert!(!changed.is_empty());
    assert!(changed.iter().all(|pixel| pixel.to_ne_bytes()[..2] == [0, 0]), "it is not all blue");
}

#[test]
fn players_do_not_see_their_own_bodies() {
    let mut stage = Stage::new();
    stage.add_figure(200);
    assert!(extent(&stage.draw()).is_some());
    stage.scene.objects[0].player = Some(0);
    assert_eq!(extent(&stage.draw()), None);
}

#[test]
fn an_invisible_player_halves_the_brightness_of_what_is_behind() {
    let mut stage = Stage::new();
    stage.add_wall(130);
    let wall = stage.draw();
    stage.add_figure(120);
    stage.scene.objects[0].style = Style::Shadow;
    let mut changed = 0;
    for (now, was) in stage.draw().into_iter().zip(wall).filter(|(now, was)| now != was) {
        let [now, was] = [now, was].map(|pixel| pixel.to_ne_bytes().map(|level| level / 17));
        assert_eq!(now[..3], was.map(|level| level / 2)[..3]);
        changed += 1;
    }
    assert!(changed > 100);
}

#[test]
fn a_drop_is_a_pixel_until_it_hits_the_view_once() {
    let mut stage = Stage::new();
    let [x, z] = ahead(0, 100);
    stage.scene.drops.push(Drop {
        id: 1,
        x,
        y: Fixed::from_whole(-128),
        z,
        colour: 0xf00,
        wisp: false,
        slot: 0,
    });
    assert_eq!(extent(&stage.draw()), Some(SCREEN.map(|side| side / 2..side / 2 + 1)));
    assert!(!stage.classic.was_splashed(0));

    stage.scene.drops[0].z = ahead(0, 20)[1];
    for is_first_time in [true, false] {
        assert_eq!(extent(&stage.draw()), None);
        assert_eq!(stage.classic.was_splashed(0), is_first_time);
    }
    stage.classic.forget_splashes();
    stage.classic.find_splashes(&FrameInput::new(&stage.scene, &stage.art));
    assert!(stage.classic.was_splashed(0));
}

#[test]
fn a_teleport_breaks_the_view_into_blocks() {
    const SIDE: usize = 8;
    let world = builtin_world(Mode::Single);
    let (mut classic, mut scene) = (Classic::default(), Scene::new(&world, Precision::Original));
    let whole = draw(&mut classic, &scene, &world.art, SCREEN);
    scene.cameras[0].pixelation = SIDE as i16;
    let broken = draw(&mut classic, &scene, &world.art, SCREEN);
    let block_start = |place: usize| ((place + SIDE / 2) / SIDE * SIDE).saturating_sub(SIDE / 2);
    for (place, &pixel) in broken.iter().enumerate() {
        assert_eq!(pixel, whole[block_start(place / WIDTH) * WIDTH + block_start(place % WIDTH)]);
    }
    assert!(broken != whole);
}

#[test]
fn a_scene_draws_the_same_after_the_world_has_moved_on() {
    let mut world = builtin_world(Mode::Single);
    let (mut classic, scene) = (Classic::default(), Scene::new(&world, Precision::Original));
    let first = draw(&mut classic, &scene, &world.art, SCREEN);
    for _ in 0..100 {
        world.tick([crate::Input { forward: 1, steer: 1, ..Default::default() }; 2]);
    }
    assert!(draw(&mut classic, &Scene::new(&world, Precision::Original), &world.art, SCREEN) != first);
    assert!(draw(&mut classic, &scene, &world.art, SCREEN) == first);
}

#[test]
fn every_view_lies_in_its_windows_in_the_middle_of_any_target() {
    for mode in [Mode::Single, Mode::Coop] {
        let world = builtin_world(mode);
        let scene = Scene::new(&world, Precision::Original);
        for &view in View::VARIANTS {
            let mut classic = Classic::default();
            classic.options.view = view;
            let exact = draw(&mut classic, &scene, &world.art, SCREEN);
            let size = [WIDTH + 20, HEIGHT + 10];
            let count = scene.cameras.len();
            let windows: Vec<Window> = (0..count).map(|number| classic.window(number, count, size)).collect();
            for (place, pixel) in draw(&mut classic, &scene, &world.art, size).into_iter().enumerate() {
                let (x, y) = (place % size[0], place / size[0]);
                let is_in_window = windows.iter().any(|&Window { left, top, width, height }| {
                    (left..left + width).contains(&x) && (top..top + height).contains(&y)
                });
                let expected = if is_in_window { exact[(y - 5) * WIDTH + x - 10] } else { BLACK };
                assert_eq!(pixel, expected, "{mode:?}, {view:?}, at {x}, {y}");
            }
            assert!(extent(&exact).is_some());
        }
    }
}
