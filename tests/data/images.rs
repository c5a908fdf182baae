//! Disk images, in the shapes that emulators and dumping tools leave them.

use std::process::Command;

use crate::support::*;
use gloom::data::Check;

const CYLINDER_BYTES: usize = 2 * 11 * 512;

#[test]
fn a_floppy_opens_gzipped_under_any_name_and_a_cylinder_short_or_long() {
    let Some(disk) = adf(folder(&fixture_contents()).path(), "ffs") else { return };
    let short = disk[..disk.len() - CYLINDER_BYTES].to_vec();
    let long = [&disk[..], &[0; 2 * CYLINDER_BYTES]].concat();
    for image in [gzip(&disk), gzip(&short), disk, short, long] {
        for name in ["a.adf", "a.adz", "a.adf.gz", "Disk.1", "a.img", "disk"] {
            let given = files([(name, &image)]);
            for data in [open_file(name, &image), open_file("a.zip", &zip(&given)), open_folder(&given)] {
                assert_eq!(contents(&data.unwrap()), fixture_contents(), "{name}");
            }
        }
    }
}

#[test]
fn a_floppy_that_is_short_of_a_files_blocks_is_refused() {
    // xdftool fills the disk from its middle to its end.
    let large = files([("maps/large", &vec![1; 500_000])]);
    let Some(disk) = adf(folder(&large).path(), "ffs") else { return };
    let error = open_file("a.adf", &disk[..disk.len() - CYLINDER_BYTES]).unwrap_err();
    assert_mentions(&error, &["a.adf", "maps/large"]);
}

#[test]
fn a_hard_file_opens_whatever_its_size() {
    let source = folder(&fixture_contents());
    for size in ["size=640Ki", "size=4Mi", "size=9Mi"] {
        let setup = ["create", size, "+", "format", "Work", "ffs"];
        let Some(image) = disk_image("a.hdf", &setup, source.path()) else { return };
        assert_eq!(contents(&open_file("a.hdf", &image).unwrap()), fixture_contents(), "{size}");
        assert_eq!(contents(&open_folder(&files([("work.img", &image)])).unwrap()), fixture_contents());
    }
}

#[test]
fn a_hard_disk_is_read_partition_by_partition() {
    let home = folder(&fixture_contents());
    let run = |tool: &str, arguments: &str| {
        let output = Command::new(tool).current_dir(home.path()).args(arguments.split(' ')).output();
        output.map(|output| assert!(output.status.success(), "{output:?}"))
    };
    if run("rdbtool", "a.hdf create size=4Mi + init + add size=50% + fill").is_err() {
        return crate::testing::skip(
            "it needs rdbtool; run it with ./build.sh test, or pip install amitools",
        );
    }
    run("xdftool", "a.hdf open part=1 + format Work ffs + write maps + write objs").unwrap();
    let image = std::fs::read(home.path().join("a.hdf")).unwrap();
    assert_eq!(contents(&open_file("a.hdf", &image).unwrap()), fixture_contents());
    assert_mentions(&open_file("a.hdf", &image[..3 << 20]).unwrap_err(), &["a.hdf", "cut short"]);
}

/// The image has `misc/smallfont.bin`, and a `misc/smallfont2.bin` that is no font.
#[test]
fn names_that_a_plain_cd_cuts_short_are_restored() {
    let found = review("plain.iso.gz", &fixture("plain.iso.gz")).unwrap();
    found.data.check_file("misc/smallfont.bin").unwrap();
    assert_eq!(found.unused.len(), 1);
}
