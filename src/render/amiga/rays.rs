//! The ray that each column of the screen casts, computed like the original's other [tables](crate::machine::tables).

use std::sync::LazyLock;

use super::WIDTH;
use crate::machine::tables::{Matrix, quick, table};

fn ray_table(focal_length: f64, corrections: &[(usize, i16, i16)]) -> [Matrix; WIDTH] {
    let ray = |column: f64| {
        let x = column - (WIDTH - 1) as f64 / 2.0;
        let length = quick((x * x + focal_length * focal_length).sqrt());
        let cos = quick(focal_length / length);
        Matrix::new(quick(cos * cos), -quick(quick(-x / length) * cos))
    };
    table(ray, corrections)
}

/// For each column, the turn that points its ray straight ahead, scaled to undo the fish-eye (`castrots64`).
#[rustfmt::skip]
pub static RAYS_64: LazyLock<[Matrix; WIDTH]> = LazyLock::new(|| ray_table(64.0, &[
    (39, 0, -1), (83, 1, 0), (105, 1, 0), (116, 0, -1), (143, 1, 0), (145, 0, -1), (148, 1, 0),
    (171, 1, 0), (174, 0, 1), (176, 1, 0), (203, 0, 1), (214, 1, 0), (236, 1, 0), (280, 0, 1),
]));

/// The same for twice the focal length (`castrots128`).
#[rustfmt::skip]
pub static RAYS_128: LazyLock<[Matrix; WIDTH]> = LazyLock::new(|| ray_table(128.0, &[
    (17, 1, -1), (81, 0, -1), (96, 0, -1), (103, 1, -1), (107, 1, 0), (111, 0, -1), (119, 0, -1),
    (134, 1, 0), (151, 1, 0), (159, 0, -1), (160, 0, 1), (168, 1, 0), (185, 1, 0), (200, 0, 1),
    (208, 0, 1), (212, 1, 0), (216, 1, 1), (223, 0, 1), (238, 0, 1), (302, 1, 1),
]));

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_rays_equal_the_originals_files() {
    let Some(folder) = crate::testing::gloom_folder() else { return };
    for (name, rays) in [("castrots64.bin", &RAYS_64), ("castrots128.bin", &RAYS_128)] {
        let ours: Vec<u8> = rays.iter().flat_map(|ray| ray.0).flat_map(i16::to_be_bytes).collect();
        assert_eq!(ours, std::fs::read(folder.join(name)).unwrap(), "{name}");
    }
}
