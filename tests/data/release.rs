//! The release's own files, intact and damaged.

use gloom::GameData;
use gloom::data::manifest;
use gloom::data::{Check, Files as _};

use crate::support::*;
use crate::testing;

fn alone(name: &str, bytes: &[u8]) -> GameData {
    data(files([(name, bytes)]))
}

#[test]
fn the_manifest_describes_the_real_files() {
    let Some(folder) = testing::gloom_folder() else { return };
    for entry in manifest::game().chain(manifest::tests()) {
        assert!(entry.matches(&std::fs::read(folder.join(entry.path)).unwrap()), "{}", entry.path);
    }
    assert_eq!((manifest::game().count(), manifest::tests().count()), (133, 158));
}

#[test]
fn all_116_packed_files_unpack_to_their_hashes() {
    let Some(folder) = testing::gloom_folder() else { return };
    let table = std::fs::read_to_string(in_checkout("tests/reference/crunched.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 116);
    for row in rows {
        let packed = std::fs::read(folder.join(row[0])).unwrap();
        let data = alone(row[0], &packed);
        let unpacked = data.read(row[0]).unwrap();
        assert_eq!(
            [packed.len().to_string(), unpacked.len().to_string(), manifest::sha256(&unpacked)],
            row[1..]
        );
    }
}

#[test]
fn a_truncated_file_is_named_with_its_fault_whether_packed_or_plain() {
    let Some(folder) = testing::gloom_folder() else { return };
    // A script or a palette that is cut short is only a shorter one.
    for entry in manifest::game().filter(|entry| !entry.path.ends_with(".pal")) {
        let (name, packed) = (entry.name(), std::fs::read(folder.join(entry.path)).unwrap());
        let intact = alone(name, &packed);
        intact.check_file(name).unwrap();
        let plain = intact.read(name).unwrap();
        let mut cuts = vec![&packed[..packed.len() / 2], &packed[..9]];
        cuts.extend((name != "misc/script").then(|| &plain[..plain.len() / 3]));
        for cut in cuts {
            let result =
                alone(name, cut).check_file(name).err().unwrap_or_else(|| panic!("{name} at {}", cut.len()));
            assert_mentions(&result.to_string(), &[name, "cut short"]);
        }
    }
}

#[test]
fn a_corrupt_file_is_named_with_its_fault_and_never_panics() {
    let Some(folder) = testing::gloom_folder() else { return };
    let mut random = fastrand::Rng::with_seed(1995);
    for entry in manifest::game() {
        let (name, intact) = (entry.name(), std::fs::read(folder.join(entry.path)).unwrap());
        if intact.starts_with(b"CrM2") {
            let mut wrong_size = intact.clone();
            wrong_size[9] ^= 1;
            assert_mentions(
                &alone(name, &wrong_size).read(name).unwrap_err().to_string(),
                &[name, "damaged"],
            );
        }
        for _ in 0..4 {
            let mut damaged = intact.clone();
            damaged[random.usize(..intact.len())] ^= random.u8(1..);
            // CrM2 has no checksum, so a changed pixel can pass.
            if let Err(error) = alone(name, &damaged).check_file(name) {
                assert_mentions(&error.to_string(), &[name, "cannot be used: "]);
            }
        }
    }
}
