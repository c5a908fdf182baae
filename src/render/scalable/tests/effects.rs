//! Scenes made by hand. Each of the original's effects changes this picture as it changes the exact one.

use super::*;
use crate::art::Tint;
use crate::machine::Fixed;
use crate::render::amiga::Classic;
use crate::render::brightness::Brightness;
use crate::scene::{Drop, Style};

const SIZE: [usize; 2] = [320, 240];

/// With the other player's figure this far ahead of the camera.
fn with_figure(depth: i16) -> Stage {
    let mut stage = Stage::new(Mode::Single);
    let mut figure = *stage.scene.objects.iter().find(|thing| thing.player.is_some()).unwrap();
    let lens = Lens::new(&stage.scene.cameras[0], SIZE, 128.0);
    let [east, north] = lens.step([0.0, depth.into()]).map(|units| Fixed::from_whole(units as i16));
    (figure.x, figure.z, figure.player) = (figure.x + east, figure.z + north, None);
    stage.scene.objects = vec![figure];
    stage
}

/// How much a change adds to each channel of each 40-pixel square, in this renderer and in the exact one.
fn gains(stage: &mut Stage, change: impl Fn(&mut Stage)) -> [Vec<i64>; 2] {
    let sums = |stage: &mut Stage| {
        let mut classic = Classic::default();
        classic.options.surfaces = stage.renderer.options.surfaces;
        [stage.draw(SIZE), draw(&mut classic, &stage.scene, &stage.art, SIZE)].map(|pixels| {
            let mut sums = vec![0; 8 * 6 * 4];
            for (place, pixel) in pixels.into_iter().enumerate() {
                for (channel, level) in pixel.to_ne_bytes().into_iter().enumerate() {
                    sums[(place / 320 / 40 * 8 + place % 320 / 40) * 4 + channel] += i64::from(level);
                }
            }
            sums
        })
    };
    let before = sums(stage);
    change(stage);
    let after = sums(stage);
    [0, 1]
        .map(|which| after[which].iter().zip(&before[which]).map(|(after, before)| after - before).collect())
}

fn assert_changes_alike(name: &str, mut stage: Stage, change: impl Fn(&mut Stage)) {
    let [ours, theirs] = gains(&mut stage, change);
    let apart: i64 = ours.iter().zip(&theirs).map(|(ours, theirs)| (ours - theirs).abs()).sum();
    let size: i64 = theirs.iter().map(|gain| gain.abs()).sum();
    assert!(size > 1000 && apart * 4 < size, "{name}: {apart} of {size}");
}

#[test]
fn tints_and_surfaces_are_the_originals() {
    for tint in [Tint::Red, Tint::Grey, Tint::Blush] {
        assert_changes_alike(&format!("{tint:?}"), with_figure(100), |stage| {
            stage.scene.cameras[0].tint = tint
        });
    }
    for surfaces in [[Surface::Shaded, Surface::Off], [Surface::Off, Surface::Shaded]] {
        let change = |stage: &mut Stage| stage.renderer.options.surfaces = surfaces;
        assert_changes_alike(&format!("{surfaces:?}"), with_figure(100), change);
    }
}

#[test]
fn ghouls_and_invisible_players_are_the_originals() {
    for style in [Style::Translucent, Style::Shadow] {
        assert_changes_alike(&format!("{style:?}"), with_figure(60), |stage| {
            stage.scene.objects[0].style = style
        });
    }
}

/// With a wall 100 units ahead, whose columns have this flag and are clear in their lower half.
fn with_wall(mut stage: Stage, flag: u8) -> Stage {
    let texture = stage.art.walls.origins().last().unwrap().id;
    for column in stage.art.walls[texture].chunks_mut(65) {
        column.fill(stage.art.plain_flat);
        column[0] = flag;
        if flag != 0 {
            column[24..].fill(0);
        }
    }
    stage.scene.textures[255] = texture;
    let (camera, wall) = (stage.scene.cameras[0], &mut stage.scene.zones[0]);
    let lens = Lens::new(&camera, SIZE, 128.0);
    [wall.left, wall.right] = [-90.0, 90.0].map(|right| {
        let [east, north] = lens.step([right, 100.0]).map(|units| Fixed::from_whole(units.round() as i16));
        [camera.x + east, camera.z + north]
    });
    (wall.visible, wall.open, wall.textures, wall.repeats) = (true, 0, [255; 8], 2);
    stage.scene.moving.push(0);
    stage
}

#[test]
fn a_see_through_wall_tints_what_is_behind_it_and_not_what_is_before() {
    for flag in 249..=255 {
        for depth in [70, 130] {
            let name = format!("flag {flag}, with a figure at {depth}");
            let shut = with_wall(with_figure(depth), flag);
            assert_changes_alike(&name, shut, |stage| stage.scene.zones[0].open = 0x6000);
        }
    }
}

#[test]
fn thermo_glasses_show_a_figure_through_a_wall() {
    let stage = with_wall(with_figure(120), 0);
    assert_changes_alike("thermo", stage, |stage| stage.scene.cameras[0].thermo = true);
}

#[test]
fn blood_and_a_teleports_blocks_grow_with_the_picture() {
    const LARGE: [usize; 2] = [1280, 960];
    let mut stage = with_figure(60);
    let figure = stage.scene.objects.pop().unwrap();
    let bare = stage.draw(LARGE);
    let y = Fixed::from_whole(-100);
    stage.scene.drops.push(Drop { id: 1, x: figure.x, y, z: figure.z, colour: 0xf00, wisp: false, slot: 0 });
    let whole = stage.draw(LARGE);
    assert_eq!(whole.iter().zip(&bare).filter(|(now, was)| now != was).count(), 4 * 4);

    stage.scene.cameras[0].pixelation = 8;
    let block_start = |place: usize| ((place + 16) / 32 * 32).saturating_sub(16);
    for (place, pixel) in stage.draw(LARGE).into_iter().enumerate() {
        assert_eq!(pixel, whole[block_start(place / LARGE[0]) * LARGE[0] + block_start(place % LARGE[0])]);
    }
}

#[test]
fn brightness_is_that_of_the_exact_pictures() {
    let mut stage = with_figure(100);
    let mut expected = stage.draw(SIZE);
    stage.renderer.options.brightness = Brightness::new(9);
    Brightness::new(9).adjust(&mut expected);
    assert!(stage.draw(SIZE) == expected);
}

#[test]
fn a_crack_between_two_walls_is_closed_and_a_doorway_is_not() {
    for (gap, is_closed) in [(1, true), (4, false)] {
        let mut stage = with_wall(with_figure(60), 0);
        stage.scene.zones[1] = stage.scene.zones[0];
        let [first, second, ..] = &mut stage.scene.zones[..] else { panic!("the map has walls") };
        // The wall is 180 units long.
        let along =
            |units: u32| [0, 1].map(|axis| first.left[axis].towards(first.right[axis], (units << 16) / 180));
        (second.left, first.right) = (along(90 + gap), along(90));
        let mut walls = Walls::default();
        walls.cast(&stage.scene, &stage.art, &Lens::new(&stage.scene.cameras[0], [1920, 1080], 576.0));
        assert_eq!(walls.solid[900..1020].iter().all(|hit| hit.zone < 2), is_closed, "{gap}");
    }
}
