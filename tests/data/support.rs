//! Made-up games, and the containers that players keep games in.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use gloom::GameData;
use gloom::data::Files as _;
use gloom::data::collect::Found;
use gloom::data::manifest;
use tempfile::TempDir;

/// Paths and their bytes.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Files at the release's paths that start with `prefix`, each holding `tag` and its own name.
pub fn made_up(prefix: &str, tag: &str) -> Files {
    let entries = manifest::game().filter(|entry| entry.path.starts_with(prefix));
    entries.map(|entry| (entry.name().into(), format!("{tag} {}", entry.name()).into())).collect()
}

/// A made-up game as it is installed: both disks, and no loose art.
pub fn installed(tag: &str) -> Files {
    made_up("prog/", tag).into_iter().chain(made_up("data/", tag)).collect()
}

/// What the archives in `fixtures/` hold, but for `plain.iso.gz`, which has a font of one glyph.
///
/// jlha 0.1.6 packed the LHA ones with `-lh5-`, one for each header level. 7-Zip and genisoimage made the rest.
pub fn fixture_contents() -> Files {
    files([("maps/first", &b"a map ".repeat(500)), ("objs/marine", &b"a marine ".repeat(900))])
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(in_checkout("tests/data/fixtures").join(name)).unwrap()
}

/// What the page and the command make of one file, or the message that a player would see.
pub fn review(name: &str, bytes: &[u8]) -> Result<Found, String> {
    let home = folder(&files([(name, bytes)]));
    Found::open(home.path().join(name)).and_then(Found::review).map_err(|error| error.to_string())
}

/// The reason for each file that is not used, by its path.
pub fn reasons(found: &Found) -> BTreeMap<&str, &str> {
    found.unused.iter().map(|file| (file.path.as_str(), file.reason.as_str())).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn files<const N: usize>(list: [(&str, &[u8]); N]) -> Files {
    list.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect()
}

pub fn renamed(files: &Files, rename: impl Fn(&str) -> String) -> Files {
    files.iter().map(|(path, bytes)| (rename(path), bytes.clone())).collect()
}

pub fn data(files: Files) -> GameData {
    GameData::from_files(files).unwrap()
}

pub fn contents(data: &GameData) -> Files {
    data.files().map(|(name, bytes)| (name.into(), bytes.into())).collect()
}

/// The smallest level: no walls, and a start for player 1.
pub fn empty_map() -> Vec<u8> {
    let (grid, end) = (116u32, 116 + 8 * 1024);
    let (animations, names, start, nothing) = (end, end + 2, end + 10, end + 22);
    let offsets = [grid, end, end, animations, names, start].into_iter().chain([nothing; 23]);
    let cells = [0xff, 0xff, 0, 0].repeat(2 * 1024);
    let spawn = [1u16, 0, 128, 0, 128, 0, 0].into_iter().flat_map(u16::to_be_bytes);
    offsets.flat_map(u32::to_be_bytes).chain(cells).chain([0; 10]).chain(spawn).collect()
}

pub fn folder(files: &Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Opens one file, or gives the message that a player would see.
pub fn open_file(name: &str, bytes: &[u8]) -> Result<GameData, String> {
    GameData::open(folder(&files([(name, bytes)])).path().join(name)).map_err(|error| error.to_string())
}

pub fn open_folder(files: &Files) -> Result<GameData, String> {
    GameData::open(folder(files).path()).map_err(|error| error.to_string())
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should mention {parts:?}");
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A disk image written by amitools, with the file system `ofs` or `ffs`; or `None` after saying why not.
pub fn adf(source: &Path, file_system: &str) -> Option<Vec<u8>> {
    disk_image("disk.adf", &["format", "Gloom", file_system], source)
}

/// Has xdftool run the commands in `setup` on a new image, and then copy a folder's contents to it.
pub fn disk_image(name: &str, setup: &[&str], source: &Path) -> Option<Vec<u8>> {
    let scratch = TempDir::new().unwrap();
    let image = scratch.path().join(name);
    let mut xdftool = Command::new("xdftool");
    xdftool.arg(&image).args(setup);
    for entry in source.read_dir().unwrap() {
        xdftool.args(["+", "write"]).arg(entry.unwrap().path());
    }
    let Ok(output) = xdftool.output() else {
        crate::testing::skip("it needs xdftool; run it with ./build.sh test, or pip install amitools");
        return None;
    };
    assert!(output.status.success(), "{output:?}");
    Some(std::fs::read(image).unwrap())
}

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The `gloom` command, with `home` as all it knows of the user.
pub fn gloom(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloom"));
    command.env_clear().env("HOME", home).current_dir(home);
    command
}

/// Whether a command succeeded, and what it wrote to stderr.
pub fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}
