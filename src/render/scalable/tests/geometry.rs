//! Sizes, shapes and precision.

use super::*;
use crate::machine::Fixed;
use crate::scene::Style;

/// The middle of a picture.
fn crop(pixels: &[u32], [width, height]: [usize; 2], [new_width, new_height]: [usize; 2]) -> Vec<u32> {
    let rows = pixels.chunks(width).skip((height - new_height) / 2).take(new_height);
    rows.flat_map(|row| &row[(width - new_width) / 2..][..new_width]).copied().collect()
}

/// Puts figures of every style all round the camera, and so near that they fill the view many times over.
fn crowd(stage: &mut Stage, random: &mut fastrand::Rng) {
    let mut figure = *stage.scene.objects.iter().find(|thing| thing.player.is_some()).unwrap();
    let camera = stage.scene.cameras[0];
    stage.scene.objects.truncate(2);
    for _ in 0..200 {
        let [east, north] = [(); 2].map(|()| Fixed::new(random.i32(-150 << 16..150 << 16)));
        (figure.x, figure.z, figure.player) = (camera.x + east, camera.z + north, None);
        figure.style = [Style::Solid, Style::Translucent, Style::Shadow][random.usize(..3)];
        figure.scale = [-1, 0, 1, 256, 700, i16::MAX][random.usize(..6)];
        stage.scene.objects.push(figure);
    }
}

#[test]
fn every_pixel_is_drawn_at_any_size_from_anywhere() {
    let mut random = fastrand::Rng::with_seed(17);
    for mode in [Mode::Single, Mode::Coop] {
        let mut stage = Stage::new(mode);
        let start = stage.scene.cameras[0];
        for _ in 0..20 {
            let camera = &mut stage.scene.cameras[0];
            [camera.x, camera.z] =
                [start.x, start.z].map(|at| at + Fixed::new(random.i32(-500 << 16..500 << 16)));
            camera.y = Fixed::new(random.i32(-300 << 16..40 << 16));
            camera.heading = Fixed::new(random.i32(0..1 << 24));
            (camera.thermo, camera.pixelation) = (random.bool(), random.i16(-30..30));
            crowd(&mut stage, &mut random);
            stage.renderer.options.field_of_view = random.u8(50..130).into();
            let size = [random.usize(320..700), random.usize(240..700)];
            assert!(
                stage.draw(size).iter().all(|pixel| pixel & colours::ALPHA == colours::ALPHA),
                "{size:?}"
            );
        }
    }
    for size in [[3840, 2160], [2160, 3840], [3840, 240], [320, 3840]] {
        assert!(!Stage::new(Mode::Coop).draw(size).contains(&UNDRAWN), "{size:?}");
    }
}

#[test]
fn a_wider_or_taller_picture_has_the_same_middle_and_more_around_it() {
    let mut stage = Stage::new(Mode::Single);
    stage.scene.cameras[0].turn(3001);
    let middle = stage.draw([640, 480]);
    for size in [[854, 480], [1706, 480], [640, 960]] {
        let pixels = stage.draw(size);
        assert!(part_changed(&crop(&pixels, size, [640, 480]), &middle) < 0.001, "{size:?}");
        let corner: Vec<u32> =
            pixels.chunks(size[0]).take(100).flat_map(|row| &row[..100]).copied().collect();
        assert!(corner.iter().any(|&pixel| pixel != corner[0]), "{size:?} has a border");
    }
}

#[test]
fn a_wider_field_of_view_is_a_larger_picture_made_smaller() {
    let mut stage = Stage::new(Mode::Single);
    stage.scene.cameras[0].turn(3001);
    stage.renderer.options.field_of_view = 90.0;
    let narrow = stage.draw([400, 300]);
    // Its half has a tangent of 2.
    stage.renderer.options.field_of_view = 126.869_9;
    assert!(part_changed(&crop(&stage.draw([800, 600]), [800, 600], [400, 300]), &narrow) < 0.001);
}

#[test]
fn the_smallest_turn_or_step_moves_the_picture_a_little_and_evenly() {
    const SIZE: [usize; 2] = [960, 540];
    let moves: [fn(&mut crate::scene::Camera); 2] = [|camera| camera.turn(2), |camera| camera.z += 1 << 10];
    for nudge in moves {
        let mut stage = Stage::new(Mode::Single);
        stage.scene.cameras[0].turn(3001);
        let (mut last, mut changes) = (stage.draw(SIZE), Vec::new());
        // Across one of the original's headings, or two of its units.
        for _ in 0..128 {
            nudge(&mut stage.scene.cameras[0]);
            let pixels = stage.draw(SIZE);
            changes.push(part_changed(&pixels, &std::mem::replace(&mut last, pixels.clone())));
        }
        let mean = changes.iter().sum::<f64>() / changes.len() as f64;
        assert!(
            mean < 0.05 && changes.iter().all(|change| (mean / 2.0..mean * 2.0).contains(change)),
            "{changes:?}"
        );
    }
}

#[test]
fn threads_draw_the_same_picture() {
    let mut stage = Stage::new(Mode::Single);
    crowd(&mut stage, &mut fastrand::Rng::with_seed(3));
    stage.scene.objects.retain(|thing| thing.scale <= 700 && thing.style != Style::Solid);
    let alone = stage.draw([1283, 1021]);
    for threads in [2, 3, 64] {
        stage.renderer.options.threads = threads;
        assert!(stage.draw([1283, 1021]) == alone, "{threads}");
        assert!(stage.renderer.workers.len() > 1);
    }
}

#[test]
fn only_the_first_frame_at_a_size_allocates_and_in_proportion_to_it() {
    for [width, height] in [[320, 240], [1920, 1080]] {
        let (mut stage, mut pixels) = (Stage::new(Mode::Single), vec![0; width * height]);
        let mut draw = |stage: &mut Stage| {
            let input = FrameInput::new(&stage.scene, &stage.art);
            allocation_counter::measure(|| {
                stage.renderer.draw(&input, Target { width, height, surface: &mut pixels[..] })
            })
        };
        assert!(draw(&mut stage).bytes_max < 6 * 4 * (width * height) as u64 + 500_000);
        crowd(&mut stage, &mut fastrand::Rng::with_seed(5));
        for _ in 0..4 {
            stage.scene.cameras[0].turn(15_000);
            assert_eq!(draw(&mut stage).count_total, 0);
        }
    }
}
